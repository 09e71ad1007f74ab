"""A survey as a table, as CSV, and drawn on its board."""

import csv
import io
from collections import Counter
from collections.abc import Iterator

from pegsol.model.holes import Hole
from pegsol.model.notation import Notation
from pegsol.model.results import Status
from pegsol.model.surveys import COLUMNS, Survey, SurveyProblem
from pegsol.showing.boards import EMPTY, abreast, draw
from pegsol.showing.figures import marked_figure
from pegsol.showing.scene import scene
from pegsol.showing.sheet import Panel, Sheet
from pegsol.showing.tables import aligned
from pegsol.showing.text import Writer, counted, duration, kind_of, wrapped

START, FINISH, BOTH, UNKNOWN = "S", "F", "B", "?"
_WORDS: dict[Status, str] = {"solved": "solvable", "impossible": "impossible", "unknown": "unknown"}

Map = tuple[str, dict[Hole, str]]  # a caption, and a letter for some holes


def _maps(survey: Survey, notation: Notation) -> Iterator[Map]:
    """Where to start, and then where to end from each such start, once up to symmetry."""
    finishes = {hole: survey.finishes(hole) for hole in survey.puzzle.holes}
    hopes = {hole: set(ends.values()) - {"impossible"} for hole, ends in finishes.items()}
    if any(hopes.values()):
        starts = {hole: START if "solved" in hope else UNKNOWN for hole, hope in hopes.items() if hope}
        yield "Where to start", starts
    for start in filter(hopes.get, dict.fromkeys(problem.vacancy for problem in survey.problems)):
        letters = {"solved": FINISH, "unknown": UNKNOWN}
        marks = {hole: letters[status] for hole, status in finishes[start].items() if status in letters}
        own = {FINISH: BOTH, UNKNOWN: START + UNKNOWN}.get(marks.get(start, ""), START)
        yield f"From {notation.hole(start)}", marks | {start: own}


def _key(survey: Survey) -> str:
    key = (
        f"Fill the board, and empty a hole marked {START}. The last peg can end in those marked {FINISH}, "
        f"and {BOTH} is both."
    )
    if any(problem.status == "unknown" for problem in survey.problems):
        key += f" {UNKNOWN} is not decided."
    if len(survey.puzzle.symmetries("board")) > 1:
        key += " For another start, turn or mirror a picture."
    return key


def _summary(survey: Survey) -> str:
    if not survey.problems:
        return "No vacancy can leave one peg: the position class rules out every finish"
    counts = Counter(problem.status for problem in survey.problems)
    parts = (
        f"{counts[status]} {word}" for status, word in _WORDS.items() if counts[status] or status == "solved"
    )
    return f"{counted(len(survey.problems), 'problem')}: {', '.join(parts)}"


def _moves(problem: SurveyProblem) -> str:
    if problem.lower_bound is None:
        return UNKNOWN * bool(problem.jumps)
    return str(problem.moves or f"{problem.lower_bound} to {problem.best_moves}")


def survey_text(survey: Survey, out: Writer | None = None) -> str:
    out = out or Writer(survey.puzzle.board)
    name, board = out.notation.hole, survey.puzzle.board

    def drawing(marks: dict[Hole, str]) -> list[str]:
        return draw(out.notation, lambda hole: marks.get(hole, EMPTY))

    lines = [
        *survey.puzzle.notes,
        out.heading(f"Board: {counted(len(board.holes), 'hole')}, {kind_of(board)}"),
    ]
    drawings = [[caption, *drawing(marks)] for caption, marks in _maps(survey, out.notation)]
    lines += [*wrapped(_key(survey)), *abreast(drawings)] if drawings else drawing({})
    rows = [
        [name(each.vacancy), name(each.goal), _WORDS[each.status], _moves(each)] for each in survey.problems
    ]
    columns = 3 + any(each.lower_bound for each in survey.problems)
    lines.append("")
    if rows:
        table = [row[:columns] for row in [["vacancy", "finish", "status", "fewest moves"], *rows]]
        lines += aligned(out, table, has_totals=False)
        lines.append("Turns and mirror images are left out. No other pair can be solved.")
    if survey.status == "unknown":
        return "\n".join([*lines, f"{_summary(survey)}.", out.unknown(survey.stats)])
    verdict = f"{_summary(survey)}. Found in {duration(survey.stats.seconds)}."
    return "\n".join([*lines, out.verdict(survey.status, verdict)])


def survey_sheet(survey: Survey, notation: str | None = None) -> Sheet:
    view = scene(survey.puzzle.board, notation)
    maps = _maps(survey, view.notation)
    panels = [Panel(caption, view, marked_figure(view, marks, (FINISH, BOTH))) for caption, marks in maps]
    if not panels:
        return Sheet("No vacancy can leave one peg", [Panel("", view, marked_figure(view, {}, ()))])
    return Sheet(_summary(survey), panels, _key(survey))


def survey_csv(survey: Survey, notation: Notation) -> str:
    """What is unknown, or was not asked for, is left empty."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(COLUMNS)
    name = notation.board.key if notation.kind == "labels" else notation.hole
    for problem in survey.problems:
        holes = (_as_text(name(hole)) for hole in (problem.vacancy, problem.goal))
        writer.writerow([*holes, *(problem[column] for column in COLUMNS[2:])])
    return text.getvalue().removesuffix("\n")


def _as_text(label: str) -> str:
    """A spreadsheet would run a label that starts like a formula."""
    return "'" * label.lstrip().startswith(("=", "+", "-", "@")) + label
