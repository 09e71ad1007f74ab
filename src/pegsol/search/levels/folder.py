"""A job's work folder and its files. No file is touched until all are known to be sound, and this job's.

A file has a header, a *piece* of rows for each of some shards, and an index (docs/formats.md). A level's rows
are in files called *parts*. The level is finished once its *record*, which names the parts, is written.
*Runs* are temporary files of children that wait to be merged.
"""

import os
import struct
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from filelock import FileLock, Timeout

from pegsol import system
from pegsol._core import Budget, Rows
from pegsol.model import PuzzleError, quoted
from pegsol.runtime.headers import LEAD, pack_header, unpack_header
from pegsol.runtime.limits import unlimited
from pegsol.search.levels.level import Level, Statistics

MAGIC, FORMAT = b"pegsol\r\n", 1
SUFFIX, UNFINISHED = ".pegsol", ".pegsol-part"
JOB_FILE = f"job{SUFFIX}"
_ENTRY = struct.Struct("<QQI")  # of the index: a piece's offset, its length in bytes, and its checksum
RECORD = f".level{SUFFIX}"
# What operating systems and file managers leave in any folder, besides hidden files.
LITTER = {"lost+found", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information", "@eadir"}


def damaged(path: Path, why: str) -> PuzzleError:
    return PuzzleError(f"{path} is damaged: {why}. Restore it, or start again in a new folder")


def _checksum(shard: int, data: Any) -> int:
    """The CRC starts from the shard's number, so that a piece in the wrong place, or all zeros, fails too."""
    return zlib.crc32(data, shard + 1)


def write_file(path: Path, header: dict[str, Any], pieces: Iterable[Rows] = (), *, durable: bool) -> None:
    """The file appears whole or not at all. A durable file also survives a power cut."""
    with system.written_whole(path, str(path.with_suffix(UNFINISHED)), durable) as file:
        file.write(pack_header(MAGIC, FORMAT, header))
        index = []
        for shard, rows in enumerate(pieces, header.get("first", 0)):
            data = memoryview(rows)
            index.append(_ENTRY.pack(file.tell(), len(data), _checksum(shard, data)))
            file.write(data)
        file.write(b"".join(index))


def _open(path: Path) -> BinaryIO:
    try:
        return open(path, "rb", buffering=_ENTRY.size)  # reading ahead would be wasted
    except FileNotFoundError:
        raise damaged(path, "it is missing, or this machine does not share the folder") from None


def read_header(path: Path) -> dict[str, Any]:
    with _open(path) as file:
        header = unpack_header(file, MAGIC, FORMAT, partial(damaged, path))
    if header is None:
        raise damaged(path, "it does not begin as a work folder's files do")
    return header


class Pieces(NamedTuple):
    """A file with one piece of rows for each shard from `first` up to, but not including, `end`."""

    path: Path
    first: int
    end: int
    key_words: int
    limbs: int

    def header(self) -> dict[str, Any]:
        return {"name": self.path.name} | dict(zip(self._fields[1:], self[1:], strict=True))

    def read(self, shard: int, budget: Budget) -> Rows:
        with _open(self.path) as file:
            length, checksum = self._seek(file, shard)
            rows = Rows(budget, self.key_words, self.limbs, length // (8 * (self.key_words + self.limbs)))
            done = file.readinto(memoryview(rows))  # type: ignore[attr-defined]
        if done != length or _checksum(shard, memoryview(rows)) != checksum:
            raise damaged(self.path, f"shard {shard} fails its checksum")
        return rows

    def verify(self, budget: Budget) -> None:
        """Reads every piece. One piece is small, so its memory does not count against the budget."""
        for shard in range(self.first, self.end):
            budget.check()
            self.read(shard, unlimited())

    def _seek(self, file: BinaryIO, shard: int) -> tuple[int, int]:
        """Moves to the shard's piece, and returns its length and checksum."""
        place = os.fstat(file.fileno()).st_size - (self.end - shard) * _ENTRY.size
        file.seek(max(0, place))
        entry = file.read(_ENTRY.size) if place > 0 else b""
        offset, length, checksum = _ENTRY.unpack(entry) if len(entry) == _ENTRY.size else (0, 0, 0)
        if not LEAD.size < offset <= offset + length <= place:
            raise damaged(self.path, "it is cut short, or its index is wrong")
        file.seek(offset)
        return length, checksum


@dataclass(eq=False)
class StoredLevel(Level):
    name: str
    shard_bits: int
    limbs: int
    statistics: Statistics
    parts: list[Pieces]  # empty once the level has been dropped

    def check_held(self) -> None:
        if not self.parts:
            why = f"the work folder lacks the level {self.name}, so a later one's record must be missing"
            raise PuzzleError(f"{why}. Restore it, or start again in a new folder")

    def shard(self, index: int, budget: Budget) -> Rows:
        self.check_held()
        part = self.parts[bisect_right(self.parts, index, key=lambda part: part.first) - 1]
        return part.read(index, budget)


class Folder:
    def __init__(self, path: str | os.PathLike[str], job: dict[str, Any]) -> None:
        self.path, self.job = Path(path).absolute(), job
        self.levels: dict[str, StoredLevel] = {}
        self.path.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.path / ".lock", blocking=False, thread_local=False)

    def close(self) -> None:
        self._lock.release()

    def _names(self) -> list[str]:
        return sorted(name for name in os.listdir(self.path) if name[0] != "." and name.lower() not in LITTER)

    def open(self, budget: Budget) -> None:
        """Checks every file, and loads the finished levels' records. An empty folder becomes this job's."""
        names = self._names()
        ours = (SUFFIX, UNFINISHED) if JOB_FILE in names else (f"job{UNFINISHED}",)
        if other := next((name for name in names if not name.endswith(ours)), None):
            raise PuzzleError(f"{self.path} holds other files, such as {quoted(other)}: use an empty folder")
        try:
            self._lock.acquire()
        except Timeout:
            raise PuzzleError(f"{self.path} is in use by another run of pegsol") from None
        names = self._names()  # another run may have changed them before we had the lock
        if JOB_FILE not in names:
            write_file(self.path / JOB_FILE, {"job": self.job}, durable=True)
        budget.activity = "checking the work folder"
        headers = {name: self._header(name) for name in [JOB_FILE, *names] if name.endswith(SUFFIX)}
        for name, header in headers.items():
            if name.endswith(RECORD):
                level = self._level(name, header)
                for part in level.parts:
                    if headers.get(part.path.name, {}).get("pieces", part.header()) != part.header():
                        raise damaged(part.path, "it has the contents of another file")
                    part.verify(budget)
                self.levels[level.name] = level

    def _header(self, name: str) -> dict[str, Any]:
        try:
            header = read_header(self.path / name)
        except PuzzleError:
            if ".run-" in name:
                return {}  # runs are not made to survive a power cut, and are never read again
            raise
        if header.get("job") != self.job:
            key = next(key for key in self.job if header.get("job", {}).get(key) != self.job[key])
            raise PuzzleError(f"{self.path} belongs to another job (its {key} differs): use another folder")
        return header

    def _level(self, file_name: str, header: dict[str, Any]) -> StoredLevel:
        if file_name != header.get("level", "") + RECORD:
            raise damaged(self.path / file_name, "it has the contents of another file")
        parts = [Pieces(self.path / p["name"], *map(p.get, Pieces._fields[1:])) for p in header["parts"]]
        statistics = Statistics(**{key: int(value) for key, value in header["figures"].items()})
        return StoredLevel(header["level"], header["bits"], header["limbs"], statistics, parts)

    def record(self, level: StoredLevel) -> None:
        """Writes a level's record. That one write finishes the level or, if it has no parts, drops it."""
        header = {
            "job": self.job,
            "level": level.name,
            "bits": level.shard_bits,
            "limbs": level.limbs,
            "figures": {key: str(value) for key, value in level.statistics._asdict().items()},
            "parts": [part.header() for part in level.parts],
        }
        write_file(self.path / f"{level.name}{RECORD}", header, durable=True)
        self.levels[level.name] = level

    def delete_leftovers(self, making: str | None = None, poll: Callable[[], object] = lambda: None) -> None:
        """Deletes runs, unfinished files, and the parts that their level's record does not name.

        A missing record may yet be restored, so parts with no record stay, unless we are `making` that level.
        """
        names = self._names()
        for name in names:  # an interrupt may have come between writing a record and noting it
            if name.endswith(RECORD) and name.removesuffix(RECORD) not in self.levels:
                self.levels[name.removesuffix(RECORD)] = self._level(name, self._header(name))
        needed = {part.path.name for level in self.levels.values() for part in level.parts}
        for name in names:
            level, is_part, _ = name.partition(".part-")
            is_spare = is_part and name not in needed and (level in self.levels or level == making)
            if name.endswith(UNFINISHED) or (name.endswith(SUFFIX) and (".run-" in name or is_spare)):
                system.delete(self.path / name)
                poll()
