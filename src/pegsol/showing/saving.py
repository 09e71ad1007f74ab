"""Writes a result as a picture, in the format that its file's extension names."""

import os
from collections.abc import Callable
from pathlib import Path

from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.results import Result


def painter(path: str | os.PathLike[str]) -> Callable[[Result], bytes]:
    """Fails now, and not after a long search, if the picture could not be saved."""
    path = Path(path)
    if not path.parent.is_dir():
        raise PuzzleError(f"cannot write {quoted(str(path))}: there is no such folder")
    if path.suffix.lower() == ".gif":
        from pegsol.showing.gif import result_gif

        return result_gif
    from pegsol.showing.page import result_html
    from pegsol.showing.svg import result_svg

    if draw := {".svg": result_svg, ".html": result_html, ".htm": result_html}.get(path.suffix.lower()):
        return lambda result: draw(result).encode()
    raise PuzzleError(
        f"cannot tell what to write in {quoted(path.name)}: end its name in .svg, .gif or .html"
    )


def save(result: Result, path: str | os.PathLike[str]) -> None:
    """A failure leaves an older file of that name whole."""
    data, target = painter(path)(result), Path(path).resolve()
    part = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        part.write_bytes(data)
        part.replace(target)
    except OSError as error:
        raise PuzzleError(f"cannot write {quoted(os.fspath(path))}: {error.strerror}") from None
    finally:
        part.unlink(missing_ok=True)
