"""The arguments that several commands take, and their parser.

It changes argparse in two ways: a repeated option is never silently dropped, and a picture may start with -.
"""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

import pegsol
from pegsol.model import DIRECTIONS, NOTATIONS

_TEXT = "\0"  # put before a picture that argparse would take for an option. No real argument holds a NUL
Run = Callable[[Namespace], int]  # does a command, and gives its exit code

BOARD_HELP = """\
A board is a name (see `pegsol boards`), a file, a screenshot, or a picture. In a
picture, o is a peg, . an empty hole and # no hole. Save these rows in a file,
or give them in one line with / between them:

  ##...##
  ##.o.##
  ..ooo..
  ...o...
  ...o...
  ##...##
  ##...##

A hole is a name (d4), a number from 1 in reading order (17), centre, or a row
and a column from 0, as "(3,3)".

examples:
{examples}"""
_EXAMPLES = (
    "cracker-barrel --vacancy 5",
    "english --pegs-at d2,c3,d3,e3,d4,d5 --goal centre",
    '"oo.#/.oo./#o.." --goal a1',
)


class Once(Action):
    """Stores a value, and refuses the same option with another value."""

    def __call__(self, parser: ArgumentParser, options: Namespace, value: Any, flag: Any = None) -> None:
        given = vars(options).setdefault("given", {})
        if given.setdefault(self.dest, value) != value:
            parser.error(f"{flag} is given twice, as {given[self.dest]} and as {value}")
        setattr(options, self.dest, value)


class Joined(Action):
    """Stores a list of holes or moves. Repeating the option adds to the list."""

    def __call__(self, parser: ArgumentParser, options: Namespace, value: Any, flag: Any = None) -> None:
        setattr(options, self.dest, ";".join(filter(None, [getattr(options, self.dest), value])) or value)


class Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # With no width given, argparse imports shutil and three compressors to find one.
        formatter = partial(RawDescriptionHelpFormatter, width=80)
        super().__init__(allow_abbrev=False, formatter_class=formatter, **settings)

    def add_argument(self, *names: str, **settings: Any) -> Action:
        settings.setdefault("action", Once)
        if settings["action"] in (Once, Joined):
            settings.setdefault("type", word if "choices" in settings else _text)
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise pegsol.PuzzleError(f"{message.replace(_TEXT, '')} (see `{self.prog} --help`)")


def _text(argument: str) -> str:
    return argument.removeprefix(_TEXT)


def word(argument: str) -> str:
    return argument.strip().lower()


def with_pictures_marked(arguments: Sequence[str]) -> list[str]:
    """Marks each picture that starts with a dash, such as -oo-. Its only letters are o, x and p."""
    picture = r"(?!-[\d.]+$)-[^a-np-wyzA-NQ-WYZ]{2,}|-[-*.#_pP/]{2,}|-[xXO*.]"
    return [_TEXT + each if each[:1] == "-" and re.fullmatch(picture, each) else each for each in arguments]


def positive(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


_BOARDS = "a name, a shape such as cross:9/3, a picture such as oo.o., a file, or - for standard input"
_GOALS = "any; holes such as d4 or a4,g4; a picture or file of the last position; complement; one-of:a4,d1; "
SHARED: dict[str, dict[str, Any]] = {
    "board": {"nargs": "?", "default": "english", "help": _BOARDS},
    "--vacancy": {"action": Joined, "metavar": "HOLES", "help": "the only empty holes at the start"},
    "--pegs-at": {"action": Joined, "metavar": "HOLES", "help": "the only full holes at the start"},
    "--after": {"action": Joined, "metavar": "MOVES", "help": "moves to play first, or a file"},
    "--goal": {"help": _GOALS + "at-most:3; or reach:e1"},
    "--keep": {"metavar": "HOLE", "help": "the peg here may jump, but must never be jumped over"},
    "--lattice": {"choices": list(DIRECTIONS), "help": "the directions that pegs jump in"},
    "--legend": {"help": 'the symbols for peg, empty hole and no hole, as in "o.#" or 1,0,-1'},
    "--notation": {"choices": NOTATIONS, "help": "write a jump as d2-d4, 5-17 or 1,3 down"},
    "--json": {"action": "store_true", "help": "print JSON, for programs"},
    "--csv": {"action": "store_true", "help": "print the table as CSV"},
    "--time-limit": {"type": float, "metavar": "SECONDS", "help": "give up after this long"},
    "--memory-limit": {"metavar": "SIZE", "help": "for the search, such as 500MB or 2GiB"},
    "--threads": {"type": positive, "help": "how many threads (default: one for each core)"},
    "--workdir": {"metavar": "FOLDER", "help": "keep the work here, and resume from it"},
    "--scheduler": {"metavar": "ADDRESS", "help": "run on this Dask cluster"},
}
READING = "--vacancy", "--pegs-at", "--after", "--goal", "--keep", "--lattice", "--legend"
LIMITS = "--time-limit", "--memory-limit"
SEARCH = *LIMITS, "--threads"  # the options that `common.ask` passes to the library


def add(parser: ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(name, **SHARED[name])


def add_puzzle(
    parser: ArgumentParser, *more: str, examples: Sequence[str] = _EXAMPLES, needs_board: bool = False
) -> None:
    """Adds the board, the options for reading it and for printing the answer, and `more`."""
    parser.add_argument("board", **{"help": _BOARDS} if needs_board else SHARED["board"])
    add(parser, *READING, "--notation", "--json", *more)
    parser.epilog = BOARD_HELP.format(examples="\n".join(f"  {parser.prog} {each}" for each in examples))
