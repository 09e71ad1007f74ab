"""The arguments and the output that the commands share."""

import argparse
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import pegsol
from pegsol.cli.progress import ProgressDisplay
from pegsol.model.board import DIRECTIONS
from pegsol.model.notation import NOTATIONS
from pegsol.model.results import Answer
from pegsol.model.shapes import NAMED
from pegsol.reading.files import read_stream
from pegsol.reading.load import is_name
from pegsol.showing.text import Writer

EXIT_CODES = {"solved": 0, "impossible": 1, "unknown": 3}
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141

AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


def add_puzzle_arguments(parser: argparse.ArgumentParser, *, board_required: bool = False) -> None:
    parser.add_argument(
        "board",
        nargs=None if board_required else "?",
        default="english",
        help="a name, a shape such as cross:9/3, a file, - for standard input, or a picture such as oo.o.",
    )
    add_reading_arguments(parser)
    parser.add_argument("--notation", choices=NOTATIONS, help="write a jump as d2-d4, 5-17 or 1,3 down")
    add_json_argument(parser)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vacancy", metavar="HOLE", help="fill the board, then empty this hole")
    parser.add_argument("--goal", help="any, a hole such as d4, or a picture or file of the last position")
    parser.add_argument("--lattice", choices=list(DIRECTIONS), help="the directions that pegs jump in")
    parser.add_argument(
        "--legend", help="the symbols for peg, empty hole and no hole, such as 'o.#' or 1,0,-1"
    )


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")


def add_limit_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help="then the answer is unknown")
    parser.add_argument("--memory-limit", type=size, metavar="SIZE", help="in bytes, or as 500MB or 2GiB")


def add_threads_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=positive, help="the default is one for each core")


def size(text: str) -> int:
    """Bytes. As in other tools, kB and MB are powers of 1000, and K, M, KiB and MiB of 1024."""
    found = re.fullmatch(r"(\d{1,20}(?:\.\d+)?) ?(?:([kmgt])(i?b)?|b)?", text.lower())
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 500MB or 2GiB")
    power: int = " kmgt".index(found[2] or " ")
    return int(float(found[1]) * (1000 if found[3] == "b" else 1024) ** power)


def positive(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def source(argument: str) -> "str | os.PathLike[str]":
    """What the library should read for an argument that may be a file."""
    if argument == "-":
        return read_stream(sys.stdin.buffer, "standard input")
    looks_like_file = ":" not in argument and re.search(r"[./]", argument) and is_name(argument)
    if argument not in NAMED and (os.path.exists(argument) or looks_like_file):
        from pathlib import Path

        return Path(argument)
    return argument


def load(options: argparse.Namespace) -> pegsol.Puzzle:
    goal = options.goal
    if goal and not re.fullmatch(r"any|[a-z]+\d+", goal):
        goal = source(goal)
    with warnings.catch_warnings(record=True, action="always") as caught:
        puzzle = pegsol.load(
            source(options.board),
            vacancy=options.vacancy,
            goal=goal,
            lattice=options.lattice,
            legend=options.legend,
        )
    for warning in caught:
        print(f"pegsol: warning: {warning.message}", file=sys.stderr)
    if options.json:
        print_notes(puzzle)
    return puzzle


def print_notes(puzzle: pegsol.Puzzle) -> None:
    """For output that has no room for the guesses."""
    for note in puzzle.notes:
        print(f"pegsol: {note}", file=sys.stderr)


@contextmanager
def limits(options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """The keyword arguments for a question. The progress display is gone once the block ends."""
    display = ProgressDisplay()
    try:
        yield {"time_limit": options.time_limit, "memory_limit": options.memory_limit, "progress": display}
    finally:
        display.close()


def writer(puzzle: pegsol.Puzzle, options: argparse.Namespace) -> Writer:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Writer(puzzle.board, options.notation, colour)


def report(
    answer: AnyAnswer, lines: Callable[[Writer, AnyAnswer], Iterable[str]], options: argparse.Namespace
) -> int:
    """Prints an answer as JSON or in words, and returns its exit code."""
    if options.json:
        print_json(answer.to_dict())
    else:
        out = writer(answer.puzzle, options)
        print_lines([*out.start(answer.puzzle), "", *lines(out, answer)])
    return exit_code(answer)


def exit_code(answer: Answer) -> int:
    return INTERRUPTED if answer.stats.limit == "interrupt" else EXIT_CODES[answer.status]


def print_lines(lines: Iterable[str]) -> None:
    print("\n".join(lines), flush=True)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)
