"""Checks what a saved result says.

Each key of a result is a *claim*. A check adds the claims that hold to `checked`, and raises `Refuted` at
the first false one. Otherwise it returns its finding and an explanation.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from pegsol.checking.saved_proofs import ProofReader, Refuted, Saved
from pegsol.model import (
    CASES_FORMAT,
    Jump,
    Jumps,
    LimitReached,
    Puzzle,
    PuzzleError,
    as_moves,
    choice,
    counted,
    quoted,
    replay,
    until_won,
)
from pegsol.model.proofs import ExhaustiveProof
from pegsol.model.steps import Step, flaw_in_steps
from pegsol.reading.load import read_puzzle

if TYPE_CHECKING:
    from pegsol.checking.plain_search import Allowance

Finding = Literal["verified", "rejected", "unverifiable"]

MOST_TRIED = 3000  # games that are played in looking for a counterexample, which keeps the look short
NO_CLAIMS = ("format", "pegsol_version", "puzzle")
COUNTS = ("solutions", "by_finish")  # the claims of `count`, which the plain rules cannot check
NEEDS_SEARCH = "was not checked: that would take the search again."


def check_claims(saved: Saved, limits: "Allowance") -> tuple[Finding, str, tuple[str, ...], tuple[str, ...]]:
    """The finding, its explanation, the keys that were checked, and the keys that were not."""
    checked: list[str] = []
    try:
        if not isinstance(saved["puzzle"], Mapping):
            raise TypeError
        puzzle = read_puzzle(saved["puzzle"], {})
        status = choice(saved["status"], ("solved", "impossible", "unknown"), "status")
        if status == "impossible":
            finding, explanation = _check_impossible(puzzle, saved, checked, limits)
        else:
            finding, explanation = _check_game(puzzle, {**saved, "status": status}, checked)
    except Refuted as why:
        finding, explanation = "rejected", str(why)
    except KeyError as error:
        raise PuzzleError(f"this is not a saved result of solve: it has no {error}") from None
    except (TypeError, AttributeError):
        raise PuzzleError("this is not a saved result of solve: a value has the wrong type") from None
    unchecked = tuple(str(key) for key in saved if key not in (*NO_CLAIMS, *checked))
    if finding == "verified" and any(key in COUNTS for key in unchecked):
        finding, explanation = "unverifiable", f"{explanation} Its count of solutions {NEEDS_SEARCH}"
    return finding, explanation, tuple(checked), unchecked


def _same(written: object, value: object) -> bool:
    """Equal, and of one type: True does not pass for 1."""
    return type(written) is type(value) and written == value


def _check_game(puzzle: Puzzle, saved: Saved, checked: list[str]) -> tuple[Finding, str]:
    """For a result that is "solved" or "unknown"."""
    if saved["proof"] is not None:
        raise Refuted(f"It carries a proof, but says {saved['status']}.")
    jumps, last = _replayed(puzzle, saved["jumps"])
    checked += ["proof", "jumps"]
    if not _same(saved["moves"], moves := len(as_moves(jumps))):
        raise Refuted(f"The jumps make {moves} moves, not {quoted(saved['moves'])}.")
    checked.append("moves")
    if has_steps(saved):
        _check_steps(puzzle, saved)
        checked.append("steps")
    if "pegs_left" in saved:
        if not _same(saved["pegs_left"], len(last.pegs)):
            raise Refuted(f"The jumps leave {len(last.pegs)} pegs, not {quoted(saved['pegs_left'])}.")
        checked.append("pegs_left")
    if "question" in saved and saved["format"] != 1:
        return _check_most_pegs(puzzle, saved, last, checked)
    if (won_after := len(until_won(puzzle, jumps))) < len(jumps):
        raise Refuted(f"The goal is met after jump {won_after}, which ends the game.")
    is_fewest_pegs = "pegs_left" in saved and "lower_bound" not in saved and puzzle.goal.is_anywhere
    if is_fewest_pegs and not last.is_solved:
        return _check_fewest_pegs(puzzle, saved, last, checked)
    if saved["status"] == "solved" and not last.is_solved:
        raise Refuted("The jumps are legal, but do not reach the goal.")
    if "lower_bound" in saved:
        _check_bound(puzzle, saved, last, checked)
    if not last.is_solved:
        return "unverifiable", "The result is unknown, so it claims no solution."
    explanation = "The jumps are legal and reach the goal."
    if "lower_bound" in saved and "lower_bound" not in checked:
        bound = f"no solution has fewer than {counted(saved['lower_bound'], 'move')}"
        return "unverifiable", f"{explanation} That {bound} {NEEDS_SEARCH}"
    checked.append("status")
    return "verified", explanation


def _check_fewest_pegs(puzzle: Puzzle, saved: Saved, last: Puzzle, checked: list[str]) -> tuple[Finding, str]:
    left = len(last.pegs)
    explanation = f"The jumps are legal and leave {counted(left, 'peg')}."
    if saved["status"] == "solved":
        if last.legal_jumps():
            raise Refuted(f"The finish is not the best: {last.legal_jumps()[0]} can still be made.")
        if not _look_for(puzzle, "The finish is not the best", lambda _, end: len(end.pegs) < left):
            return "unverifiable", f"{explanation} That no game leaves fewer {NEEDS_SEARCH}"
        explanation += " No game leaves fewer."
    checked.append("status")
    return "verified", explanation


def _check_most_pegs(puzzle: Puzzle, saved: Saved, last: Puzzle, checked: list[str]) -> tuple[Finding, str]:
    left = len(last.pegs)
    if saved["question"] != "most_pegs" or "pegs_left" not in saved:
        raise Refuted(f"There is no result of the question {quoted(saved['question'])} with these keys.")
    if last.legal_jumps():
        raise Refuted(f"The game is not over: {last.legal_jumps()[0]} can still be made.")
    checked.append("question")
    explanation = f"The jumps are legal, and leave {counted(left, 'peg')} and no jump."
    if saved["status"] == "solved":
        why = "A game can leave more"
        if not _look_for(puzzle, why, lambda _, end: len(end.pegs) > left and not end.legal_jumps()):
            return "unverifiable", f"{explanation} That no game leaves more {NEEDS_SEARCH}"
        explanation += " No game leaves more."
    checked.append("status")
    return "verified", explanation


def _replayed(puzzle: Puzzle, written_jumps: Any) -> tuple[Jumps, Puzzle]:
    if not isinstance(written_jumps, list | tuple):
        raise TypeError
    jumps: list[Jump] = []
    for number, written in enumerate(written_jumps, 1):
        try:
            source, over, target = (puzzle.board.hole(written[key]) for key in ("from", "over", "to"))
            jumps.append(Jump(source, over, target, ""))
            puzzle = replay(puzzle, jumps[-1:])
        except PuzzleError as error:
            raise Refuted(f"Jump {number}: {error}.") from None
    return tuple(jumps), puzzle


def has_steps(saved: Saved) -> bool:
    """Whether it has the steps of `explain`. A line from `batch` may have a user's own key of that name."""
    steps = saved.get("steps")
    return isinstance(steps, list) and any(isinstance(step, Mapping) and "jumps" in step for step in steps)


