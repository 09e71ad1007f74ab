"""Picks the command, and turns what goes wrong into one line and an exit code."""

import gc
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import pegsol
from pegsol.cli import common
from pegsol.cli.arguments import Parser, with_pictures_marked
from pegsol.model import NAMED, SHAPES, quoted
from pegsol.reading.names import is_words, meanings
from pegsol.reading.picture import SETTINGS
from pegsol.system import is_closed_pipe

# For each command: its module, and its help. The module has a function named after the command, which adds
# the command's arguments to a parser, and returns the function that runs it.
COMMANDS = {
    "solve": ("solve", "find a solution, or prove that there is none"),
    "explain": ("solve", "find a solution in a few steps that can be learned by heart"),
    "hints": ("basic", "say which jumps can still lead to a win"),
    "check": ("basic", "replay your moves, and find the move that lost the game"),
    "verify": ("basic", "re-check a result that `solve --json` wrote"),
    "count": ("counting", "count the solutions exactly"),
    "census": ("counting", "count the reachable and the winning positions"),
    "survey": ("counting", "decide every pair of a vacancy and a finish"),
    "tablebase": ("counting", "find every position from which the goal can be reached"),
    "batch": ("batch", "answer many puzzles, on all cores"),
    "generate": ("making", "make new puzzles that can be solved"),
    "pack": ("making", "make a game's levels, easiest first, with par and solutions"),
    "play": ("basic", "play, draw and solve in your browser"),
    "show": ("basic", "draw a board as it was read, with its legal jumps"),
    "boards": ("basic", "list the named boards and the shapes"),
}
ABOUT = """\
Solve peg solitaire on any board.

  pegsol english                       solve the English board
  pegsol explain english               a solution to learn by heart
  pegsol solve triangle --vacancy 5    start with hole 5 empty
  pegsol hints english --after d2-d4   see which jumps still win
  pegsol solve --help                  how to write your own board"""


def parse(arguments: Sequence[str]) -> Namespace:
    epilog = "Exit codes: 0 solved, 1 impossible, 2 bad input, 3 unknown, 130 interrupted."
    parser = Parser(prog="pegsol", description=ABOUT, epilog=epilog)
    parser.add_argument("--version", action="version", version=f"pegsol {pegsol.__version__}")
    parser.set_defaults(run=lambda _: parser.print_help(), json=False, notation=None, steps=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    arguments = with_pictures_marked(_with_command(list(arguments)))
    chosen = [name for name in arguments[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        module, about = COMMANDS[name]
        command = commands.add_parser(name, help=about, description=f"{about.capitalize()}.")
        if chosen:  # start-up pays for one command only
            command.set_defaults(run=getattr(import_module(f"pegsol.cli.{module}"), name)(command))
    return parser.parse_args(arguments)


def _with_command(arguments: list[str]) -> list[str]:
    """Puts the command first, in lower case. If the arguments name no command, it is `solve`."""
    if not arguments or arguments[0] in ("-h", "--help", "--version"):
        return arguments
    word = arguments[0].lower()
    if word == "help":
        return [*arguments[1:2], "--help"]
    if word in COMMANDS:
        return _with_one_word_for_a_name([word, *arguments[1:]])
    solving = _with_one_word_for_a_name(["solve", *arguments])
    is_word = word.isalpha() and is_words(word, None)  # and so not a picture such as ooxo
    if is_word and not meanings(solving[1]) and not os.path.isfile(arguments[0]):
        from difflib import get_close_matches

        typed = quoted(arguments[0])
        if near := get_close_matches(word, COMMANDS, 1, 0.66):
            raise pegsol.PuzzleError(f"unknown command {typed}: did you mean {near[0]}?")
        if not get_close_matches(word, [*NAMED, *SHAPES, "european", "german"], 1):
            raise pegsol.PuzzleError(f"{typed} is no command and no board (see `pegsol --help`)")
    return solving


def _with_one_word_for_a_name(arguments: list[str]) -> list[str]:
    """Joins the words of a board's name, so that `cracker barrel` needs no quotes."""
    takes_numbers = arguments[0] != "check"  # after `check` and its board, a number is a move
    for end in range(min(5, len(arguments)), 2, -1):
        words = arguments[1:end]
        is_name = all(word[:1].isalpha() or (takes_numbers and word[:1].isdigit()) for word in words[1:])
        if is_name and words[0][:1] != "-" and meanings(" ".join(words)):
            return [arguments[0], " ".join(words), *arguments[end:]]
    return arguments


def _is_at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def _run(options: Namespace) -> int | None:
    """Runs the command. At a terminal, the user may pick a reading of an ambiguous board by its number."""
    try:
        return options.run(options)  # type: ignore[no-any-return]
    except pegsol.AmbiguousPuzzle as error:
        has_levels = getattr(options, "own", None) or getattr(options, "exclude", None)
        if has_levels or not _is_at_terminal():  # a reading can only take the place of `board`
            raise
        options.board = common.picked_reading(error)
    for key in SETTINGS:  # the reading has them all
        setattr(options, key, None)
    return _run(options)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        try:
            options = parse(sys.argv[1:] if arguments is None else arguments)
            common.check_forms(options)
            common.refuse_inputs(options, getattr(options, "output", None), getattr(options, "export", None))
            with warnings.catch_warnings():
                warnings.simplefilter("always", pegsol.PuzzleWarning)
                warnings.showwarning = common.print_warning
                return _run(options) or 0
        finally:
            sys.stdout.flush()
    except (pegsol.PuzzleError, OSError) as error:
        if isinstance(error, OSError) and is_closed_pipe(error):
            return common.CLOSED_PIPE
        common.print_message(error)
        return common.BAD_INPUT
    except pegsol.LimitReached as error:
        common.print_message(error)
        return common.EXIT_CODES["unknown"]
    except KeyboardInterrupt:
        common.print_message("interrupted")
        return common.INTERRUPTED
    except Exception:  # Python's own exit code would be 1, which says "impossible"
        import traceback

        traceback.print_exc()
        return common.FAILED


def run() -> NoReturn:
    """The entry point of the `pegsol` command. Unlike `main`, it exits the process."""
    gc.freeze()  # the modules last as long as the process, so the collector need never walk through them
    try:
        _open_outputs()
        sys.exit(main())
    except OSError as error:  # standard output is closed, or `main` could not print its own error
        with suppress(OSError):
            common.print_message(error)
        sys.exit(common.BAD_INPUT)
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and change the exit code to 120
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _open_outputs() -> None:
    """Standard output gets a buffer even under `python -u`. With none, a failed write can go unnoticed."""
    sys.stderr = sys.stderr or open(os.devnull, "w", errors="replace")  # noqa: SIM115
    if sys.stdout is None:
        raise OSError("cannot write to standard output: it is closed")
    descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
    errors = "backslashreplace"  # a board's symbols may not fit the terminal
    sys.stdout = open(descriptor, "w", encoding=encoding, errors=errors, closefd=False)  # noqa: SIM115
