"""The picture of a puzzle, a game or a proof: what it shows in any format, and its sheet."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from pegsol.model import Jump, Jumps, Notation, Position, Puzzle, as_moves, counted, replay
from pegsol.model.proofs import Proof, RangeProof
from pegsol.model.steps import Step
from pegsol.showing.figures import Exhibit, Scene, close_up, exhibit_figure, position_figure, scene_of
from pegsol.showing.sheet import Panel, Sheet
from pegsol.showing.text import parity

STATUS_TITLES = {"solved": "This can be won", "impossible": "This is lost", "unknown": "Not decided"}
_ABOUT_BLOCKS = (
    "Each board shows the pegs before its step. The hollow peg jumps along the arrow, and each peg that it "
    "passes is taken off. To clear an orange block, follow the small pictures beside it in order. They "
    "borrow the holes in green squares, the catalyst, and put them back."
)


class ShownStep(NamedTuple):
    """A step, as it is shown."""

    number: int
    step: Step
    before: Puzzle
    title: str  # "6. c6-c4", or "2. Clear the L"
    likeness: str  # "the same again, mirrored", or nothing

    def moves(self) -> Iterator[tuple[Puzzle, Jumps]]:
        """Each move of the step, with the puzzle before it."""
        puzzle = self.before
        for move in map(tuple, as_moves(self.step.jumps)):
            yield puzzle, move
            puzzle = replay(puzzle, move)


def stages(puzzle: Puzzle, steps: Iterable[Step], notation: Notation) -> Iterator[ShownStep]:
    """The text and every picture take the steps' numbers and words from here."""
    for number, step in enumerate(steps, 1):
        task = f"Clear the {step.kind}" if step.clears else notation.move(step.jumps)
        likeness = f"the same again, {step.repeats}" if step.repeats else ""
        yield ShownStep(number, step, puzzle, f"{number}. {task}", likeness)
        puzzle = replay(puzzle, step.jumps)


class Playback(NamedTuple):
    """A puzzle with the steps of a game, or with a proof, or by itself."""

    puzzle: Puzzle
    notation: str | None
    title: str = ""  # a puzzle by itself has none, and is shown under its goal
    steps: Sequence[Step] = ()
    proof: Proof | None = None

    @property
    def final(self) -> Puzzle:
        return replay(self.puzzle, [jump for step in self.steps for jump in step.jumps])


def goal_in_words(puzzle: Puzzle, notation: Notation) -> str:
    goal = puzzle.goal.in_words(puzzle.board, notation.hole) or "the ringed pegs"
    task = f"Leave {goal.removesuffix(', anywhere')}"
    return task if puzzle.keep is None else f"{task}, and keep the red one"


def sheet_of(playback: Playback) -> Sheet:
    puzzle, notation, title, steps, proof = playback
    scene = scene_of(puzzle.board, notation)
    task = goal_in_words(puzzle, scene.notation)
    if not title:
        return Sheet(task, [panel(counted(len(puzzle.pegs), "peg"), scene, puzzle)])
    if proof:
        panels = [panel(task, scene, puzzle), *exhibit_panels(scene, proof)]
        return Sheet(title, panels, proof._explain(scene.notation), is_proof=True)
    panels = [_stage(scene, stage) for stage in stages(puzzle, steps, scene.notation)]
    panels.append(panel("Finish" if steps else "Start", scene, playback.final))
    ring = " A ring marks the goal." if puzzle.goal.holes else ""
    return Sheet(
        title, panels, f"{task}.{ring} {_ABOUT_BLOCKS}" if any(step.clears for step in steps) else ""
    )


def panel(caption: str, scene: Scene, puzzle: Puzzle, jumps: Sequence[Jump] = ()) -> Panel:
    return Panel(caption, scene, position_figure(scene, puzzle, jumps))


def _stage(scene: Scene, stage: ShownStep) -> Panel:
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


def exhibit_panels(scene: Scene, proof: Proof) -> list[Panel]:
    return [Panel("\n".join(each.captions), scene, exhibit_figure(scene, each)) for each in exhibits(proof)]


def exhibits(proof: Proof) -> Iterator[Exhibit]:
    colourings = [_colouring(proof.puzzle, marks) for marks in proof._shown_colourings()]
    # A colouring that decides comes first. It is known by its extra caption.
    for number, exhibit in enumerate(sorted(colourings, key=lambda each: -len(each.captions)), 1):
        label = [f"Colouring {number} of {len(colourings)}"] if len(colourings) > 1 else []
        yield exhibit._replace(captions=[*label, *exhibit.captions])
    if isinstance(proof, RangeProof):
        yield Exhibit(proof.puzzle, ["The kept peg stays on marks"], frozenset(proof.holes))
    for name, puzzle, weights, has, needs in proof._weighings():
        captions = [f"{name.capitalize() or 'Weights'}: {has} < {needs}"]
        captions += ["From the pegs to the rings"] if name else []
        yield Exhibit(puzzle, captions, weights=dict(zip(puzzle.holes, weights, strict=True)))


def _colouring(puzzle: Puzzle, marks: Position) -> Exhibit:
    """No jump changes whether the number of pegs on the marked holes is odd or even."""
    at_start = len(marks & puzzle.pegs)
    at_goal, *at_other_goals = {len(marks & pegs) for pegs in puzzle.goal.positions(puzzle.holes)}
    captions = [f"{at_start} on marks: {parity(at_start)}"]
    if at_other_goals:
        captions.append(f"So the last is {'on a mark' if at_start % 2 else 'off the marks'}")
    else:
        captions.append(f"The goal has {at_goal}: {parity(at_goal)}")
        if parity(at_start) != parity(at_goal):
            captions.append("This colouring decides")
    return Exhibit(puzzle, captions, marks)
