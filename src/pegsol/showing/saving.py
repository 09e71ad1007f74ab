"""Saves a picture in the format that its file's extension names."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path

from pegsol import system
from pegsol.model import PuzzleError, listed, path_to_write, quoted, refuse_to_replace, writing
from pegsol.showing.page import html_of
from pegsol.showing.pictures import Playback, sheet_of
from pegsol.showing.sheet import Sheet

Drawing = Sheet | Playback


def svg_of(drawing: Drawing) -> str:
    return (drawing if isinstance(drawing, Sheet) else sheet_of(drawing)).svg()


def extension_of(path: str | os.PathLike[str], can_play: bool) -> str:
    """Raises `PuzzleError` if the picture cannot be written, so a command asks this before a long search."""
    path = Path(path_to_write(path, "the picture's file"))
    extensions = [".svg", ".png", ".gif", ".html"] if can_play else [".svg", ".png", ".html"]
    extension = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if extension not in extensions:
        raise PuzzleError(f"cannot tell what to write in {quoted(path.name)}: end it in {listed(extensions)}")
    if extension in (".png", ".gif"):
        import_module("pegsol.showing.raster")  # which needs Pillow
    return extension


def painted(drawing: Drawing, path: str | os.PathLike[str]) -> bytes:
    extension = extension_of(path, can_play=isinstance(drawing, Playback))
    if extension == ".svg":
        return svg_of(drawing).encode()
    if extension == ".html":
        return (drawing.html() if isinstance(drawing, Sheet) else html_of(drawing)).encode()

    from pegsol.showing.raster import gif_of, png_of

    if isinstance(drawing, Sheet):
        return png_of(drawing)
    return gif_of(drawing) if extension == ".gif" else png_of(sheet_of(drawing))


def save(drawing: Drawing, path: str | os.PathLike[str], inputs: Iterable[str]) -> None:
    data = painted(drawing, path)
    refuse_to_replace(path, inputs)
    _write(path, data)


def _write(path: str | os.PathLike[str], data: bytes) -> None:
    with writing(path), system.written_whole(path) as file:
        file.write(data)


def save_both(sheet: Sheet, path: Path, other_sheet: Sheet, other: Path) -> None:
    """Replaces both files or neither. Both are written in full before either is renamed."""
    with ExitStack() as undo:
        with writing(path), system.written_whole(path) as file:
            file.write(painted(sheet, path))
            file.flush()
            with writing(other):
                restore = partial(_write, other, other.read_bytes()) if other.exists() else other.unlink
            _write(other, painted(other_sheet, other))
            undo.callback(restore)  # the rename to `path` may yet fail
        undo.pop_all()