def _check_steps(puzzle: Puzzle, saved: Saved) -> None:
    """What each step does is checked. The words for its shape, and for how it repeats, are not."""
    if [jump for step in saved["steps"] for jump in step["jumps"]] != list(saved["jumps"]):
        raise Refuted("The steps' jumps are not the result's jumps.")
    steps, now = [], puzzle
    for number, written in enumerate(saved["steps"], 1):
        jumps, now = _replayed(now, written["jumps"])
        try:
            clears, catalyst = (
                tuple(map(now.board.hole, written.get(key, ()))) for key in ("clears", "catalyst")
            )
        except PuzzleError as error:
            raise Refuted(f"Step {number}: {error}.") from None
        steps.append(step := Step(written["kind"], jumps, clears))
        if set(catalyst) != set(step.catalyst):
            raise Refuted(f"Step {number} is wrong: its catalyst is not the holes that it borrows.")
    if flaw := flaw_in_steps(puzzle, steps):
        raise Refuted(flaw)


def _check_bound(puzzle: Puzzle, saved: Saved, last: Puzzle, checked: list[str]) -> None:
    bound, moves = saved["lower_bound"], saved["moves"]
    most = moves if last.is_solved else max(0, len(puzzle.pegs) - puzzle.goal.pegs_left)
    if type(bound) is not int or not 0 <= bound <= most:
        raise Refuted(f"The lower bound must be a whole number from 0 to {most}, not {quoted(bound)}.")
    if saved["status"] == "solved" and bound != moves:
        raise Refuted(f"It says that {moves} moves are proved the fewest, but its lower bound is {bound}.")
    why = "The lower bound is too high"
    _look_for(puzzle, why, lambda game, end: end.is_solved and len(as_moves(game)) < bound)
    if bound <= (0 if puzzle.is_solved else 1):  # so low a bound needs no search
        checked.append("lower_bound")


