"""All that the Python layer asks of the operating system, where systems differ."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, ClassVar

MOST_PROCESSES = 61 if sys.platform == "win32" else 1 << 16  # in one pool


class FolderLock:
    """Held by one process, until it releases it or dies. Raises BlockingIOError if another run has it."""

    _held: ClassVar[set["FolderLock"]] = set()

    def __init__(self, folder: os.PathLike[str]) -> None:
        if sys.platform == "win32":  # a folder cannot be locked, but this file goes when it is closed
            self._file = os.open(os.path.join(folder, ".lock"), os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
        else:
            self._file = os.open(folder, os.O_RDONLY)
        self._held.add(self)
        try:
            _lock(self._file, True)
        except OSError as error:
            self._held.remove(self)
            os.close(self._file)
            raise BlockingIOError if error.errno in (errno.EACCES, 0) else error from None  # 0 is Wine's

    def release(self) -> None:
        if self in self._held:
            self._held.remove(self)
            _lock(self._file, False)  # a child that was forked just now may not have let go yet
            os.close(self._file)

    @classmethod
    def _leave_to_parent(cls) -> None:
        """A forked child has copies of the files, and a lock lasts until every copy is closed."""
        while cls._held:
            os.close(cls._held.pop()._file)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=FolderLock._leave_to_parent)


def _lock(file: int, locked: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN)


@contextmanager
def written_whole(
    path: os.PathLike[str] | str, part: str | None = None, durable: bool = False
) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. A durable one also survives a power cut."""
    folder, name = os.path.split(os.path.realpath(path))
    part = part or os.path.join(folder, f".{name}.{os.urandom(6).hex()}.part")
    try:
        with open(part, "wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(part, os.path.join(folder, name))
    except BaseException:
        with suppress(OSError):
            os.unlink(part)
        raise
    if durable:
        sync_folder(folder)


def _replace(source: str, target: str) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open. So it waits."""
    for pause in (0.01, 0.03, 0.1, 0.3, 1, 3) if sys.platform == "win32" else ():
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(source, target)


def delete(path: os.PathLike[str]) -> None:
    """On Windows, a file that is still open elsewhere is left for the next time."""
    try:
        os.unlink(path)
    except (FileNotFoundError, PermissionError) as error:
        if isinstance(error, PermissionError) and sys.platform != "win32":
            raise


def sync_folder(folder: os.PathLike[str] | str) -> None:
    """Makes a rename survive a power cut. Windows has no such call, and logs renames in order."""
    if sys.platform != "win32":
        file = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(file)
        finally:
            os.close(file)


def is_closed_pipe(error: OSError) -> bool:
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_way


def shows_colour() -> bool:
    """Whether standard output takes escape codes. A Windows console must be asked to."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console, escape_codes = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), 4
        is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(console, mode.value | escape_codes))
    return True
