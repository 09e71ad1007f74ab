"""Puzzles, solutions, hints, reviews and proofs as SVG."""

from collections.abc import Sequence
from textwrap import wrap

from pegsol.model import Hints, Jump, Puzzle, Result, Review, counted, replay
from pegsol.model.proofs import Proof
from pegsol.showing.captions import exhibits, goal_in_words, headline
from pegsol.showing.figures import exhibit_figure, position_figure
from pegsol.showing.scene import Scene, close_up, scene_of
from pegsol.showing.sheet import Panel, Sheet
from pegsol.showing.steps import Stage, stages

_TITLES = {"solved": "This can be won", "impossible": "This is lost", "unknown": "Not decided"}
_ABOUT_BLOCKS = (
    "Each board shows the pegs before its step, and a dashed ring marks the goal. The hollow peg jumps along "
    "the arrow, and each peg that it passes is taken off. To clear an orange block, follow the small "
    "pictures beside it in order. They borrow the holes in green squares, the catalyst, and put them back."
)

Subject = Puzzle | Result | Hints | Review | Proof


def svg_of(subject: Subject, notation: str | None = None) -> str:
    return sheet_of(subject, notation).svg()


def sheet_of(subject: Subject, notation: str | None) -> Sheet:
    scene = scene_of((subject if isinstance(subject, Puzzle) else subject.puzzle).board, notation)
    match subject:
        case Puzzle():
            panel = _panel(counted(len(subject.pegs), "peg"), scene, subject)
            return Sheet(goal_in_words(subject, scene.notation), [panel])
        case (Proof() as proof) | Result(proof=Proof() as proof):
            return Sheet("Impossible", _proof(scene, proof), proof._explain(scene.notation), True)
        case Result():
            panels = [_stage(scene, stage) for stage in stages(subject, scene.notation)]
            panels.append(_panel("Finish" if subject.jumps else "Start", scene, subject.final))
            about = f"{goal_in_words(subject.puzzle, scene.notation)}. {_ABOUT_BLOCKS}"
            return Sheet(headline(subject), panels, about if any(panel.details for panel in panels) else "")
    panels = _hints(scene, subject) if isinstance(subject, Hints) else _review(scene, subject)
    return Sheet(_TITLES[subject.status], panels)


def _stage(scene: Scene, stage: Stage) -> Panel:
    """A move has its arrows. A block is shaded, and its moves are drawn small beside the board."""
    step = stage.step
    caption = "\n".join(wrap(stage.title, max(27, int(3.2 * scene.width))))
    caption += f"\n{stage.likeness.capitalize()}"
    if not step.clears:
        return Panel(caption, scene, position_figure(scene, stage.before, step.jumps))
    near = close_up(scene, [*step.clears, *step.catalyst])
    details = [
        Panel(
            f"({part}) {scene.notation.move(move)}",
            near,
            position_figure(near, puzzle, move, step),
        )
        for part, (puzzle, move) in enumerate(stage.moves(), 1)
    ]
    return Panel(caption, scene, position_figure(scene, stage.before, step=step), details=details)


def _panel(caption: str, scene: Scene, puzzle: Puzzle, jumps: Sequence[Jump] = ()) -> Panel:
    return Panel(caption, scene, position_figure(scene, puzzle, jumps))


def _hints(scene: Scene, hints: Hints) -> list[Panel]:
    """A panel for each verdict, with an arrow for each jump that has that verdict."""
    panels = []
    for verdict, caption in (("wins", "These win"), ("unknown", "Undecided"), ("loses", "These lose")):
        if jumps := [jump for jump, each in hints.verdicts.items() if each == verdict]:
            panels.append(_panel(caption, scene, hints.puzzle, jumps))
    return panels or [_panel("No jump is left", scene, hints.puzzle)]


def _review(scene: Scene, review: Review) -> list[Panel]:
    """The position after the game. Then, from a position that can be won, the mistake and a winning jump."""
    played = review.jumps
    panels = [_panel(f"After {counted(len(played), 'jump')}", scene, replay(review.puzzle, played))]
    if review.continuation:
        winning_jump = review.continuation[:1]
        winnable = replay(review.puzzle, played[: len(played) - (review.take_back or 0)])
        if review.mistake:
            caption = f"Jump {review.lost_after} lost: {scene.notation.move([review.mistake])}"
            panels.append(_panel(caption, scene, winnable, [review.mistake]))
        panels.append(_panel(f"{scene.notation.move(winning_jump)} wins", scene, winnable, winning_jump))
    return panels


def exhibit_svgs(proof: Proof) -> list[tuple[str, str]]:
    """Each picture of a proof by itself, with its caption."""
    panels = _proof(scene_of(proof.puzzle.board), proof)[1:]
    return [(Sheet("", [panel], is_proof=True).svg(), panel.caption) for panel in panels]


def _proof(scene: Scene, proof: Proof) -> list[Panel]:
    panels = [_panel(goal_in_words(proof.puzzle, scene.notation), scene, proof.puzzle)]
    for exhibit in exhibits(proof):
        panels.append(Panel("\n".join(exhibit.captions), scene, exhibit_figure(scene, exhibit)))
    return panels