def _check_impossible(
    puzzle: Puzzle, saved: Saved, checked: list[str], limits: "Allowance"
) -> tuple[Finding, str]:
    written = saved["proof"]
    if written is None or saved["jumps"] not in ([], ()) or has_steps(saved) or not _same(saved["moves"], 0):
        raise Refuted("An impossible result has a proof and no jumps.")
    if "pegs_left" in saved or saved.get("lower_bound") is not None:
        raise Refuted("An impossible result has no best finish and no lower bound.")
    checked += [key for key in ("jumps", "moves", "lower_bound") if key in saved]
    if saved.get("steps") == []:
        checked.append("steps")
    if puzzle.is_solved:
        raise Refuted("The start is the goal already.")
    _check_form(puzzle, saved)
    proof = ProofReader(puzzle).read(written)
    if flaw := proof._flaw():
        raise Refuted(flaw)
    for key, value in proof._figures().items():
        if not _same(written.get(key, []), value):  # an older exhaustive proof has no list of bounds
            raise Refuted(f"The proof's {key} should be {quoted(value)}, not {quoted(written.get(key))}.")
    if isinstance(proof, ExhaustiveProof) and (why_not := _search_again(proof, limits)):
        return "unverifiable", why_not
    checked += ["proof", "status"]
    return "verified", f"The {proof.kind} proof holds, so the puzzle is impossible."


def _check_form(puzzle: Puzzle, saved: Saved) -> None:
    """`load` mends a puzzle that is loosely written. A proof must be of the puzzle that any reader sees."""
    given, read = saved["puzzle"], puzzle.to_dict()
    if "board" not in given or isinstance(given["board"], list):  # and is no name
        for key in ("board", "lattice", "vacancy", "pegs_at", "after"):
            if given.get(key) not in (None, read.get(key)):
                raise Refuted(f"The puzzle's {key} is not as pegsol writes it, and could be misread.")
    if saved["proof"]["kind"] == "cases" and saved["format"] != CASES_FORMAT:
        raise Refuted(f"A result with a proof by cases has format {CASES_FORMAT}.")


def _search_again(proof: ExhaustiveProof, limits: "Allowance") -> str | None:
    """Returns why the search could not be finished, or None if it was."""
    from pegsol.checking.plain_search import reaches_goal

    # A short look comes first, because it can name the jumps.
    _look_for(proof.puzzle, "The goal can be reached", lambda _, end: end.is_solved)
    try:
        if not reaches_goal(proof, limits):
            return None
    except LimitReached as error:
        why = f"Repeating the search reached the {error.limit} limit, after {limits.nodes:,} positions."
        hint = " This proof has no pagoda functions to shorten it: solving the puzzle again may give some."
        return why if proof.pagodas else why + hint
    raise Refuted("The goal can be reached: a plain search finds a way.")


def _look_for(puzzle: Puzzle, why: str, refutes: Callable[[Jumps, Puzzle], bool]) -> bool:
    """Plays some games, and rejects the claim if one `refutes` it. Returns whether it saw every position.

    Even then it has not played every order of the jumps, so it proves nothing about the number of moves.
    """
    seen: set[Puzzle] = set()

    def games(now: Puzzle, played: Jumps) -> Iterator[tuple[Jumps, Puzzle]]:
        yield played, now
        if now not in seen:
            seen.add(now)
            for jump in now.legal_jumps():
                yield from games(now.apply(jump), (*played, jump))

    every = games(puzzle, ())
    for game, now in islice(every, MOST_TRIED):
        if refutes(game, now):
            raise Refuted(f"{why}: play {' '.join(map(str, game))}.")
    return next(every, None) is None
