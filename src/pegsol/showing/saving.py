"""Saves a puzzle, a result or a sheet as a picture, in the format that the file's extension names.

A painter makes a file's contents. Choosing one raises `PuzzleError` if the file cannot be written, so the
command line chooses it before a long search.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from pegsol import system
from pegsol.model import Puzzle, PuzzleError, Result, path_to_write, quoted, refuse_to_replace, writing
from pegsol.showing.page import html_of
from pegsol.showing.sheet import Sheet
from pegsol.showing.svg import svg_of


def painter(path: str | os.PathLike[str]) -> Callable[[Puzzle | Result, str | None], str | bytes]:
    """The painter takes a puzzle or a result, and a notation."""
    path = Path(path_to_write(path, "the picture's file"))
    if path.suffix.lower() == ".gif":
        from pegsol.showing.gif import gif_of

        return gif_of
    if path.suffix.lower() not in (".svg", ".html", ".htm"):
        raise PuzzleError(f"cannot tell what to write in {quoted(path.name)}: end it in .svg, .gif or .html")
    return svg_of if path.suffix.lower() == ".svg" else html_of


def sheet_painter(path: str | os.PathLike[str]) -> Callable[[Sheet], str]:
    path = Path(path_to_write(path, "the sheet's file"))
    if path.suffix.lower() not in (".svg", ".html", ".htm"):
        raise PuzzleError(f"cannot tell what to write in {quoted(path.name)}: end it in .html or .svg")
    return Sheet.svg if path.suffix.lower() == ".svg" else Sheet.html


def save(subject: Puzzle | Result, path: str | os.PathLike[str], notation: str | None) -> None:
    paint = painter(path)
    refuse_to_replace(path, (subject if isinstance(subject, Puzzle) else subject.puzzle)._origin.files)
    write(path, paint(subject, notation))


def write(path: str | os.PathLike[str], data: str | bytes) -> None:
    with writing(path), system.written_whole(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)


def write_both(path: Path, text: str, other: Path, other_text: str) -> None:
    """Replaces both files or neither. Both are written in full before either is renamed."""
    with ExitStack() as undo:
        with writing(path), system.written_whole(path) as file:
            file.write(text.encode())
            file.flush()
            with writing(other):
                restore = partial(write, other, other.read_bytes()) if other.exists() else other.unlink
            write(other, other_text)
            undo.callback(restore)  # the rename to `path` may yet fail
        undo.pop_all()
