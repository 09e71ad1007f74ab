"""The best finish there is."""

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.model.errors import LimitReached
from pegsol.model.jump import Path
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import FewestPegs
from pegsol.questions.courses import course_of, layout_of
from pegsol.questions.scouting import THOROUGH_FROM, sorties
from pegsol.questions.solve import replayed
from pegsol.questions.solver import Solver


def fewest_pegs(puzzle: Puzzle, budget: Budget) -> FewestPegs:
    """Narrow beams find a good finish. Then we ask for one peg fewer, until that is impossible."""
    puzzle = Puzzle(puzzle.board, puzzle.pegs, None, puzzle.notes, puzzle.pddl_names)
    layout, to_one_peg = layout_of(puzzle.board), course_of(puzzle)
    least = 1 if to_one_peg else 2

    def course_to(pegs: int) -> Course:
        return (
            to_one_peg if to_one_peg and pegs == 1 else Course(layout, [layout.encode(puzzle.pegs)], (), pegs)
        )

    best: Path = ()
    limit = None
    try:
        for sortie in sorties(course_to(least), budget):
            best = max(best, sortie.path, key=len)
            if sortie.won or 2 * sortie.width >= THOROUGH_FROM:
                break
        while (fewer := len(puzzle.pegs) - len(best) - 1) >= least:
            course = course_to(fewer)
            if (better := Solver(course, budget).decide(course)) is None:
                break
            best = better
    except LimitReached as error:
        limit = error.limit
    replayed(puzzle, best)
    return FewestPegs("unknown" if limit else "solved", puzzle, budget.stats(limit), best)
