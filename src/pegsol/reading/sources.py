"""Sends whatever is given for a board to its reader."""

import os
from collections.abc import Mapping
from typing import Any, BinaryIO

from pegsol.model import HOPPERS, Puzzle, PuzzleError, quoted
from pegsol.reading.files import open_file, read_stream, shown
from pegsol.reading.legend import PLAIN
from pegsol.reading.names import read_name
from pegsol.reading.picture import Picture, Request, from_plain, is_plain


def read_source(source: object, request: Request) -> Puzzle | Picture | Mapping[str, Any]:
    """The plain form and names are read here. Only other text pays for importing the other readers."""
    if not isinstance(source, list | str):
        if isinstance(source, Puzzle | Picture | Mapping):
            return source
        if type(source) is int and 0 < source < 100:  # a number of holes
            source = str(source)
        source = read_board_file(source) if isinstance(source, os.PathLike) else _as_lists(source)
        if isinstance(source, bytes):
            from pegsol.reading.images import is_image, read_image

            if is_image(source):
                return read_image(source).confirmed(request)
    rows = source
    if isinstance(source, str):
        rows = source.rstrip("\n").split("\n" if "\n" in source else "/")
    if not isinstance(rows, list):
        raise PuzzleError(f"a board is a name, a picture, a Path or a Puzzle, not {quoted(source)}")
    may_be_plain = request.legend in (None, PLAIN) and request.lattice != "hoppers"
    if may_be_plain and set(map(type, rows)) == {str} and is_plain(rows):
        return from_plain(rows)
    if isinstance(source, str) and (named := read_name(source, request.legend)):
        return named

    from pegsol.reading.text import read_any, read_rows

    if isinstance(source, str):
        return read_any(source, request)
    return read_rows(list(map(_as_lists, rows)), request)


def read_board_file(path: os.PathLike[str]) -> str | bytes:
    with open_file(path) as file:
        return read_board_stream(file, shown(path))


def read_board_stream(file: BinaryIO, name: str) -> str | bytes:
    """Text, or an image's bytes. One byte past the limit is enough for the image reader to refuse them."""
    from pegsol.reading.images import MAX_IMAGE_BYTES, is_image

    head = file.read(64)
    return head + file.read(MAX_IMAGE_BYTES + 1 - 64) if is_image(head) else read_stream(file, name, head)


def _as_lists(source: object) -> object:
    """Tuples and NumPy arrays as lists."""
    if isinstance(source, tuple):
        return list(source)
    return source.tolist() if hasattr(source, "tolist") else source


def with_lattice(picture: Picture, given: str | None) -> Picture:
    """The picture on the given lattice, or on the one that its shape demands. Its shape may be a question."""
    holes, lattice = picture.holes, given or picture.lattice
    side = holes[-1][0] + 1
    if given is None and holes == HOPPERS and picture.lattice in (None, "square"):
        return picture._replace(lattice="hoppers", notes=(*picture.notes, "Read as hoppers, from its shape."))
    if picture.one_row and (lattice is None or not picture.is_literal) and len(picture.one_row) >= 9:
        from pegsol.reading.shapes import ask_if_folded

        ask_if_folded(picture)
    may_be_slanted = side > 3 and len(holes) in (
        side * (side + 1) // 2,
        3 * side * side // 4 + 1,
    )  # a quick test
    if may_be_slanted and lattice in (None, "triangular"):
        from pegsol.reading.outlines import lattice_by_shape
        from pegsol.reading.shapes import ask_if_triangle

        if lattice is None:
            ask_if_triangle(picture)
        elif lattice_by_shape(holes) == "mirrored-triangular" and given:
            lattice = "mirrored-triangular"
            picture = picture._replace(notes=(*picture.notes, f"Read as {lattice}, from its shape."))
    return picture if lattice == picture.lattice else picture._replace(lattice=lattice)
