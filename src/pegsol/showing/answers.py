"""Each kind of answer in words. Every function yields lines."""

from collections.abc import Iterator

from pegsol.model.holes import Hole
from pegsol.model.jump import as_moves
from pegsol.model.offers import Advice, Options
from pegsol.model.proofs import ClassProof, PagodaProof, Proof, RangeProof
from pegsol.model.puzzle import replay
from pegsol.model.results import Answer, FewestMoves, FewestPegs, Hints, MostPegs, Result, Review
from pegsol.showing.boards import abreast, draw
from pegsol.showing.text import Writer, counted, duration, wrapped

_VERDICT_STATUS = {"wins": "solved", "loses": "impossible", "unknown": "unknown"}


def answer_text(answer: Answer, out: Writer | None = None, steps: bool = False) -> str:
    """The puzzle, and then the answer."""
    out = out or Writer(answer.puzzle.board)
    if isinstance(answer, Result):
        lines = result(out, answer, steps)
    elif isinstance(answer, Hints):
        lines = hints(out, answer)
    elif isinstance(answer, Review):
        lines = review(out, answer)
    else:
        from pegsol.showing.tables import table

        lines = table(out, answer)
    return "\n".join([*out.start(answer.puzzle, isinstance(answer, MostPegs)), "", *lines])


def proof_text(reason: Proof) -> str:
    return "\n".join(proof(Writer(reason.puzzle.board), reason))


def advice_text(found: Advice, out: Writer | None = None, steps: bool = False) -> str:
    return "\n".join(advice(out or Writer(found.best.puzzle.board), found, steps))


def result(out: Writer, answer: Result, steps: bool) -> Iterator[str]:
    took, finish = duration(answer.stats.seconds), "worst" if isinstance(answer, MostPegs) else "best"
    if answer.jumps:
        yield from out.play(answer, steps)
        yield ""
    if answer.proof:
        yield out.verdict("impossible", f"Impossible, proved in {took}.")
        yield from proof(out, answer.proof)
    elif answer.status == "unknown":
        yield out.unknown(answer.stats)
        if isinstance(answer, FewestPegs):
            yield f"The {finish} finish found leaves {counted(answer.pegs_left, 'peg')}."
        elif isinstance(answer, FewestMoves) and answer.jumps:
            yield f"The best found has {answer.moves} moves, and none has fewer than {answer.lower_bound}."
    elif isinstance(answer, FewestMoves) and answer.jumps:
        yield out.verdict(
            "solved", f"Solved in {counted(answer.moves, 'move')}, proved the fewest in {took}."
        )
    elif isinstance(answer, FewestPegs):
        yield out.verdict(
            "solved", f"The {finish} finish leaves {counted(answer.pegs_left, 'peg')}, proved in {took}."
        )
    elif answer.jumps:
        length = f"{counted(len(answer.jumps), 'jump')} in {counted(answer.moves, 'move')}"
        yield out.verdict("solved", f"Solved: {length}, found in {took}.")
    else:
        yield out.verdict("solved", "Already solved.")


def proof(out: Writer, reason: Proof) -> Iterator[str]:
    yield from wrapped(reason.explain(out.notation))
    if isinstance(reason, ClassProof):
        yield from _colourings(out, reason)
    elif isinstance(reason, PagodaProof | RangeProof):
        yield from _colourings(out, reason.classes)
    if isinstance(reason, PagodaProof):
        yield "\nThe weights:"
        yield from draw(out.notation, lambda hole: str(reason.total([hole])))


def _colourings(out: Writer, reason: ClassProof) -> Iterator[str]:
    def drawing(holes: frozenset[Hole]) -> list[str]:
        pegs = len(holes & reason.puzzle.pegs)
        caption = f"{counted(pegs, 'peg')} on X: {'odd' if pegs % 2 else 'even'}"
        return [*draw(out.notation, lambda hole: "X" if hole in holes else "-"), caption]

    return abreast([drawing(holes) for holes in reason.colourings])


def advice(out: Writer, found: Advice, steps: bool) -> Iterator[str]:
    yield out.heading("What you can do instead")
    yield from _options(out, found.finishes, "From this start the last peg can end in", "finish")
    yield from _options(out, found.vacancies, "This goal can be reached if you start by emptying", "vacancy")
    yield from best_finish(out, found.best, steps)


def best_finish(out: Writer, best: FewestPegs, steps: bool) -> Iterator[str]:
    left = counted(best.pegs_left, "peg")
    best_is = "The best finish" if best.status == "solved" else "The best finish found so far"
    yield f"{best_is} leaves {left}{':' if best.jumps else '.'}"
    if best.jumps and steps:
        yield from out.play(best, steps)
    elif best.jumps:
        yield from wrapped(out.one_line(best.jumps))
        yield from out.position(best.final)


def _options(out: Writer, options: Options | None, lead: str, noun: str) -> Iterator[str]:
    if options is None:
        return
    if options.won:
        yield from wrapped(f"{lead} {out.notation.holes(options.won)}.")
    elif not options.undecided:
        yield f"No other {noun} works."
    if options.undecided:
        yield from wrapped(f"There was no time to decide the {noun} {out.notation.holes(options.undecided)}.")


def hints(out: Writer, answer: Hints) -> Iterator[str]:
    names = {jump: out.jump(jump) for jump in answer.verdicts}
    width = max(map(len, names.values()), default=0)
    for jump, verdict in answer.verdicts.items():
        yield f"  {names[jump]:{width}}  {out.verdict(_VERDICT_STATUS[verdict], verdict)}"
    if answer.puzzle.is_solved:
        yield out.verdict("solved", "Already solved.")
    elif answer.status == "solved":
        wins = sum(verdict == "wins" for verdict in answer.verdicts.values())
        yield out.verdict("solved", f"This can be won, by {wins} of {counted(len(names), 'legal jump')}.")
    elif answer.status == "impossible":
        yield out.verdict("impossible", "This is lost, whatever you play." if names else "No jump is left.")
    if answer.stats.limit:
        yield out.unknown(answer.stats)


def review(out: Writer, answer: Review) -> Iterator[str]:
    yield out.heading(f"After {counted(len(answer.jumps), 'legal jump')}:")
    yield from out.position(replay(answer.puzzle, answer.jumps))
    yield ""
    if answer.mistake and answer.lost_after:
        move = len(as_moves(answer.jumps[: answer.lost_after]))
        where = f"Jump {answer.lost_after}, {out.notation.move([answer.mistake])} (in move {move})"
        yield out.verdict("impossible", f"{where}, threw the game away.")
    elif answer.lost_after == 0:
        yield out.verdict("impossible", "The game was lost from the start. `pegsol solve` says why.")
    elif answer.lost_after:
        yield out.verdict("impossible", f"The game was lost by jump {answer.lost_after} at the latest.")
    elif answer.status == "solved":
        yield out.verdict("solved", "The game can still be won." if answer.continuation else "You have won.")
    if answer.take_back:
        yield f"Take back {counted(answer.take_back, 'jump')}, to here:"
        yield from out.position(replay(answer.puzzle, answer.jumps[: -answer.take_back]))
    if answer.continuation:
        yield from wrapped(f"One way on: {out.one_line(answer.continuation)}")
    if answer.take_back and not answer.mistake:
        yield "A later position may be winnable too."
    if answer.stats.limit:
        yield out.unknown(answer.stats)
