"""Each kind of answer as text. With `steps`, a solution draws the position after every move."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pegsol.model import (
    Advice,
    Answer,
    FewestMoves,
    FewestPegs,
    Hints,
    MostPegs,
    Options,
    Position,
    Result,
    Review,
    as_moves,
    counted,
    listed,
    replay,
)
from pegsol.showing.boards import abreast
from pegsol.showing.text import Writer, duration, parity, result_size, wrapped

if TYPE_CHECKING:
    from pegsol.model.proofs import Proof

_VERDICT_STATUS = {"wins": "solved", "loses": "impossible", "unknown": "unknown"}


def answer_text(answer: Answer, out: Writer | None = None, steps: bool = False) -> str:
    """The puzzle, and then the answer."""
    out = out or Writer(answer.puzzle.board)
    if isinstance(answer, Result):
        lines = _result(out, answer, steps)
    elif isinstance(answer, Hints):
        lines = _hints(out, answer)
    elif isinstance(answer, Review):
        lines = _review(out, answer)
    else:
        from pegsol.showing.tables import table

        lines = table(out, answer)
    goal_words = "as many pegs as can be left with no jump" if isinstance(answer, MostPegs) else None
    return "\n".join([*out.start(answer.puzzle, goal_words), "", *lines])


def proof_text(proof: "Proof") -> str:
    return "\n".join(_proof(Writer(proof.puzzle.board), proof))


def advice_text(advice: Advice, out: Writer | None = None, steps: bool = False) -> str:
    out = out or Writer(advice.best.puzzle.board)
    finishes = _options(out, advice.finishes, "From this start the last peg can end in", "finish")
    starts = _options(out, advice.vacancies, "This goal can be reached if you start by emptying", "vacancy")
    best = best_finish(out, advice.best, steps)
    games = [*_other_game(out, advice.other_game), *_other_lattices(advice.lattices)]
    return "\n".join([out.heading("What you can do instead"), *finishes, *starts, *games, *best])


def _other_game(out: Writer, game: Result | None) -> Iterator[str]:
    if game is not None:
        (vacancy,) = map(out.notation.hole, set(game.puzzle.holes) - game.puzzle.pegs)
        finish = out.notation.hole(game.jumps[-1].target)
        yield f"If you start by emptying {vacancy}, the last peg can end in {finish}."


def _other_lattices(lattices: tuple[str, ...]) -> Iterator[str]:
    if lattices:
        yield from wrapped(f"If your game has other jumps, it can be won with --lattice {listed(lattices)}.")


def _play(out: Writer, result: Result, steps: bool) -> Iterator[str]:
    """The moves, or an explanation's steps, and then the last position."""
    if hasattr(result, "steps"):
        from pegsol.showing.lesson import lesson

        yield from lesson(out, result, steps)
    else:
        yield from out.steps(result.puzzle, result.jumps) if steps else out.moves(result.jumps)
    yield ""
    yield out.heading("Finish:")
    yield from out.position(result.final)


def _result(out: Writer, answer: Result, steps: bool) -> Iterator[str]:
    took = duration(answer.stats.seconds)
    finish = "The worst finish" if isinstance(answer, MostPegs) else "The best finish"
    moves = counted(answer.moves, "move")
    if answer.jumps:
        yield from _play(out, answer, steps)
        yield ""
    if answer.proof:
        yield out.verdict("impossible", f"Impossible, proved in {took}.")
        yield from _proof(out, answer.proof)
    elif answer.status == "unknown":
        yield out.unknown(answer.stats)
        if isinstance(answer, FewestPegs):
            yield f"{finish} found leaves {counted(answer.pegs_left, 'peg')}."
        elif isinstance(answer, FewestMoves) and answer.jumps:
            yield f"The best found has {answer.moves} moves, and none has fewer than {answer.lower_bound}."
        elif answer.jumps:
            yield "These steps solve it, but a higher limit may give fewer."
    elif isinstance(answer, FewestMoves) and answer.jumps:
        yield out.verdict("solved", f"Solved in {moves}, proved the fewest in {took}.")
    elif isinstance(answer, FewestPegs):
        yield out.verdict("solved", f"{finish} leaves {counted(answer.pegs_left, 'peg')}, proved in {took}.")
    elif answer.jumps:
        yield out.verdict("solved", f"Solved: {result_size(answer)}, found in {took}.")
    else:
        yield out.verdict("solved", "Already solved.")


def _proof(out: Writer, proof: "Proof") -> Iterator[str]:
    def colouring(holes: Position) -> list[str]:
        pegs = len(holes & proof.puzzle.pegs)
        drawing = out.draw(lambda hole: "X" if hole in holes else "-")
        return [*drawing, f"{counted(pegs, 'peg')} on X: {parity(pegs)}"]

    yield from wrapped(proof._explain(out.notation))
    yield from abreast([colouring(holes) for holes in proof._shown_colourings()])
    weighings = proof._weighings()
    for weights in dict.fromkeys(each.weights for each in weighings):
        names = [each.name for each in weighings if each.weights == weights and each.name]
        yield f"\nThe weights for {listed(names, 'and')}:" if names else "\nThe weights:"
        yield from out.draw(dict(zip(proof.puzzle.holes, map(str, weights), strict=True)).__getitem__)


def best_finish(out: Writer, best: FewestPegs, steps: bool) -> Iterator[str]:
    finish = "The best finish" if best.status == "solved" else "The best finish found so far"
    yield f"{finish} leaves {counted(best.pegs_left, 'peg')}{':' if best.jumps else '.'}"
    if best.jumps and steps:
        yield from _play(out, best, steps)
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


def _hints(out: Writer, answer: Hints) -> Iterator[str]:
    names = {jump: out.move([jump]) for jump in answer.verdicts}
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


def _review(out: Writer, answer: Review) -> Iterator[str]:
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
