"""The errors that pegsol raises on purpose, and the checks of users' values that raise them.

The checks also turn the numbers of NumPy and other libraries into plain ones.
"""

import operator
import os
import re
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, Self

# What a user of the library or the command line can do about an error. The page has words of its own.
REMEDIES = {
    "legend": "A legend can say what each symbol means",
    "plain form": "Any board can be given in the plain form, such as oo./#o. "
    "(o is a peg, . an empty hole, # no hole)",
    "names": "`pegsol boards` lists the names and shapes. If it is a picture, give its legend",
    "one board": "Give one board, or use `pegsol batch`",
    "setting": "Take it out, and give what it says with an option such as --goal or --vacancy. "
    'If it is only a title, give it as the "name" in JSON',
    "by hand": "`pegsol play` lets you tap the board in",
    "lines": 'Give the board as JSON, with its "lines"',
}


class PuzzleError(ValueError):
    """Bad input. The message names the cause, and then any remedies."""

    def __init__(self, cause: str = "", *remedies: str) -> None:
        """Each remedy is a key of REMEDIES."""
        super().__init__(cause, *remedies)

    def _within(self, place: str) -> Self:
        """The same error, with words before it that say where it was found."""
        return type(self)(f"{place}{self.args[0]}", *self.args[1:])

    def __str__(self) -> str:
        return ". ".join([self.args[0], *map(REMEDIES.__getitem__, self.args[1:])])


class Note(str):
    """A note, or an error's cause, in a programmer's words. `plain` says the same to a player."""

    plain: str

    @classmethod
    def of(cls, text: str, plain: str) -> Self:
        note = cls(text)
        note.plain = plain
        return note


class IllegalJump(PuzzleError):
    """A jump that could be read, but that the rules forbid."""

    _why = ""  # the part of the message that does not name the jump


class PuzzleWarning(UserWarning):
    """An answer is not all that was asked for."""


def warn(message: str, category: type[Warning] = PuzzleWarning) -> None:
    """Gives a warning that points at the first caller outside pegsol."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "pegsol":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def quoted(value: object) -> str:
    """A user's value, short and on one line, for an error message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an integer of thousands of digits, or lists nested as deep
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:57]}..."


def listed(words: Collection[str], conjunction: str = "or") -> str:
    """The words as "a, b or c"."""
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def first_few(words: list[str], noun: str, most: int = 8) -> list[str]:
    """The words, with a count in place of those past the first `most`."""
    return words if len(words) <= most + 1 else [*words[:most], f"{len(words) - most:,} other {noun}s"]


def choice(value: object, choices: Collection[str], what: str) -> str:
    """The one of `choices` that `value` spells, in any letter case. Errors call the value a `what`."""
    if isinstance(value, str) and (word := value.strip().lower()) in choices:
        return word
    raise PuzzleError(f"unknown {what} {quoted(value)}: choose {listed(choices)}")


def check_keywords(given: Mapping[str, object], known: Any) -> None:
    """`known` is the TypedDict that declares a function's `**keywords`."""
    if not given.keys() <= known.__optional_keys__:
        unknown, names = min(given.keys() - known.__optional_keys__), listed(known.__annotations__, "and")
        raise TypeError(f"unexpected keyword argument {unknown!r}: the keywords include {names}")


def checked_path(value: object, what: str) -> str:
    path = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    with suppress(UnicodeError):
        if isinstance(path, str) and path and b"\0" not in os.fsencode(path):
            return path
    raise PuzzleError(f"{what} must be a path, not {quoted(value)}")


def path_to_write(value: object, what: str, is_same_kind: Callable[[BinaryIO], bool] | None = None) -> str:
    """As `checked_path`, but it must be a plain file, or a new name in a folder that exists.

    With `is_same_kind`, a file that is there may be replaced only if it is empty, or passes that test.
    """
    path = checked_path(value, what)
    if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        kind = "a folder" if os.path.isdir(path) else "a stream or a device"
        raise PuzzleError(f"cannot write {quoted(path)}: it is {kind}, and not a file")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise PuzzleError(f"cannot write {quoted(path)}: there is no such folder")
    with writing(path), suppress(FileNotFoundError):
        if os.stat(path).st_size and is_same_kind:  # `stat` also refuses a name that is too long
            with open(path, "rb") as older:
                if not is_same_kind(older):
                    raise PuzzleError(f"will not replace {quoted(path)}, because it is not {what}")
    return path


def refuse_to_replace(output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | int]) -> None:
    """An input is a path or an open file's number. Links and other spellings of a path count as that file."""
    for each in inputs:
        try:
            is_input = os.path.samefile(output, each)
        except (OSError, ValueError):  # one of the two is no file
            continue
        if is_input:
            raise PuzzleError(f"will not replace {quoted(os.fspath(output))}, because it is also an input")


