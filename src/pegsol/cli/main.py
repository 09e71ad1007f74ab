"""Picks the command, and turns what goes wrong into one line and an exit code."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import pegsol
from pegsol.cli.common import BAD_INPUT, CLOSED_PIPE, INTERRUPTED

# Each is a module in this package, with `add_arguments(parser)` and `run(options)`.
COMMANDS = {
    "solve": "find a solution, or prove that there is none",
    "hints": "say which jumps keep the game alive",
    "check": "replay your moves, and find the one that lost the game",
    "verify": "re-check a result that `solve --json` wrote",
    "count": "count the solutions exactly",
    "census": "count the reachable and the winning positions",
    "batch": "answer many puzzles, on all cores",
    "generate": "make new puzzles that can be solved",
    "play": "play, draw and solve in your browser",
    "show": "draw a board as it was read, with its legal jumps",
    "boards": "list the named boards and the shapes",
}


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # With no width given, argparse imports shutil and three compressors to find one.
        formatter = partial(argparse.HelpFormatter, width=80)
        super().__init__(allow_abbrev=False, formatter_class=formatter, **settings)

    def error(self, message: str) -> NoReturn:
        raise pegsol.PuzzleError(f"{message} (see `{self.prog} --help`)")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser(
        prog="pegsol",
        description="Solve peg solitaire on any board. Try `pegsol solve english`.",
        epilog="Exit codes: 0 solved, 1 impossible, 2 bad input, 3 unknown, 130 interrupted.",
    )
    parser.add_argument("--version", action="version", version=f"pegsol {pegsol.__version__}")
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    chosen = [name for name in arguments[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        about = COMMANDS[name]
        command = commands.add_parser(name, help=about, description=f"{about.capitalize()}.")
        if chosen:  # start-up pays for one command only
            module = import_module(f"pegsol.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        try:
            options = parse(sys.argv[1:] if arguments is None else arguments)
            return options.run(options) or 0
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return CLOSED_PIPE
    except (pegsol.PuzzleError, OSError) as error:
        print(f"pegsol: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("pegsol: interrupted", file=sys.stderr)
        return INTERRUPTED


def run() -> NoReturn:
    """The whole process."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a board's symbols may not fit the terminal
    gc.freeze()  # spares the collector a walk through every imported module as Python exits
    sys.exit(main())
