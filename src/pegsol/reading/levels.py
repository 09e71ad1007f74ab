"""Many puzzles that a user gives at once: in a file, as `batch` reads one, or as Python values."""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pegsol.model import AmbiguousPuzzle, Puzzle, PuzzleError, quoted
from pegsol.reading.batches import entries, record_of
from pegsol.reading.files import open_file, shown
from pegsol.reading.formats.documents import lower_keys
from pegsol.reading.images import is_image
from pegsol.reading.legend import Legend
from pegsol.reading.load import answerable, read_puzzle

LevelsLike = Iterable[Any] | os.PathLike[str] | io.BufferedReader


def read_levels(
    levels: LevelsLike, settings: Mapping[str, Any], poll: Callable[[], None]
) -> Iterator[tuple[str, Puzzle]]:
    """Each puzzle, with its own name or else its place. `poll` may raise, to end a long reading."""
    if isinstance(levels, os.PathLike):
        with open_file(levels) as file, _naming(shown(levels)):
            yield from read_levels(file, settings, poll)
    elif isinstance(levels, io.BufferedReader):
        entry = None
        for entry in entries(levels, poll=poll):
            poll()
            with _naming(place := f"line {entry.line}"):
                yield _named(record_of(entry), place, settings, entry.legend)
        if entry is None:
            raise PuzzleError("the file holds no levels. If the shell writes to it too, that has emptied it")
    elif isinstance(levels, str | bytes | Mapping | io.IOBase) or not isinstance(levels, Iterable):
        raise PuzzleError(f"levels are a list of puzzles, a pack, or a Path to a file, not {quoted(levels)}")
    else:
        for number, level in enumerate(levels, 1):
            poll()
            if isinstance(level, os.PathLike | io.BufferedReader) and not _is_picture(level):
                yield from read_levels(level, settings, poll)
                continue
            with _naming(place := f"puzzle {number}"):
                record = level if isinstance(level, Mapping) else {"board": getattr(level, "puzzle", level)}
                yield _named(record, place, settings)


def _named(
    record: Mapping[str, Any], place: str, settings: Mapping[str, Any], usual: Legend | None = None
) -> tuple[str, Puzzle]:
    """The settings replace the record's own. A legend is not for a record that has one, or is pegsol's."""
    if lower_keys(record).keys() & {"legend", "format"}:
        settings = {**settings, "legend": None}
    name = lower_keys(record).get("name")
    return place if name in (None, "") else str(name), answerable(read_puzzle(record, settings, usual=usual))


def _is_picture(source: object) -> bool:
    if not isinstance(source, os.PathLike):
        return False
    with open_file(source) as file:
        return is_image(file.read(64))


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except AmbiguousPuzzle as error:
        raise AmbiguousPuzzle(f"{place}: {error.args[0]}", error.args[1]) from None
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None
