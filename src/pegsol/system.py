"""Safe writing, pipes and consoles: all that the Python layer does differently on Windows or in a browser."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import BinaryIO

HAS_THREADS = sys.platform != "emscripten"  # Pyodide has none
MOST_PROCESSES = 61 if sys.platform == "win32" else 1 << 16  # in one pool. Windows allows no more


@contextmanager
def written_whole(
    path: os.PathLike[str] | str, part: str | None = None, durable: bool = False
) -> Iterator[BinaryIO]:
    """Opens the file `part`, and renames it to `path` when whole. A durable file survives a power cut.

    By default `part` is hidden. If a killed process leaves it behind, the next write to `path` deletes it.
    """
    folder, name = os.path.split(path := os.path.realpath(path))
    if part is None:
        prefix = f".{name[:40]}."  # the whole name might leave no room for the rest
        _delete_abandoned_parts(folder, prefix)
        part = os.path.join(folder, f"{prefix}{os.urandom(6).hex()}.part")
    old = os.stat(path) if os.path.exists(path) else None
    try:
        with ExitStack() as until_renamed:
            with open(part, "wb", opener=partial(os.open, mode=0o600 if old else 0o666)) as file:
                if sys.platform != "win32":
                    until_renamed.callback(os.close, held := os.dup(file.fileno()))
                    _lock(held)
                    if old:
                        _copy_permissions(old, held)
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            _replace(part, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(part)
        raise
    if durable and sys.platform != "win32":  # Windows cannot sync a folder, but it logs renames in order
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _delete_abandoned_parts(folder: str, prefix: str) -> None:
    """A part that is still being written is locked. On Windows it is open, which also prevents deletion."""
    from glob import escape, glob

    for part in glob(f"{escape(os.path.join(folder, prefix))}{'[0-9a-f]' * 12}.part"):
        with suppress(OSError):
            if os.path.getsize(part) == 0:
                continue  # it may be so new that its writer has not locked it yet
            if sys.platform != "win32":
                from fcntl import LOCK_NB, LOCK_SH, flock

                with open(part, "rb") as file:
                    flock(file, LOCK_SH | LOCK_NB)
            os.unlink(part)


if sys.platform != "win32":

    def _lock(descriptor: int) -> None:
        from fcntl import LOCK_EX, LOCK_NB, flock

        with suppress(OSError):  # a file system with no locks only misses the deletion of abandoned parts
            flock(descriptor, LOCK_EX | LOCK_NB)

    def _copy_permissions(old: os.stat_result, descriptor: int) -> None:
        mode = old.st_mode & 0o777
        for owner, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):  # it takes a member to set the group, and root to set the owner
                os.fchown(descriptor, owner, group)
        if os.fstat(descriptor).st_gid != old.st_gid:
            mode &= 0o707 | (mode & 0o007) << 3  # the new group gets no more than everybody had
        with suppress(OSError):  # some file systems have no permissions
            os.fchmod(descriptor, mode)


def _replace(source: str, target: str) -> None:
    if sys.platform == "win32":  # it refuses while a program such as a virus scanner has either file open
        for seconds in (0.01, 0.03, 0.1, 0.3, 1, 3):
            with suppress(PermissionError):
                return os.replace(source, target)
            time.sleep(seconds)
    return os.replace(source, target)


def delete(path: os.PathLike[str]) -> None:
    """A missing file is no error. On Windows, a file that is open elsewhere is left for the next time."""
    harmless = (FileNotFoundError, PermissionError) if sys.platform == "win32" else (FileNotFoundError,)
    with suppress(*harmless):
        os.unlink(path)


def is_closed_pipe(error: OSError) -> bool:
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_way


def shows_colour() -> bool:
    """Whether standard output takes escape codes. On a Windows console, this also turns them on."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return True
