"""Puzzles, solutions and proofs as SVG."""

from collections.abc import Iterator, Sequence

from pegsol.model.jump import Jump
from pegsol.model.notation import Notation
from pegsol.model.proofs import Proof
from pegsol.model.puzzle import Puzzle, replay
from pegsol.model.results import Hints, Result, Review
from pegsol.showing.figures import exhibit_figure, position_figure
from pegsol.showing.proofs import exhibits
from pegsol.showing.scene import Scene, scene
from pegsol.showing.sheet import Panel, Sheet
from pegsol.showing.text import counted

_PROSPECT = {"solved": "This can be won", "impossible": "This is lost", "unknown": "Not decided"}


def goal_in_words(puzzle: Puzzle, notation: Notation) -> str:
    return (
        f"Leave {puzzle.goal_rule.in_words(puzzle.board, notation.hole) or 'the ringed pegs'}".removesuffix(
            ", anywhere"
        )
        + ", and keep the red one" * (puzzle.keep is not None)
    )


def headline(result: Result) -> str:
    if result.status == "impossible":
        return "Impossible"
    play = f"{counted(len(result.jumps), 'jump')} in {counted(result.moves, 'move')}"
    if result.final.is_solved:
        return f"Solved: {play}"
    return (
        f"{counted(len(result.final.pegs), 'peg')} left after {play}"
        if result.jumps
        else "No solution was found"
    )


def steps(result: Result, notation: Notation) -> Iterator[tuple[str, Puzzle, Jump | None]]:
    """Each position, with a caption and the jump that is made from it."""
    puzzle = result.puzzle
    for number, jump in enumerate(result.jumps, 1):
        yield f"{number}. {notation.hole(jump.source)} {jump.direction}", puzzle, jump
        puzzle = puzzle.apply(jump)
    yield "Finish" if result.jumps else "Start", puzzle, None


def _panel(caption: str, view: Scene, puzzle: Puzzle, jumps: Sequence[Jump] = ()) -> Panel:
    return Panel(caption, view, position_figure(view, puzzle, jumps))


def puzzle_svg(puzzle: Puzzle, notation: str | None = None) -> str:
    view = scene(puzzle.board, notation)
    return Sheet(
        goal_in_words(puzzle, view.notation), [_panel(counted(len(puzzle.pegs), "peg"), view, puzzle)]
    ).svg()


def result_svg(result: Result, notation: str | None = None) -> str:
    if result.proof:
        return proof_svg(result.proof, notation)
    view = scene(result.puzzle.board, notation)
    shown = steps(result, view.notation)
    panels = [_panel(caption, view, puzzle, [jump] if jump else []) for caption, puzzle, jump in shown]
    return Sheet(headline(result), panels).svg()


def hints_svg(hints: Hints) -> str:
    """A panel for each verdict, with its jumps."""
    view, panels = scene(hints.puzzle.board), []
    for verdict, caption in (("wins", "These win"), ("unknown", "Undecided"), ("loses", "These lose")):
        if jumps := [jump for jump, each in hints.verdicts.items() if each == verdict]:
            panels.append(_panel(caption, view, hints.puzzle, jumps))
    return Sheet(_PROSPECT[hints.status], panels or [_panel("No jump is left", view, hints.puzzle)]).svg()


def review_svg(review: Review) -> str:
    view, played = scene(review.puzzle.board), review.jumps
    panels = [_panel(f"After {counted(len(played), 'jump')}", view, replay(review.puzzle, played))]
    if review.continuation:
        back = replay(review.puzzle, played[: len(played) - (review.take_back or 0)])
        if review.mistake:
            caption = f"Jump {review.lost_after} lost: {view.notation.move([review.mistake])}"
            panels.append(_panel(caption, view, back, [review.mistake]))
        way_on = review.continuation[:1]
        panels.append(_panel(f"{view.notation.move(way_on)} wins", view, back, way_on))
    return Sheet(_PROSPECT[review.status], panels).svg()


def proof_svg(proof: Proof, notation: str | None = None) -> str:
    puzzle, view = proof.puzzle, scene(proof.puzzle.board, notation)
    panels = [_panel(goal_in_words(puzzle, view.notation), view, puzzle)]
    panels += [
        Panel("\n".join(each.captions), view, exhibit_figure(view, puzzle, each)) for each in exhibits(proof)
    ]
    return Sheet("Impossible", panels, proof.explain(view.notation), is_proof=True).svg()
