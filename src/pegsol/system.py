"""All that the Python layer asks of the operating system, where systems differ."""

import os
from typing import ClassVar


class FolderLock:
    """Held by one process, until it releases it or dies. Raises BlockingIOError if another run has it."""

    _held: ClassVar[set["FolderLock"]] = set()

    def __init__(self, folder: os.PathLike[str]) -> None:
        import fcntl

        self._file = os.open(folder, os.O_RDONLY)
        self._held.add(self)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.release()
            raise

    def release(self) -> None:
        if self in self._held:
            import fcntl

            self._held.remove(self)
            fcntl.flock(self._file, fcntl.LOCK_UN)  # a child that was forked just now may not have let go yet
            os.close(self._file)

    @classmethod
    def _leave_to_parent(cls) -> None:
        """A forked child has copies of the files, and a lock lasts until every copy is closed."""
        while cls._held:
            os.close(cls._held.pop()._file)


os.register_at_fork(after_in_child=FolderLock._leave_to_parent)
