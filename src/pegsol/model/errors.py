"""The errors that pegsol raises on purpose."""

import os
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO


class PuzzleError(ValueError):
    """Bad input. The message names the cause."""


class IllegalJump(PuzzleError):
    """A jump that could be read, but that the rules forbid."""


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


def choice(value: object, choices: Collection[str], what: str) -> str:
    """The one of `choices` that `value` spells, in any letter case. Errors call the value a `what`."""
    if isinstance(value, str) and (word := value.strip().lower()) in choices:
        return word
    raise PuzzleError(f"unknown {what} {quoted(value)}: choose {listed(choices)}")


def check_keywords(given: Mapping[str, object], known: Any) -> None:
    """`known` is the TypedDict that declares a function's `**keywords`."""
    if not given.keys() <= known.__optional_keys__:
        unknown, names = min(given.keys() - known.__optional_keys__), listed(known.__annotations__, "and")
        raise TypeError(
            f"unexpected keyword argument {unknown!r}: besides its own, the function takes {names}"
        )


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
