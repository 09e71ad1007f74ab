"""A solution as one HTML file that plays it, with nothing to fetch."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from pegsol.model.holes import hole_name
from pegsol.model.jump import Jump
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Result
from pegsol.showing.scene import scene
from pegsol.showing.svg import goal_in_words, headline, proof_svg

STATIC = Path(__file__).parent.parent / "web" / "static"


def describe_jump(jump: Jump) -> dict[str, str]:
    return dict(zip(("from", "over", "to"), map(hole_name, jump[:3]), strict=True), direction=jump.direction)


def describe(puzzle: Puzzle) -> dict[str, Any]:
    """What board.js needs to draw a puzzle."""
    view = scene(puzzle.board)
    return {
        "holes": {hole_name(hole): at for hole, at in view.places.items()},
        "labels": view.labels,
        "size": [view.width, view.height],
        "pegs": sorted(map(hole_name, puzzle.pegs)),
        "goal": sorted(map(hole_name, puzzle.goal_rule.holes)),
        "task": goal_in_words(puzzle),
    }


def result_html(result: Result) -> str:
    data = {"view": describe(result.puzzle), "jumps": list(map(describe_jump, result.jumps))}
    # The play page's modules become one script.
    modules = "".join((STATIC / name).read_text("utf-8") for name in ("board.js", "player.js"))
    parts = {
        "title": escape(headline(result)),
        "style": (STATIC / "style.css").read_text("utf-8"),
        "proof": proof_svg(result.proof) if result.proof else "",
        "data": json.dumps(data).replace("<", "\\u003c"),
        "script": re.sub(r"(?m)^import .*\n|^export ", "", modules),
    }
    return re.sub(r"@(\w+)@", lambda name: parts[name[1]], (STATIC / "solution.html").read_text("utf-8"))
