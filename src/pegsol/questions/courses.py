"""Puts a puzzle into the core's terms."""

from collections.abc import Collection
from functools import lru_cache

from pegsol._core.course import Course
from pegsol._core.images import Images
from pegsol._core.layout import Layout
from pegsol.model.board import Board
from pegsol.model.puzzle import Puzzle
from pegsol.model.symmetry import symmetries


@lru_cache(maxsize=64)
def layout_of(board: Board) -> Layout:
    return Layout(board)


def course_of(puzzle: Puzzle) -> Course | None:
    """From the start to the goals that its position class and its number of pegs allow, if any do."""
    layout = layout_of(puzzle.board)
    start = layout.encode(puzzle.pegs)
    if puzzle.goal is None:
        goals = layout.finishes(start)
        return Course(layout, [start], goals, 1) if goals else None
    goal = layout.encode(puzzle.goal)
    if layout.class_of(goal) != layout.class_of(start) or len(puzzle.goal) > len(puzzle.pegs):
        return None
    return Course(layout, [start], [goal], len(puzzle.goal))


def images_keeping(layout: Layout, *ends: Collection[int]) -> Images:
    """The board's symmetries that map each set of positions onto itself."""
    every = _images(layout, None)
    kept = range(len(every.symmetries))
    images = [(positions, every.of(position)) for positions in ends for position in positions]
    return _images(layout, tuple(g for g in kept if all(image[g] in among for among, image in images)))


@lru_cache(maxsize=64)
def _images(layout: Layout, chosen: tuple[int, ...] | None) -> Images:
    every = symmetries(layout.board)
    return Images(layout, every if chosen is None else [every[g] for g in chosen])
