"""The questions that the page may ask, of the server or of a worker. The library gives every answer."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pegsol
from pegsol.model import ANYWHERE, NAMED, LatticeBoard, Note, amount, choice, replay, with_origin
from pegsol.reading.documents import check_format
from pegsol.reading.load import board_to_fill, read_puzzle
from pegsol.reading.moves import read_moves
from pegsol.reading.picture import cells_of
from pegsol.reading.shapes import answerable
from pegsol.showing.figures import scene_of
from pegsol.showing.page import describe, describe_jump, describe_steps
from pegsol.showing.pictures import exhibit_panels
from pegsol.showing.sheet import Sheet

if TYPE_CHECKING:  # in a browser, NumPy is downloaded only when it is needed
    from pegsol.reading.images.reader import Sighting

Json = dict[str, Any]

TIME_LIMIT, MEMORY_LIMIT = 10, 256 << 20  # of one search, in seconds and bytes
SHAPE_SECONDS = 1.5  # to look for a new puzzle that is symmetric
ADVICE_SECONDS = 1
TOO_LONG = "that took too long"
SOLVERS: dict[str, Callable[..., pegsol.Result]] = {
    "quick": pegsol.solve,
    "shortest": pegsol.fewest_moves,
    "easy": pegsol.explain,
}


def limits(is_wanted: Callable[[], bool]) -> Json:
    """The keywords for a search, which stops as soon as its answer is no longer wanted."""

    def watch(_: object) -> None:
        if not is_wanted():
            raise pegsol.LimitReached("interrupt")

    return {"time_limit": TIME_LIMIT, "memory_limit": MEMORY_LIMIT, "progress": watch}


def check_playable(puzzle: pegsol.Puzzle) -> None:
    if not isinstance(puzzle.board, LatticeBoard):
        raise pegsol.PuzzleError("the page plays only boards with rows, and this one is given by its lines")


def _read(question: Json) -> pegsol.Puzzle:
    """The start. JSON holds no Path, so no file is read."""
    check_format(question)
    start = answerable(read_puzzle(question.get("board", ""), question))
    check_playable(start)
    return start


def _game(question: Json) -> tuple[pegsol.Puzzle, tuple[pegsol.Jump, ...]]:
    """The start, and the jumps that were played from it."""
    start = _read(question)
    return start, read_moves(start, question.get("played", []))


def _jumps(puzzle: pegsol.Puzzle, jumps: Iterable[pegsol.Jump]) -> list[dict[str, str]]:
    return [describe_jump(puzzle.board, jump) for jump in jumps]


def _plain(words: str) -> str:
    return words.plain if isinstance(words, Note) else words


def refusal(error: pegsol.PuzzleError) -> Json:
    """The cause, and the names of its remedies. An ambiguous board comes with its readings."""
    if not isinstance(error, pegsol.AmbiguousPuzzle):
        return {"error": _plain(error.args[0]), "remedies": error.args[1:]}
    why, offers = error.args
    offers = [each for each in offers if isinstance(each[2].board, LatticeBoard)]
    choices = [
        {"label": about, "start": start.to_dict(), "view": describe(start)} for about, _, start in offers
    ]
    return {"error": why, "remedies": ["reading"], "readings": choices}


def gallery(_: Json) -> list[Json]:
    """The named boards, to pick from by their pictures."""
    starts = {named.title: pegsol.load(name) for name, named in NAMED.items()}
    return [
        {"title": title, "start": start.to_dict(), "view": describe(start)} for title, start in starts.items()
    ]


def position(question: Json) -> Json:
    start = _read(question)
    now = replay(start, read_moves(start, question.get("played", [])))
    empty = [hole for hole in start.holes if hole not in start.pegs]
    return {
        "start": start.to_dict(),
        "reading": {"notes": list(map(_plain, start.notes))},
        "vacancy": start.board.key(empty[0]) if len(empty) == 1 else None,
        "now": now.to_dict(),
        "view": describe(now),
        "legal": _jumps(now, now.legal_jumps()),
        "won": now.is_solved,
    }


def objection(question: Json) -> Json:
    """Why a jump cannot be made, if it cannot."""
    now = replay(*_game(question))
    try:
        now.apply(question.get("jump", ""))
    except pegsol.IllegalJump as error:
        return {"why": error._why}
    return {"why": None}


def image(seen: "Sighting") -> Json:
    picture, doubts_at = seen.picture, [[f"{r},{c}" for r, c in sorted(cells)] for *_, cells in seen.drafts]
    return {
        "cells": {f"{r},{c}": cell for (r, c), cell in cells_of(picture.holes, picture.pegs).items()},
        "lattice": picture.lattice or "square",
        "doubts": [draft.why for draft in seen.drafts],
        "doubtful": sorted({cell for cells in doubts_at for cell in cells}),
        "doubts_at": doubts_at,
        "size": seen.size,
        "homography": seen.homography,
    }


def solve(question: Json, limits: Json) -> Json:
    """At a limit, the search for the shortest or the easiest solution gives the best that it has found."""
    find = SOLVERS[choice(question.get("kind", "quick"), SOLVERS, "kind of solution")]
    result = find(replay(*_game(question)), **limits)
    proof = None
    if result.proof:
        panels = exhibit_panels(scene_of(result.puzzle.board), result.proof)
        exhibits = [{"svg": Sheet("", [each], is_proof=True).svg(), "text": each.caption} for each in panels]
        proof = {"explanation": result.proof.explanation, "exhibits": exhibits}
    return _game_found(result) | {"proof": proof}


def _game_found(result: pegsol.Result) -> Json:
    jumps, steps = _jumps(result.puzzle, result.jumps), describe_steps(result.puzzle, result._steps())
    return {"status": result.status, "jumps": jumps, "steps": steps}


def advise(question: Json, limits: Json) -> Json:
    """What can still be done in a position that is lost, or could not be decided."""
    now = replay(*_game(question))
    briefly: Json = limits | {"time_limit": ADVICE_SECONDS}
    advice = pegsol.advise(pegsol.solve(now, **briefly), **briefly)
    best, game = advice.best, advice.other_game
    other_game = None
    if game is not None:
        (vacancy,) = map(now.board.key, set(now.holes) - game.puzzle.pegs)
        other_game = {"vacancy": vacancy, "goal": now.board.key(game.jumps[-1].target)}
    return {
        "lattices": () if question.get("played") else advice.lattices,  # another lattice starts a new game
        "other_game": other_game,
        "finishes": advice.finishes and advice.finishes._written(now.board),
        "vacancies": advice.vacancies and advice.vacancies._written(now.board),
        "additions": advice.additions._written(now.board),
        "removals": advice.removals._written(now.board),
        "best": _game_found(best) | {"pegs_left": best.pegs_left},
    }


def hints(question: Json, limits: Json) -> Json:
    """The page asks again and again, with more `seconds` each time, to show the verdicts as they come."""
    if "seconds" in question:
        limits = limits | {"time_limit": min(amount(question["seconds"], "seconds", "seconds"), TIME_LIMIT)}
    verdicts = pegsol.hints(replay(*_game(question)), **limits).verdicts
    return {str(jump): verdict for jump, verdict in verdicts.items()}


def check(question: Json, limits: Json) -> Json:
    """A `quick` check stops after a second. It finds a way back, but may not prove that way the shortest."""
    limits = {**limits, "time_limit": 1} if question.get("quick") else limits
    review = pegsol.check(*_game(question), **limits)
    return {
        "status": review.status,
        "lost_after": review.lost_after,
        "mistake": review.mistake and describe_jump(review.puzzle.board, review.mistake),
        "take_back": review.take_back,
        "limit": review.stats.limit,
    }


def generate(question: Json, limits: Json) -> Json:
    """The page always sends a goal, even one that the user never chose. So the goal counts as a default.

    If it is not one peg, or no puzzle of the difficulty can meet it, the last peg may end anywhere.
    """
    on = board_to_fill(question.get("board"), {key: question.get(key) for key in ("goal", "lattice")})
    options: Json = {key: question.get(key) for key in ("lattice", "pegs", "seed", "difficulty")}
    if on:
        can_end_so = on.goal.is_classic and on.goal.pegs_left == 1
        on = with_origin(on._replace(goal=on.goal if can_end_so else ANYWHERE), goal_is_default=True)
    briefly: Json = limits | {"time_limit": SHAPE_SECONDS}
    with suppress(
        pegsol.PuzzleError
    ):  # if no shape is found soon, or it is too large to rate, any start will do
        if made := pegsol.pack(on, count=1, symmetric=True, **options, **briefly):
            return made[0].puzzle.to_dict()
    return pegsol.generate(on, **options, **limits).to_dict()


QUICK: dict[str, Callable[[Json], Any]] = {
    "gallery": gallery,
    "position": position,
    "objection": objection,
}
SEARCHES: dict[str, Callable[[Json, Json], Json]] = {
    "solve": solve,
    "advise": advise,
    "hints": hints,
    "check": check,
    "generate": generate,
}
