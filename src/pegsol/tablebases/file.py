"""A tablebase's file: a header, the bitmaps, and their checksums. docs/tablebase.md has the format."""

import mmap
import os
import struct
import zlib
from typing import Any, BinaryIO

from pegsol import system
from pegsol.model import PuzzleError, path_to_write
from pegsol.runtime.headers import pack_header, unpack_header

MAGIC, FORMAT = b"pegsolTB", 1
PIECE_BITS = 18
PIECE = 1 << PIECE_BITS  # bytes of the bitmaps that share one checksum
CHECKED_AT_ONCE = 4 << 20  # bytes. A larger file is checked piece by piece, as it is used


def path_to_save(path: object) -> str:
    return path_to_write(path, "a tablebase", lambda older: older.read(len(MAGIC)) == MAGIC)


def write(path: str, header: dict[str, Any], memory: memoryview) -> None:
    with system.written_whole(path, durable=True) as file:
        file.write(pack_header(MAGIC, FORMAT, header | {"bytes": len(memory)}, multiple=4096))
        checksums = []
        for at in range(0, len(memory), PIECE):
            checksums.append(zlib.crc32(memory[at : at + PIECE]))
            file.write(memory[at : at + PIECE])
        file.write(struct.pack(f"<{len(checksums)}I", *checksums))


class MappedFile:
    def __init__(self, file: BinaryIO) -> None:
        self.path = os.path.abspath(file.name)
        self._checked: set[int] = set()
        header = unpack_header(file, MAGIC, FORMAT, self.damaged)
        if header is None:
            raise PuzzleError(f"{file.name} is not a tablebase: `pegsol tablebase -o FILE` makes one")
        self.header = header
        start, size = file.tell(), header.get("bytes")
        if type(size) is not int or size <= 0 or start % 64:
            raise self.damaged("its header does not say where its bitmaps are")
        length, expected = os.fstat(file.fileno()).st_size, start + size + 4 * -(-size // PIECE)
        if length != expected:
            fault = "cut short" if length < expected else "too long"
            raise self.damaged(f"it is {fault}, with {length:,} bytes where it should have {expected:,}")
        whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self.memory, self._checksums = whole[start : start + size], whole[start + size :]
        if size <= CHECKED_AT_ONCE:
            self.check_all()

    def damaged(self, why: str) -> PuzzleError:
        return PuzzleError(f"{self.path} is damaged: {why}. Restore it, or make it again")

    def check_all(self) -> None:
        for piece in range(len(self._checksums) // 4):
            self.check(piece)

    def check(self, piece: int) -> None:
        if piece not in self._checked:
            (checksum,) = struct.unpack_from("<I", self._checksums, 4 * piece)
            if zlib.crc32(self.memory[piece * PIECE : (piece + 1) * PIECE]) != checksum:
                raise self.damaged(f"piece {piece} fails its checksum")
            self._checked.add(piece)
