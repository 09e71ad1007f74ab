"""A pack of puzzles for a game. What users read calls them levels."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack, overload

from pegsol.making.boards import ANY_SIZE, mirrors_of
from pegsol.making.brief import (
    DIFFICULTIES,
    Difficulty,
    checked_brief,
    checked_pegs,
    difficulty_of,
    greedy_chance,
)
from pegsol.making.design import pattern_of
from pegsol.making.dice import checked_seed
from pegsol.making.rounds import Rounds
from pegsol.model import (
    DIRECTIONS,
    Drawn,
    Jumps,
    LatticeBoard,
    Limit,
    NotationName,
    Puzzle,
    PuzzleError,
    Stats,
    Status,
    as_moves,
    counted,
    listed,
    path_to_write,
    quoted,
    read_size,
    read_span,
    warn,
    whole_number,
)
from pegsol.model.value import Value
from pegsol.questions.common import team_for
from pegsol.questions.save_hints import FORMAT
from pegsol.reading.batches import LevelsLike, read_levels
from pegsol.reading.load import BoardKeywords, BoardLike, GoalLike, board_to_fill
from pegsol.runtime.limits import Limits, Stopping
from pegsol.showing.figures import position_figure, scene_of
from pegsol.showing.saving import Drawing, extension_of, save_both
from pegsol.showing.sheet import Panel, Sheet

USUAL_PEGS = range(5, 13)  # the default, as far as the board and the goal allow
MOST_PUZZLES = 1_000_000  # in one pack, which is held in memory


class PackKeywords(BoardKeywords, Limits, total=False):
    goal: GoalLike | None


def pack(
    board: BoardLike | None = None,
    *,
    count: int = 20,
    pegs: int | range | tuple[int, int] | str | None = None,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    unique: bool = False,
    max_size: int | tuple[int, int] | str | None = None,
    hints: bool = False,
    symmetric: bool = False,
    curve: Sequence[float] | str | None = None,
    exclude: LevelsLike | None = None,
    **keywords: Unpack[PackKeywords],
) -> Pack:
    """Make levels for a game, easiest first. If `board` is None, each level gets a random board.

    pegs: a number, or a range to spread the levels over: "5..18", (5, 18) or range(5, 19). By default 5..12.
    seed: one seed gives one pack, on every platform and any number of threads.
    difficulty: only "easy", "medium" or "hard" levels. By default about a third are of each.
    unique: each level has one solution, apart from the order of its jumps.
    max_size: the most rows and columns, as "7x7" or (7, 7).
    hints: each level carries its winning positions.
    symmetric: each level's board and start are their own mirror image.
    curve: the shares of easy, medium and hard levels, such as (2, 2, 1).
    exclude: levels whose patterns of pegs are not to be used: a pack, a Path, or a list of puzzles and Paths.
    If it cannot make `count` levels, or a limit or Ctrl-C ends the work, it returns the levels made so far.
    Then the pack's `shortfall` says why, and so does a `PuzzleWarning`.
    """
    team = team_for(keywords, PackKeywords)
    setting, lattice = board_to_fill(board, keywords), keywords.get("lattice")
    size = ANY_SIZE if max_size is None else read_size(max_size, "max_size")
    brief = checked_brief(setting, lattice, difficulty, size)._replace(
        unique=bool(unique), symmetric=bool(symmetric)
    )
    if symmetric and setting and not mirrors_of(setting.board):
        raise PuzzleError("this board is not its own mirror image, so it has no symmetric levels")
    if curve is not None and difficulty is not None:
        raise PuzzleError("a curve sets the share of each difficulty, so it cannot go with a difficulty")
    possible = brief.possible_pegs
    usual = sorted({min(max(n, possible[0]), possible[-1]) for n in USUAL_PEGS})
    span: Sequence[int] = usual if pegs is None else read_span(pegs, "pegs")
    for end in span[0], span[-1]:
        checked_pegs(brief, end, "a level's chance")
    count, seed = whole_number(count, "count", 1, MOST_PUZZLES), checked_seed(seed)
    rounds = Rounds(brief, span, _shares(curve) or brief.curve, seed, bool(hints), team)
    drawn_as = {"lattice": setting.lattice if setting else lattice, "legend": keywords.get("legend")}
    with team, Stopping(at_ctrl_c=True) as stop:
        for _, puzzle in read_levels(() if exclude is None else exclude, drawn_as, team.budget.check):
            if isinstance(puzzle.board, LatticeBoard):
                rounds.taken.add(pattern_of(puzzle.pegs, brief.lattice))
        rounds.run(count)
    made = [PackLevel(*each.design, each.hints, seed, 0) for each in rounds.made]
    if fell_back := {len(each.puzzle.pegs) for each in made if setting and each.puzzle.goal != setting.goal}:
        asked = brief if curve is None else brief._replace(difficulty="easy or medium")
        warn(asked.fallback_warning(_in_words(fell_back)))
    shortfall = _shortfall(rounds, count, stop.limit) if len(made) < count else None
    if shortfall:
        warn(shortfall)
    elif curve is None and (spent := rounds.spent):
        warn(f"found too few {brief.kind}s with {_in_words(spent)} pegs, so other numbers make up the pack")
    return Pack(easiest_first(made), seed, team.budget.stats(stop.limit), shortfall)


class PackLevel(Value, Drawn, Mapping[str, Any]):
    """One puzzle of a pack, with its solution and its rating. It also maps its JSON's keys, for pandas."""

    puzzle: Puzzle
    solution: Jumps  # a solution with the fewest moves
    win_chance: float  # the chance that random play wins
    hints: tuple[int, ...] | None  # if asked for: the winning positions, sorted, with bit i for hole i
    seed: int | None  # the seed of the whole pack, or None if the level is the user's own
    number: int  # the level's place in the pack, from 1
    _own_name: str | None = None  # of a user's own level

    @property
    def name(self) -> str:
        return self._own_name or f"{self.seed}-{self.number}"

    @cached_property
    def greedy_chance(self) -> float:
        """The chance that a player wins who only keeps the pegs together."""
        return greedy_chance(self.puzzle)

    @property
    def par(self) -> int:
        """The fewest moves that solve the puzzle."""
        return len(as_moves(self.solution))

    @cached_property
    def difficulty(self) -> Difficulty:
        """It is "easy" or "hard" if it is so by both chances, and otherwise "medium"."""
        return difficulty_of(self.puzzle, self.win_chance)

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's JSON, with the level's keys added."""
        hex_digits = -(-len(self.puzzle.holes) // 4)
        return self.puzzle.to_dict() | {
            "name": self.name,
            "seed": self.seed,
            "difficulty": self.difficulty,
            "win_chance": self.win_chance,
            "greedy_chance": self.greedy_chance,
            "par": self.par,
            "solution": [jump.to_dict() for jump in self.solution],
            **({} if self.hints is None else {"hints": [f"{pegs:0{hex_digits}x}" for pegs in self.hints]}),
        }

    @cached_property
    def _record(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        return self._record[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._record)

    def __len__(self) -> int:
        return len(self._record)

    def __array__(self, *_: object, **__: object) -> Any:
        """To NumPy, as in shuffling a pack, a level is one thing and not a list of its keys."""
        import numpy as np

        whole = np.empty((), object)
        whole[()] = self
        return whole

    def _picture(self, notation: str | None) -> Drawing:
        return self.puzzle._picture(notation)

    def _panel(self, notation: str | None, answer: Jumps = ()) -> Panel:
        """An answer is listed below the board, and its first jump is drawn."""
        scene = scene_of(self.puzzle.board, notation)
        note = "\n".join(f"{i}. {scene.notation.move(move)}" for i, move in enumerate(as_moves(answer), 1))
        figure = position_figure(scene, self.puzzle, answer[:1])
        caption = f"Level {self.number}, par {self.par}\n{self._own_name or ''}"
        return Panel(caption, scene, figure, note)

    def __repr__(self) -> str:
        return f"<PackLevel {self.number}: {len(self.puzzle.pegs)} pegs, par {self.par}, {self.difficulty}>"


def easiest_first(levels: Iterable[PackLevel]) -> tuple[PackLevel, ...]:
    """The levels in a pack's order, and numbered so."""
    tiers = list(DIFFICULTIES)
    ordered = sorted(levels, key=lambda x: (tiers.index(x.difficulty), -x.win_chance, len(x.puzzle.pegs)))
    return tuple(level._replace(number=number) for number, level in enumerate(ordered, 1))


