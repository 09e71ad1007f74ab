"""A peg solitaire solver that proves its answers. The names in `__all__` are its whole interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from pegsol import api as _api  # imported now, so that the first question does not pay for that
from pegsol.model import VERSION as _VERSION

if TYPE_CHECKING:
    from pegsol.api import *
    from pegsol.model import *
    from pegsol.model.counts import *
    from pegsol.model.packs import *
    from pegsol.model.proofs import *
    from pegsol.model.steps import *
    from pegsol.model.surveys import *
    from pegsol.questions.tablebase import Tablebase
    from pegsol.reading.load import load
else:
    _HOMES = "api model model.proofs model.counts model.packs model.steps model.surveys questions.tablebase"

    def __getattr__(name: str) -> object:
        """Finds a public name when it is first used. So start-up never imports the later homes."""
        for home in _HOMES.split():
            if name in __all__ and hasattr(module := import_module(f"pegsol.{home}"), name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'pegsol' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = _VERSION
__all__ = [
    "Advice",
    "AmbiguousPuzzle",
    "Census",
    "Count",
    "Explanation",
    "FewestMoves",
    "FewestPegs",
    "Generated",
    "Hints",
    "IllegalJump",
    "Jump",
    "LimitReached",
    "MostPegs",
    "Pack",
    "PackLevel",
    "Progress",
    "Proof",
    "Puzzle",
    "PuzzleError",
    "PuzzleWarning",
    "Result",
    "Review",
    "Stats",
    "Step",
    "Survey",
    "SurveyProblem",
    "Tablebase",
    "Verification",
    "advise",
    "census",
    "check",
    "count",
    "explain",
    "fewest_moves",
    "fewest_pegs",
    "from_graph",
    "from_lines",
    "generate",
    "generate_many",
    "hints",
    "load",
    "most_pegs",
    "open_tablebase",
    "pack",
    "rate",
    "save_hints",
    "solutions",
    "solve",
    "survey",
    "tablebase",
    "verify",
]
