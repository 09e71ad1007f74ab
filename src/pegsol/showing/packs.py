"""A pack as two sheets to print: its puzzles, and their answers."""

import os
import zlib
from pathlib import Path

from pegsol.model import DIRECTIONS, Jumps, PuzzleError, as_moves, counted, path_to_write, quoted
from pegsol.model.packs import Pack, PackLevel
from pegsol.showing.figures import position_figure
from pegsol.showing.saving import sheet_painter, write_both
from pegsol.showing.scene import scene_of
from pegsol.showing.sheet import Panel, Sheet


def levels_sheet(pack: Pack, notation: str | None = None) -> Sheet:
    panels = [_panel(level, notation) for level in pack]
    return Sheet(_title(pack), panels, _rules(pack))


def _title(pack: Pack) -> str:
    """A checksum of the levels shows which sheet of answers belongs to which sheet of levels."""
    origin = "" if pack.seed is None else f", from seed {pack.seed}"
    checksum = zlib.crc32(repr([level.puzzle for level in pack]).encode())
    return f"{counted(len(pack), 'level')}{origin} (pack {checksum:08x})"


def _rules(pack: Pack) -> str:
    puzzles = [level.puzzle for level in pack]
    if not puzzles:
        return ""
    rules = "Jump a peg over its neighbour into an empty hole, and take that neighbour away."
    if any(puzzle.goal.is_anywhere for puzzle in puzzles):
        rules += " Leave one peg."
    if any(puzzle.goal.holes for puzzle in puzzles):
        rules += " Where there are rings, end with pegs in just those holes."
    rules += " A run of jumps by one peg is one move, and par is the fewest moves."
    by_directions = {4: "", 6: " Pegs jump in six directions.", 8: " Pegs jump diagonally too."}
    kinds = {by_directions[len(DIRECTIONS[puzzle.lattice])] for puzzle in puzzles}
    return rules + (kinds.pop() if len(kinds) == 1 else " Pegs jump along the rows and lines of each board.")


def _panel(level: PackLevel, notation: str | None, answer: Jumps = ()) -> Panel:
    """An answer is listed below the board, and its first jump is drawn."""
    scene = scene_of(level.puzzle.board, notation)
    note = "\n".join(f"{i}. {scene.notation.move(move)}" for i, move in enumerate(as_moves(answer), 1))
    figure = position_figure(scene, level.puzzle, answer[:1])
    caption = f"Level {level.number}, par {level.par}\n{level._own_name or ''}"
    return Panel(caption, scene, figure, note)


def sheet_paths(path: str | os.PathLike[str]) -> tuple[Path, Path]:
    """The files for the puzzles and for the answers. Raises `PuzzleError` if either cannot be written."""
    sheet_painter(path)
    answers = Path(path).with_stem(f"{Path(path).stem}-answers")
    path_to_write(answers, "a sheet of answers", lambda older: b"<title>Answers to " in older.read(1000))
    return Path(path), answers


def save_pack(pack: Pack, path: str | os.PathLike[str], notation: str | None) -> None:
    puzzles = levels_sheet(pack, notation)
    panels = [_panel(level, notation, level.solution) for level in pack]
    answers = Sheet(f"Answers to {_title(pack)}", panels)
    paint, (path, answers_path) = sheet_painter(path), sheet_paths(path)
    if pack.shortfall and (older := [each for each in (path, answers_path) if each.exists()]):
        raise PuzzleError(f"the pack fell short, so it will not replace {quoted(str(older[0]))}")
    write_both(path, paint(puzzles), answers_path, paint(answers))