class Pack(Value, Drawn, Sequence[PackLevel]):
    """Levels, easiest first. Of those that `pack` makes, no two have one pattern of pegs."""

    levels: tuple[PackLevel, ...]
    seed: int | None  # None for the user's own levels
    stats: Stats
    shortfall: str | None  # why there are fewer than were asked for, and what to relax

    @property
    def status(self) -> Status:
        """Never "impossible": giving up proves nothing."""
        return "unknown" if self.shortfall else "solved"

    @overload
    def __getitem__(self, index: int) -> PackLevel: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[PackLevel, ...]: ...
    def __getitem__(self, index: int | slice) -> PackLevel | tuple[PackLevel, ...]:
        return self.levels[index]

    def __len__(self) -> int:
        return len(self.levels)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "status": self.status,
            "seed": self.seed,
            "levels": [level.to_dict() for level in self.levels],
            "shortfall": self.shortfall,
            "stats": self.stats.to_dict(),
        }

    def to_svg(self, *, notation: NotationName | None = None, title: str | None = None) -> str:
        """The sheet of levels, as the text of an SVG file."""
        return self._picture(notation, title).svg()

    def save(
        self, path: str | os.PathLike[str], *, notation: NotationName | None = None, title: str | None = None
    ) -> None:
        """Write two sheets, as .html, .svg or .png: the answers to x.html go in x-answers.html."""
        levels, paths = self._picture(notation, title), sheet_paths(path)
        answers = Sheet(
            f"Answers to {levels.title}", [level._panel(notation, level.solution) for level in self]
        )
        if self.shortfall and (older := [each for each in paths if each.exists()]):
            raise PuzzleError(f"the pack fell short, so it will not replace {quoted(str(older[0]))}")
        save_both(levels, paths[0], answers, paths[1])

    def _picture(self, notation: str | None, title: str | None = None) -> Sheet:
        """A checksum of the levels shows which sheet of answers belongs to which sheet of levels."""
        origin = "" if self.seed is None else f", from seed {self.seed}"
        checksum = zlib.crc32(repr([level.puzzle for level in self]).encode())
        heading = f"{title or counted(len(self), 'level') + origin} (pack {checksum:08x})"
        return Sheet(heading, [level._panel(notation) for level in self], self._rules())

    def _rules(self) -> str:
        puzzles = [level.puzzle for level in self]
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
        return rules + (
            kinds.pop() if len(kinds) == 1 else " Pegs jump along the rows and lines of each board."
        )

    def __str__(self) -> str:
        """What the command line prints: JSON Lines."""
        return "\n".join(json.dumps(level.to_dict()) for level in self.levels)

    def __repr__(self) -> str:
        origin = "" if self.seed is None else f" from seed {self.seed}"
        return f"<Pack {self.status}: {counted(len(self), 'level')}{origin}>"


