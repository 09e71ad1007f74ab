"""Puzzles and jumps as the JSON that board.js draws, and as one HTML file that plays or prints them."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from pegsol.model import Board, Jump, Notation, Puzzle, Result
from pegsol.showing.captions import goal_in_words, headline
from pegsol.showing.scene import scene_of
from pegsol.showing.steps import stages
from pegsol.showing.svg import sheet_of

STATIC = Path(__file__).parent.parent / "web" / "static"


def describe_jump(board: Board, jump: Jump) -> dict[str, str]:
    return dict(zip(("from", "over", "to"), map(board.key, jump[:3]), strict=True), direction=jump.direction)


def describe_steps(result: Result, notation: str | None = None) -> list[dict[str, Any]]:
    """A `Step` for each step, as types.d.ts defines it."""
    board = result.puzzle.board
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
        for stage in stages(result, names)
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


def html_of(subject: Puzzle | Result, notation: str | None) -> str:
    """Fills each @name@ in solution.html. Two of the play page's modules are joined into its script."""
    result = subject if isinstance(subject, Result) else None
    puzzle = subject.puzzle if isinstance(subject, Result) else subject
    steps = describe_steps(result, notation) if result is not None else []
    view = describe(puzzle, notation)
    modules = "".join((STATIC / name).read_text("utf-8") for name in ("board.js", "player.js"))
    parts = {
        "title": escape(headline(result) if result is not None else view["task"]),
        "style": (STATIC / "board.css").read_text("utf-8"),
        "sheet": sheet_of(subject, notation).strips(),
        "sheet_class": ""
        if result is not None and result.proof
        else "printed",  # a proof is shown on the screen too
        "data": json.dumps({"view": view, "steps": steps}).replace("<", "\\u003c"),  # no label ends <script>
        "script": re.sub(r"(?m)^import .*\n|^export ", "", modules),
    }
    return re.sub(r"@(\w+)@", lambda name: parts[name[1]], (STATIC / "solution.html").read_text("utf-8"))
