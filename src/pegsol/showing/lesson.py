"""An explanation's steps as text. The first block of each kind is drawn as it is cleared."""

from collections.abc import Iterator

from pegsol.model import Result, replay
from pegsol.showing.boards import abreast
from pegsol.showing.steps import Stage, catalyst_in_words, stages
from pegsol.showing.text import EMPTY, KEPT, MARKS, PEG, Writer, wrapped

BLOCK = "B"
INDENT = " " * 5
ABOUT = (
    "To clear a block of pegs, play the moves that are listed below it. The moves borrow two or three holes "
    "nearby, the catalyst, and put them back as they were. Each kind of block is drawn once, with "
    f"{BLOCK} for its pegs. {MARKS} Another catalyst needs other moves, and --steps draws them all."
)


def lesson(out: Writer, result: Result, draws_all: bool) -> Iterator[str]:
    every, taught = list(stages(result, out.notation)), set()
    if any(stage.step.clears for stage in every):
        yield from [*wrapped(ABOUT), ""]
    elif draws_all:
        yield from [MARKS, ""]
    for stage in every:
        step = stage.step
        holes = f" at {' '.join(map(out.notation.hole, step.clears))}" if step.clears else ""
        margin = " " * (3 - len(str(stage.number)))
        yield out.heading(margin + stage.title + holes) + (f": {stage.likeness}" if stage.likeness else "")
        if step.clears:
            yield INDENT + catalyst_in_words(stage, out.notation)
            yield f"{INDENT}Moves: {out.one_line(step.jumps)}"
        if draws_all or (step.clears and step.kind not in taught):
            taught.add(step.kind)
            yield from abreast(list(_drawings(out, stage)))
            if stage.number < len(every):
                yield ""


def _drawings(out: Writer, stage: Stage) -> Iterator[list[str]]:
    plain, before = out.without_colour(), stage.before  # escape codes would spoil the drawings' widths
    if stage.step.clears:
        symbols = (
            dict.fromkeys(before.pegs, PEG) | {before.keep: KEPT} | dict.fromkeys(stage.step.clears, BLOCK)
        )
        yield [f"The {stage.step.kind}", *plain.draw(lambda hole: symbols.get(hole, EMPTY))]
    for puzzle, move in stage.moves():
        yield [f"After {out.notation.move(move)}", *plain.position(replay(puzzle, move), move)]
