"""Many puzzles that a user gives at once: in a file, as `batch` reads one, or as Python values."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pegsol.model import AmbiguousPuzzle, Puzzle, PuzzleError, quoted
from pegsol.reading.batches import entries, record_of
from pegsol.reading.files import open_file, shown
from pegsol.reading.formats.documents import lower_keys, puzzle_record
from pegsol.reading.images import is_image
from pegsol.reading.legend import Legend
from pegsol.reading.load import answerable, read_puzzle

LevelsLike = Iterable[Any] | os.PathLike[str] | io.BufferedReader


def read_levels(levels: LevelsLike, settings: Mapping[str, Any]) -> list[tuple[str, Puzzle]]:
    """Each puzzle, with its own name or else its place. `settings` are for those that have no such key."""
    if isinstance(levels, os.PathLike):
        with open_file(levels) as file, _naming(shown(levels)):
            return read_levels(file, settings)
    if isinstance(levels, io.BufferedReader):
        found = []
        for entry in entries(levels):
            with _naming(place := f"line {entry.line}"):
                found.append(_named(record_of(entry), place, settings, entry.legend))
        return found
    if isinstance(levels, str | bytes | Mapping | io.IOBase) or not isinstance(levels, Iterable):
        raise PuzzleError(f"levels are a list of puzzles, a pack, or a Path to a file, not {quoted(levels)}")
    found = []
    for number, level in enumerate(levels, 1):
        if isinstance(level, os.PathLike | io.BufferedReader) and not _is_picture(level):
            found += read_levels(level, settings)
            continue
        with _naming(place := f"puzzle {number}"):
            record = level if isinstance(level, Mapping) else {"board": getattr(level, "puzzle", level)}
            found.append(_named(record, place, settings))
    return found


def _named(
    record: Mapping[str, Any], place: str, settings: Mapping[str, Any], usual: Legend | None = None
) -> tuple[str, Puzzle]:
    given = puzzle_record(record)
    is_bare = given.keys() == {"board"}
    if is_bare and isinstance(given["board"], Puzzle):  # it has a lattice and needs no legend
        settings = {"goal": settings.get("goal")}
    source, settings = (given["board"], settings) if is_bare else ({**settings, **given}, {})
    puzzle = answerable(read_puzzle(source, settings, usual=usual))
    name = lower_keys(record).get("name")
    return place if name in (None, "") else str(name), puzzle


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
