"""Puzzles and jumps as the JSON that board.js draws, and as one HTML file that plays or prints them."""

import json
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from pegsol.model import Board, Jump, Notation, Puzzle
from pegsol.model.steps import Step
from pegsol.showing.figures import scene_of
from pegsol.showing.pictures import Playback, goal_in_words, sheet_of, stages

STATIC = Path(__file__).parent.parent / "web" / "static"


def describe_jump(board: Board, jump: Jump) -> dict[str, str]:
    return dict(zip(("from", "over", "to"), map(board.key, jump[:3]), strict=True), direction=jump.direction)


def describe_steps(
    puzzle: Puzzle, steps: Sequence[Step], notation: str | None = None
) -> list[dict[str, Any]]:
    """A `Step` for each step, as types.d.ts defines it."""
    board = puzzle.board
    names = Notation(board, notation)
    return [
        {
            "title": stage.title,
            "likeness": stage.likeness,
            "clears": list(map(board.key, stage.step.clears)),
            "catalyst": list(map(board.key, stage.step.catalyst)),
            "moves": [
                {"title": names.move(move), "jumps": [describe_jump(board, jump) for jump in move]}
                for _, move in stage.moves()
            ],
        }
        for stage in stages(puzzle, steps, names)
    ]


def describe(puzzle: Puzzle, notation: str | None = None) -> dict[str, Any]:
    """A `View`, as types.d.ts defines it. Holes go by their keys, such as d4, and users see their `names`."""
    board = puzzle.board
    scene = scene_of(board, notation)
    return {
        "holes": {board.key(hole): at for hole, at in scene.places.items()},
        "names": {board.key(hole): scene.notation.hole(hole) for hole in scene.places},
        "numbered": scene.is_numbered,
        "labels": scene.labels,
        "links": scene.links,
        "bent": scene.is_bent,
        "keep": None if puzzle.keep is None else board.key(puzzle.keep),
        "size": [scene.width, scene.height],
        "pegs": sorted(map(board.key, puzzle.pegs)),
        "goal": sorted(map(board.key, puzzle.goal.holes)),
        "task": goal_in_words(puzzle, scene.notation),
    }


def html_of(playback: Playback) -> str:
    """Fills each @name@ in solution.html. Two of the play page's modules are joined into its script."""
    steps = describe_steps(playback.puzzle, playback.steps, playback.notation)
    view = describe(playback.puzzle, playback.notation)
    modules = "".join((STATIC / name).read_text("utf-8") for name in ("board.js", "player.js"))
    parts = {
        "title": escape(playback.title or view["task"]),
        "style": (STATIC / "board.css").read_text("utf-8"),
        "sheet": sheet_of(playback).strips(),
        "sheet_class": "" if playback.proof else "printed",  # a proof is shown on the screen too
        "data": json.dumps({"view": view, "steps": steps}).replace("<", "\\u003c"),  # no label ends <script>
        "script": re.sub(r"(?m)^import .*\n|^export ", "", modules),
    }
    return re.sub(r"@(\w+)@", lambda name: parts[name[1]], (STATIC / "solution.html").read_text("utf-8"))
