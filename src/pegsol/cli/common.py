"""What the commands share: reading their puzzle, the call of the library, and their output."""

from __future__ import annotations

import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import pegsol
from pegsol.model import NAMED, Progress, refuse_to_replace
from pegsol.questions.common import Answer
from pegsol.reading.ambiguity import offers_text
from pegsol.reading.files import narrow, read_board_file, read_board_stream, read_stream
from pegsol.reading.names import looks_like_file
from pegsol.reading.picture import SETTINGS
from pegsol.showing.text import Writer
from pegsol.system import shows_colour

if TYPE_CHECKING:
    from rich.status import Status

EXIT_CODES = {"solved": 0, "impossible": 1, "unknown": 3}
BAD_INPUT = 2
FAILED = 70  # a fault in pegsol itself
INTERRUPTED = 130  # by Ctrl-C
CLOSED_PIPE = 141
QUIET_SECONDS = 1  # work that ends sooner shows no progress
Found = TypeVar("Found")


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise pegsol.PuzzleError("cannot read standard input: it is closed")
    return sys.stdin.buffer


def board_source(argument: str | pegsol.Puzzle) -> str | bytes | pegsol.Puzzle:
    """The argument itself, or the text or the image in its file. A `Puzzle` is a reading that was picked."""
    if isinstance(argument, pegsol.Puzzle):
        return argument
    if argument == "-":
        return read_board_stream(standard_input(), "standard input")
    return read_board_file(argument) if _is_file(argument) else argument


def _is_file(argument: str) -> bool:
    return argument not in NAMED and (os.path.exists(argument) or looks_like_file(argument))


def picked_reading(error: pegsol.AmbiguousPuzzle) -> pegsol.Puzzle:
    print_message(offers_text(error.args[0], error.args[1], numbered=True))
    numbered = {str(number): puzzle for number, puzzle in enumerate(error.readings, 1)}
    print("Type the number of the one that you mean, or Enter to stop: ", end="", file=sys.stderr, flush=True)
    if (typed := narrow(sys.stdin.readline()).strip(" .\r\n")) not in numbered:
        raise pegsol.PuzzleError("no reading was picked")
    return numbered[typed]


def source(argument: str) -> str | os.PathLike[str]:
    """What the library should read for an argument that may be a file."""
    if argument == "-":
        return read_stream(standard_input(), "standard input")
    if _is_file(argument):
        from pathlib import Path

        return Path(argument)
    return argument


def moves_source(argument: str) -> str | os.PathLike[str]:
    """As `source`, but moves may hold slashes too. A missing file is known by an extension or a word."""
    is_file = os.path.isfile(argument) or re.fullmatch(r"-|\S+\.[a-z]+|\S*[a-z]{4}[/\\]\S*", argument)
    return source(argument) if is_file else argument


def settings(options: Namespace) -> dict[str, Any]:
    """The keywords of `load`, with any files among them read."""
    found = {key: getattr(options, key, None) for key in SETTINGS}
    if found["goal"] and not re.fullmatch(r"any|complement|[a-z]*\d+|cent[er]+", found["goal"]):
        found["goal"] = board_source("-") if found["goal"] == "-" else source(found["goal"])
    return found | {"after": found["after"] and moves_source(found["after"])}


def refuse_inputs(options: Namespace, *outputs: str | os.PathLike[str] | None) -> None:
    """No output may replace a file that the command reads, even as its standard input."""
    arguments = [getattr(options, key, None) for key in ("board", "goal", "after", "own")]
    arguments += getattr(options, "exclude", None) or ()
    inputs = [0 if each == "-" else each for each in arguments if isinstance(each, str) and each not in NAMED]
    for output in filter(None, outputs):
        refuse_to_replace(output, inputs)


def check_forms(options: Namespace) -> None:
    """Each of these options chooses what is printed, so one would silence another."""
    forms = [f"--{key}" for key in ("json", "csv", "plan", "tatham", "steps") if getattr(options, key, None)]
    if len(forms) > 1:
        raise pegsol.PuzzleError(f"choose {forms[0]} or {forms[1]}, not both")
    if (
        options.notation
        and forms[:1] in (["--json"], ["--plan"], ["--tatham"])
        and not getattr(options, "output", None)
    ):
        raise pegsol.PuzzleError(
            f"{forms[0]} has its own way to write holes, so it cannot go with --notation"
        )


def load(options: Namespace) -> pegsol.Puzzle:
    """The time that reading takes is taken from the command's time limit. Waiting for a pipe is not."""
    source, began = board_source(options.board), time.monotonic()
    puzzle = pegsol.load(source, **settings(options))
    if 0 < (getattr(options, "time_limit", None) or 0) < float("inf"):
        options.time_limit = max(0, options.time_limit - (time.monotonic() - began))
    if options.json:
        print_notes(puzzle)
    return puzzle


@contextmanager
def limits(options: Namespace) -> Iterator[dict[str, Any]]:
    """The limits and the progress display, as a question's keywords. The display ends with the block."""
    with closing(ProgressDisplay()) as display:
        yield {"time_limit": options.time_limit, "memory_limit": options.memory_limit, "progress": display}


def ask(options: Namespace, question: Callable[..., Found], *given: Any, **named: Any) -> Found:
    """Calls a public function with the command's limits and threads, and shows its progress."""
    with limits(options) as keywords:
        return question(*given, **named, **keywords, threads=options.threads)


def writer(puzzle: pegsol.Puzzle, options: Namespace) -> Writer:
    return Writer(puzzle.board, options.notation, shows_colour(), options.steps)


def report(answer: Answer, options: Namespace) -> int:
    """Prints an answer as JSON or in words, and returns its exit code."""
    if options.json:
        print_json(answer.to_dict())
    else:
        print_lines(answer._text(writer(answer.puzzle, options)))
    return exit_code(answer)


def exit_code(answer: Answer | pegsol.Pack) -> int:
    return INTERRUPTED if answer.stats.limit == "interrupt" else EXIT_CODES[answer.status]


def print_lines(*lines: str) -> None:
    print("\n".join(lines), flush=True)


def print_json(value: object) -> None:
    import json

    print_lines(json.dumps(value))


def print_message(message: object) -> None:
    print(f"pegsol: {message}", file=sys.stderr)


def print_warning(message: Warning | str, *_: object, **__: object) -> None:
    print_message(f"warning: {message}")


def print_notes(puzzle: pegsol.Puzzle) -> None:
    """Says what was guessed in reading the puzzle, for output such as JSON that has no place for it."""
    for note in puzzle.notes:
        print_message(note)


class ProgressDisplay:
    """A `progress` callback, on standard error. It shows nothing for quick work, or with no terminal."""

    def __init__(self) -> None:
        self._status: Status | None = None

    def __call__(self, progress: Progress) -> None:
        if progress.seconds < QUIET_SECONDS or not sys.stderr.isatty():
            return
        text = f"{progress.activity}: {progress.nodes:,} positions in {progress.seconds:.0f} s"
        if self._status is None:
            from rich.console import Console

            self._status = Console(stderr=True).status(text)
            self._status.start()
        self._status.update(text)

    def close(self) -> None:
        if self._status is not None:
            self._status.stop()
            self._status = None