@contextmanager
def writing(path: os.PathLike[str] | str) -> Iterator[None]:
    """Turns a failure to write the user's file into a `PuzzleError`."""
    try:
        yield
    except OSError as error:
        raise PuzzleError(f"cannot write {quoted(os.fspath(path))}: {error.strerror}") from None


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turns a failure to import an optional dependency into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError:
        command = f'pip install "pegsol[{extra}]"'  # cmd.exe knows only double quotes
        raise PuzzleError(f"{feature} needs an extra: install it with `{command}`") from None
    except ImportError as error:
        raise PuzzleError(f"{feature} needs a package that is installed but does not load: {error}") from None


def is_integer(value: object) -> bool:
    """True of NumPy's integers too, but not of True and False."""
    return hasattr(value, "__index__") and not is_boolean(value) and not hasattr(value, "__len__")


def is_row(items: list[Any]) -> bool:
    """Whether a list says of each hole if it has a peg: it holds booleans, or three or more 0s and 1s."""
    are_bits = len(items) > 2 and all(is_integer(x) and x in (0, 1) for x in items)
    return are_bits or all(map(is_boolean, items))


def whole_number(value: Any, name: str, least: int, most: int | None = None) -> int:
    if is_integer(value) and least <= (number := operator.index(value)) and (most is None or number <= most):
        return number
    span = f", {least} or more" if most is None else f" from {least} to {most}"
    raise PuzzleError(f"{name} must be a whole number{span}, not {quoted(value)}")


def amount(value: Any, name: str, unit: str) -> float:
    """A real number that is 0 or more, as a float. Anything above 10 ** 18 is taken as 10 ** 18."""
    if type(value) in (int, float) and 0 <= value < 1e18:  # the usual case, which is quick to check
        return float(value)
    try:
        number = -1.0 if getattr(value, "ndim", 0) or is_boolean(value) or value.imag else float(value)
    except OverflowError:
        number = 1e18 if value > 0 else -1.0
    except (AttributeError, TypeError, ValueError):
        number = -1.0
    if not number >= 0:  # which refuses NaN too
        raise PuzzleError(f"{name} must be a number of {unit}, 0 or more, not {quoted(value)}")
    return min(number, 1e18)


def is_boolean(value: object) -> bool:
    return isinstance(value, bool) or str(getattr(value, "dtype", "")) == "bool"


def size_in_words(size: int) -> str:
    """A number of bytes as `--memory-limit` takes it, such as "1.5 GiB". It is rounded up."""
    if size < 1024:
        return f"{size} B"
    power = min((size.bit_length() - 1) // 10, 4)
    tenths = -(-10 * size // 1024**power)
    return f"{tenths // 10:,}.{tenths % 10} {' KMGT'[power]}iB"


def read_bytes(value: Any, name: str) -> int:
    """From a number, or a text. As in other tools, kB and MB are powers of 1000, and K and KiB of 1024."""
    if not isinstance(value, str):
        return int(amount(value, name, "bytes"))
    found = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) ?(?:([kmgt])(i?b)?|b)?", value.strip().lower())
    if not found:
        raise PuzzleError(f"{name} must be a size such as 500MB or 2GiB, not {quoted(value)}")
    power: int = " kmgt".index(found[2] or " ")
    return read_bytes(float(found[1]) * (1000 if found[3] == "b" else 1024) ** power, name)


def read_span(value: Any, name: str) -> range:
    """From 10, "10", "5..18", "5-18", (5, 18) or a range. Both ends count, except in a range."""
    span = value if isinstance(value, range) else None
    if ends := _one_or_two(value, r"\.\.\.?|[-:\u2013\u2026]|to"):
        span = range(ends[0], ends[1] + 1)
    if not span or span.step < 0:
        raise PuzzleError(f"{name} must be a number, or a rising range such as 5..18, not {quoted(value)}")
    return span


def read_size(value: Any, name: str) -> tuple[int, int]:
    """Rows and columns, from 7, "7", "7x9" or (7, 9)."""
    size = _one_or_two(value, r"[x*,\u00d7]|by")
    if not size or min(size) < 1:
        raise PuzzleError(f"{name} must be rows and columns, such as 7x7, not {quoted(value)}")
    return size


def _one_or_two(value: Any, between: str) -> tuple[int, int] | None:
    """Two numbers, as a pair or with the pattern `between` in a string. One number stands for both."""
    if isinstance(value, str):
        found = re.fullmatch(rf"([0-9]{{1,9}})(?:\s*(?:{between})\s*([0-9]{{1,9}}))?", value.strip().lower())
        return found and (int(found[1]), int(found[2] or found[1]))
    pair = value if isinstance(value, tuple | list) else (value, value)
    return (int(pair[0]), int(pair[1])) if len(pair) == 2 and all(map(is_integer, pair)) else None


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
