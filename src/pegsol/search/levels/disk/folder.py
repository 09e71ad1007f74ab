"""A job's work folder. Nothing in it is touched until all of it is known to be this job's, and sound."""

import fcntl
import os
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pegsol._core.budget import Budget
from pegsol._core.rows import Rows
from pegsol.model.errors import PuzzleError, quoted
from pegsol.search.levels.disk import files
from pegsol.search.levels.disk.files import SUFFIX, UNFINISHED, Pieces
from pegsol.search.levels.level import Level, Statistics

JOB_FILE, RECORD = f"job{SUFFIX}", f".level{SUFFIX}"


@dataclass(eq=False)
class StoredLevel(Level):
    name: str
    shard_bits: int
    limbs: int
    statistics: Statistics
    parts: list[Pieces]  # none, once it has been dropped

    def shard(self, index: int, budget: Budget) -> Rows:
        if not self.parts:
            raise PuzzleError(f"the work folder no longer holds the level {self.name}: start in a new one")
        part = self.parts[bisect_right(self.parts, index, key=lambda part: part.first) - 1]
        return part.read(index, budget)


class Folder:
    def __init__(self, path: str | os.PathLike[str], job: dict[str, Any]) -> None:
        self.path, self.job = Path(path).absolute(), job
        self.levels: dict[str, StoredLevel] = {}
        self.path.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # the system frees it if we are killed
        except BlockingIOError:
            self.close()
            raise PuzzleError(f"{self.path} is in use by another run of pegsol") from None

    def close(self) -> None:
        os.close(self._lock)

    def open(self, budget: Budget) -> None:
        """Checks what is there, takes up its finished levels, and clears what was left half done."""
        names = sorted(os.listdir(self.path))
        ours = (SUFFIX, UNFINISHED) if JOB_FILE in names else (f"job{UNFINISHED}",)
        if others := [name for name in names if not name.endswith(ours)]:
            raise PuzzleError(
                f"{self.path} holds other files, such as {quoted(others[0])}: use an empty folder"
            )
        if JOB_FILE not in names:
            files.write(self.path / JOB_FILE, {"job": self.job}, durable=True)
        budget.activity = "checking the work folder"
        headers = {name: self._header(name) for name in [JOB_FILE, *names] if name.endswith(SUFFIX)}
        for name, header in headers.items():
            if name.endswith(RECORD):
                level = self._level(name, header)
                for part in level.parts:
                    if headers.get(part.path.name, {}).get("pieces", part.header()) != part.header():
                        raise files.damaged(part.path, "it is another file under this one's name")
                    part.verify(budget)
                self.levels[level.name] = level
        self.sweep()

    def _header(self, name: str) -> dict[str, Any]:
        try:
            header = files.read_header(self.path / name)
        except PuzzleError:
            if ".run-" in name:
                return {}  # runs are not made to survive a power cut, and are never read again
            raise
        if header.get("job") != self.job:
            differs = [key for key in self.job if header.get("job", {}).get(key) != self.job[key]]
            raise PuzzleError(
                f"{self.path} belongs to another job (its {differs[0]} differs): use another folder"
            )
        return header

    def _level(self, file_name: str, header: dict[str, Any]) -> StoredLevel:
        if file_name != header.get("level", "") + RECORD:
            raise files.damaged(self.path / file_name, "it is another file under this one's name")
        parts = [
            Pieces(self.path / part["name"], *map(part.get, Pieces._fields[1:])) for part in header["parts"]
        ]
        statistics = Statistics(**{key: int(value) for key, value in header["figures"].items()})
        return StoredLevel(header["level"], header["bits"], header["limbs"], statistics, parts)

    def record(self, level: StoredLevel) -> None:
        """The one write that finishes a level, or drops it."""
        header = {
            "job": self.job,
            "level": level.name,
            "bits": level.shard_bits,
            "limbs": level.limbs,
            "figures": {key: str(value) for key, value in level.statistics._asdict().items()},
            "parts": [part.header() for part in level.parts],
        }
        files.write(self.path / f"{level.name}{RECORD}", header, durable=True)
        self.levels[level.name] = level

    def sweep(self) -> None:
        """Deletes our files that no level's record names."""
        names = os.listdir(self.path)
        for name in names:  # a record may have landed just as its writer was interrupted
            if name.endswith(RECORD) and name.removesuffix(RECORD) not in self.levels:
                self.levels[name.removesuffix(RECORD)] = self._level(name, self._header(name))
        needed = {JOB_FILE} | {part.path.name for level in self.levels.values() for part in level.parts}
        for name in names:
            if name.endswith((SUFFIX, UNFINISHED)) and not name.endswith(RECORD) and name not in needed:
                (self.path / name).unlink(missing_ok=True)
