"""A peg solitaire solver that proves its answers, on any board of up to 128 holes.

>>> import pegsol
>>> result = pegsol.solve("english")
>>> result.status, str(result.jumps[0])
('solved', 'd2-d4')
>>> pegsol.solve(["oo.#", ".oo.", "#o.."], goal="a1").status
'impossible'

A board is a name, a shape, a file, a screenshot, or rows with o for a peg, . for an empty hole and # for no
hole. `help(pegsol.load)` explains how to give a puzzle, and `help(pegsol.solve)` the limits.

To play:         solve, explain, hints, check, advise, fewest_pegs
To make levels:  pack, rate, generate, save_hints
To study:        count, census, fewest_moves, most_pegs, solutions, survey, tablebase, verify

An answer's `status` is "solved" (and replayed), "impossible" (and proved) or "unknown" (a limit ended the
work). `print(answer)` puts it in words, and `answer.to_dict()` gives it as JSON values.
The names in `__all__` are the whole interface. The modules are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pegsol.model import VERSION as _VERSION
from pegsol.questions.solve import Result as Result, solve as solve

__version__ = _VERSION

# The other names are imported when first used, to keep start-up short. A test holds the two lists equal.
if TYPE_CHECKING:
    from pegsol.model import (
        Board as Board,
        Goal as Goal,
        IllegalJump as IllegalJump,
        Jump as Jump,
        LimitReached as LimitReached,
        Progress as Progress,
        Puzzle as Puzzle,
        PuzzleError as PuzzleError,
        PuzzleWarning as PuzzleWarning,
        Stats as Stats,
    )
    from pegsol.model.proofs import Proof as Proof
    from pegsol.model.steps import Step as Step
    from pegsol.questions.advise import Advice as Advice, Options as Options, advise as advise
    from pegsol.questions.census import (
        Census as Census,
        CensusLevel as CensusLevel,
        Tally as Tally,
        census as census,
    )
    from pegsol.questions.check import Review as Review, check as check
    from pegsol.questions.common import Answer as Answer
    from pegsol.questions.count import Count as Count, count as count
    from pegsol.questions.explain import Explanation as Explanation, explain as explain
    from pegsol.questions.fewest_moves import FewestMoves as FewestMoves, fewest_moves as fewest_moves
    from pegsol.questions.fewest_pegs import FewestPegs as FewestPegs, fewest_pegs as fewest_pegs
    from pegsol.questions.generate import (
        Generated as Generated,
        generate as generate,
        generate_many as generate_many,
    )
    from pegsol.questions.hints import Hints as Hints, hints as hints
    from pegsol.questions.most_pegs import MostPegs as MostPegs, most_pegs as most_pegs
    from pegsol.questions.pack import Pack as Pack, PackLevel as PackLevel, pack as pack
    from pegsol.questions.rate import rate as rate
    from pegsol.questions.save_hints import save_hints as save_hints
    from pegsol.questions.solutions import solutions as solutions
    from pegsol.questions.survey import Survey as Survey, SurveyProblem as SurveyProblem, survey as survey
    from pegsol.questions.tablebase import (
        Tablebase as Tablebase,
        open_tablebase as open_tablebase,
        tablebase as tablebase,
    )
    from pegsol.questions.verify import Verification as Verification, verify as verify
    from pegsol.reading.ambiguity import AmbiguousPuzzle as AmbiguousPuzzle
    from pegsol.reading.load import from_graph as from_graph, from_lines as from_lines, load as load
else:
    _NAMES = {
        "model": "Board Goal IllegalJump Jump LimitReached Progress Puzzle PuzzleError PuzzleWarning Stats",
        "model.proofs": "Proof",
        "model.steps": "Step",
        "questions.advise": "Advice Options advise",
        "questions.census": "Census CensusLevel Tally census",
        "questions.check": "Review check",
        "questions.common": "Answer",
        "questions.count": "Count count",
        "questions.explain": "Explanation explain",
        "questions.fewest_moves": "FewestMoves fewest_moves",
        "questions.fewest_pegs": "FewestPegs fewest_pegs",
        "questions.generate": "Generated generate generate_many",
        "questions.hints": "Hints hints",
        "questions.most_pegs": "MostPegs most_pegs",
        "questions.pack": "Pack PackLevel pack",
        "questions.rate": "rate",
        "questions.save_hints": "save_hints",
        "questions.solutions": "solutions",
        "questions.survey": "Survey SurveyProblem survey",
        "questions.tablebase": "Tablebase open_tablebase tablebase",
        "questions.verify": "Verification verify",
        "reading.ambiguity": "AmbiguousPuzzle",
        "reading.load": "from_graph from_lines load",
    }
    _HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(["Result", "solve", *_HOMES])

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pegsol' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"pegsol.{_HOMES[name]}"), name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
