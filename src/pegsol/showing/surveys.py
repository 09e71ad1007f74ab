"""A survey as text, as a sheet and as CSV. A map is the board with letters on its starts or finishes."""

import csv
import io
from collections import Counter
from collections.abc import Iterator

from pegsol.model import Hole, Notation, Status, counted
from pegsol.model.line_board import unquoted
from pegsol.model.surveys import COLUMNS, Survey, SurveyProblem
from pegsol.showing.boards import abreast
from pegsol.showing.figures import lettered_figure
from pegsol.showing.scene import scene_of
from pegsol.showing.sheet import Panel, Sheet
from pegsol.showing.tables import aligned
from pegsol.showing.text import EMPTY, Writer, duration, wrapped

START, FINISH, BOTH, UNKNOWN = "S", "F", "B", "?"
_WORDS: dict[Status, str] = {"solved": "solvable", "impossible": "impossible", "unknown": "unknown"}


def _maps(survey: Survey, notation: Notation) -> Iterator[tuple[str, dict[Hole, str]]]:
    """Each map's caption and letters: first the starts, and then the finishes from each start."""
    letters = {"solved": FINISH, "unknown": UNKNOWN}
    finishes = {}  # for each start that is not ruled out, a letter for each finish that is not
    for start in survey.puzzle.holes:
        if ends := {end: letters[each] for end, each in survey.finishes(start).items() if each in letters}:
            finishes[start] = ends
    if starts := {start: START if FINISH in ends.values() else UNKNOWN for start, ends in finishes.items()}:
        yield "Where to start", starts
    for start in dict.fromkeys(problem.vacancy for problem in survey.problems):  # one of each symmetric set
        if start in finishes:
            on_start = {FINISH: BOTH, UNKNOWN: START + UNKNOWN}.get(finishes[start].get(start, ""), START)
            yield f"From {notation.hole(start)}", finishes[start] | {start: on_start}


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
    parts = [f"{counts[each]} {word}" for each, word in _WORDS.items() if counts[each] or each == "solved"]
    return f"{counted(len(survey.problems), 'problem')}: {', '.join(parts)}"


def _moves(problem: SurveyProblem) -> str:
    if problem.lower_bound is None:
        return UNKNOWN if problem.jumps else ""
    return str(problem.moves or f"{problem.lower_bound} to {problem.best_moves}")


def survey_text(survey: Survey, out: Writer | None = None) -> str:
    out = out or Writer(survey.puzzle.board)

    def drawing(letters: dict[Hole, str]) -> list[str]:
        return out.draw(lambda hole: letters.get(hole, EMPTY))

    heading = out.heading(f"Board: {counted(len(survey.puzzle.holes), 'hole')}, {out.board_kind}")
    maps = [[caption, *drawing(letters)] for caption, letters in _maps(survey, out.notation)]
    pictures = [*wrapped(_key(survey)), *abreast(maps)] if maps else drawing({})
    lines = [*survey.puzzle.notes, heading, *pictures, ""]
    if survey.problems:
        name = out.notation.hole
        table = [["vacancy", "finish", "status", "fewest moves"]]
        table += [[name(p.vacancy), name(p.goal), _WORDS[p.status], _moves(p)] for p in survey.problems]
        if not any(problem.lower_bound for problem in survey.problems):
            table = [row[:-1] for row in table]
        lines += aligned(out, table, has_totals=False)
        lines.append("Turns and mirror images are left out. No other pair can be solved.")
    if survey.status == "unknown":
        return "\n".join([*lines, f"{_summary(survey)}.", out.unknown(survey.stats)])
    verdict = f"{_summary(survey)}. Found in {duration(survey.stats.seconds)}."
    return "\n".join([*lines, out.verdict(survey.status, verdict)])


def survey_sheet(survey: Survey, notation: str | None = None) -> Sheet:
    scene = scene_of(survey.puzzle.board, notation)
    maps = _maps(survey, scene.notation)
    panels = [Panel(text, scene, lettered_figure(scene, letters, (FINISH, BOTH))) for text, letters in maps]
    if not panels:
        return Sheet("No vacancy can leave one peg", [Panel("", scene, lettered_figure(scene, {}, ()))])
    return Sheet(_summary(survey), panels, _key(survey))


def survey_csv(survey: Survey, notation: Notation) -> str:
    """A number that is unknown, or was not asked for, is left empty."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(COLUMNS)
    for problem in survey.problems:
        holes = (_as_text(unquoted(notation.hole(hole))) for hole in (problem.vacancy, problem.goal))
        writer.writerow([*holes, *(problem[column] for column in COLUMNS[2:])])
    return text.getvalue().removesuffix("\n")


def _as_text(label: str) -> str:
    """A spreadsheet would run a label that starts like a formula. An apostrophe before it prevents that."""
    return f"'{label}" if label.lstrip().startswith(("=", "+", "-", "@")) else label