def sheet_paths(path: str | os.PathLike[str]) -> tuple[Path, Path]:
    """The files for the puzzles and for the answers. Raises `PuzzleError` if either cannot be written."""
    extension_of(path, can_play=False)
    answers = Path(path).with_stem(f"{Path(path).stem}-answers")
    title = re.compile(rb"(<title>|Title\0+)Answers to ")  # in SVG and HTML, or in a PNG
    path_to_write(answers, "a sheet of answers", lambda older: bool(title.search(older.read(1000))))
    return Path(path), answers


def _shares(curve: Any) -> tuple[float, ...] | None:
    if curve is None:
        return None
    with suppress(TypeError, ValueError):
        shares = tuple(map(float, re.split(r"[:,/]", curve) if isinstance(curve, str) else curve))
        if len(shares) == len(DIFFICULTIES) and min(shares) >= 0 and 0 < sum(shares) < 1e15:
            return shares
    raise PuzzleError(
        f"a curve is the shares of easy, medium and hard levels, such as 2:2:1, not {quoted(curve)}"
    )


def _shortfall(rounds: Rounds, count: int, limit: Limit | None) -> str:
    so_far = f"made {len(rounds.made):,} of {count:,} levels"
    if limit == "interrupt":
        return f"{so_far} before the interruption"
    if limit:
        return f"{so_far} before the {limit} limit was reached: raise it, or ask for fewer pegs"
    return f"{so_far}, and {rounds.lacking().complaint(len(rounds.made))}"


def _in_words(pegs: Iterable[int]) -> str:
    return listed(list(map(str, sorted(pegs))))
