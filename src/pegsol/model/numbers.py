"""Checks the numbers that users give, and turns those of NumPy and other libraries into plain ones."""

import operator
import re
from typing import Any

from pegsol.model.errors import PuzzleError, quoted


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
