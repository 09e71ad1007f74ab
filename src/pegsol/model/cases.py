"""A proof by cases, and its check in integers. docs/proofs.md defines it.

A *case* claims that no jumps lead from a start to an end. Its *reason* is one of these:

    "first"     each legal first jump leads to another case
    "last"      each possible last jump, taken back, leads to another case
    weights     one for each hole. The start, less what the jumps must lose, is lighter than the end
    CountSplit  one reason for games that make a certain jump at most so often, and another for the rest
"""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, cast

from pegsol.model.board import Board, Notation
from pegsol.model.errors import listed
from pegsol.model.goal import Goal
from pegsol.model.holes import Jump, Jumps, Position
from pegsol.model.proofs import ClassProof, Proof, Weighing, Weights, total
from pegsol.model.puzzle import Puzzle

FEW = 10  # cases. A proof with no more, and with no split on a count, is told in full
MOST_PARTS = 2000  # in a proof: its sets of weights, and its splits by a first or last jump

GameEnd = Literal["first", "last"]
SIDES: tuple[GameEnd, GameEnd] = ("last", "first")
CountLimits = Mapping[Jump, tuple[int, int | None]]  # the least and the most times that some jumps are made


class CountSplit(NamedTuple):
    jump: Jump
    most: int
    seldom: "Weights | CountSplit"  # refutes the games that make the jump `most` times or fewer
    often: "Weights | CountSplit"  # refutes the others


Reason = GameEnd | Weights | CountSplit


def parts(reason: Reason) -> int:
    return parts(reason.seldom) + parts(reason.often) if isinstance(reason, CountSplit) else 1


class Case(NamedTuple):
    start: Position
    end: Position

    def children(self, board: Board, side: GameEnd) -> dict[Jump, "Case"]:
        """Each jump that could be the first, or the last, with the case that it leaves."""
        start, end = self
        if side == "first":
            legal = (j for j in board.jumps if j.source in start and j.over in start)
            return {j: Case(start.symmetric_difference(j[:3]), end) for j in legal if j.target not in start}
        legal = (j for j in board.jumps if j.source not in end and j.over not in end)
        return {j: Case(start, end.symmetric_difference(j[:3])) for j in legal if j.target in end}

    def is_refuted(self, board: Board, reason: Weights | CountSplit, limits: CountLimits) -> bool:
        """Whether the reason refutes every game that keeps to the limits."""
        if isinstance(reason, CountSplit):
            seldom, often = split_limits(limits, reason.jump, reason.most)
            holds_if_seldom = self.is_refuted(board, reason.seldom, seldom)
            return holds_if_seldom and self.is_refuted(board, reason.often, often)
        weight = dict(zip(board.holes, reason, strict=True))
        least_loss = 0
        for jump in board.jumps:
            loss = weight[jump.source] + weight[jump.over] - weight[jump.target]
            least, most = limits.get(jump, (0, None))
            times = least if loss >= 0 else most
            if times is None:  # the jump gains weight, and may be made any number of times
                return False
            least_loss += loss * times
        return total(board, reason, self.start) - least_loss < total(board, reason, self.end)


def split_limits(limits: CountLimits, jump: Jump, times: int) -> tuple[CountLimits, CountLimits]:
    """The limits if the jump is made at most `times` times, and the limits if it is made more often."""
    least, most = limits.get(jump, (0, None))
    return {**limits, jump: (least, times)}, {**limits, jump: (times + 1, most)}


class Branch(NamedTuple):
    """A case as a person is told it: with the first and the last jumps of the games that it stands for."""

    first: Jumps
    last: Jumps
    case: Case
    reason: Reason


class CasesProof(Proof):
    """Every game falls under some case, and weights refute each case."""

    kind: ClassVar[str] = "cases"
    cases: tuple[tuple[Case, Reason], ...]
    classes: ClassProof  # may rule out some goal positions, which then need no case

    @property
    def _roots(self) -> list[Case]:
        return [Case(self.puzzle.pegs, end) for end in self.classes._goal_positions]

    def _flaw(self) -> str | None:
        board, known = self.puzzle.board, dict(self.cases)
        if not self.puzzle.goal.is_listed:
            return "It needs a goal that says where the pegs must end."
        if not all(root in known for root in self._roots):
            return "A case from the start to the goal is missing."
        for number, (case, reason) in enumerate(self.cases, 1):
            if case.start == case.end:
                return f"Case {number} starts where it ends, so it is won."
            if isinstance(reason, str):
                for jump, child in case.children(board, reason).items():
                    if child not in known:
                        return f"Case {number} has no case for the {reason} jump {jump}."
            elif not case.is_refuted(board, reason, {}):
                return f"The weights of case {number} do not refute it."
        return self.classes._unsound_colouring()

    def _shown_colourings(self) -> tuple[Position, ...]:
        return self.classes.colourings

    @property
    def _is_short(self) -> bool:
        """Whether a person could check the proof by hand."""
        return len(self.cases) <= FEW and all(parts(reason) == 1 for _, reason in self.cases)

    def _branches(self) -> Iterator[Branch]:
        reasons = dict(self.cases)
        queue: list[tuple[Jumps, Jumps, Case]] = [((), (), root) for root in self._roots]
        for first, last, case in queue:
            if reason := reasons.pop(case, None):  # or else other jumps have led to this case already
                yield Branch(first, last, case, reason)
            if isinstance(reason, str):
                for jump, child in case.children(self.puzzle.board, reason).items():
                    ends = ((*first, jump), last) if reason == "first" else (first, (jump, *last))
                    queue.append((*ends, child))

    def _weighings(self) -> list[Weighing]:
        board, found = self.puzzle.board, list[Weighing]()
        for _, _, case, reason in self._branches() if self._is_short else ():
            if not isinstance(reason, str | CountSplit):
                has, needs = (total(board, reason, pegs) for pegs in case)
                puzzle = Puzzle(board, case.start, Goal(case.end))
                found.append(Weighing(f"case {len(found) + 1}", puzzle, reason, has, needs))
        return found

    def _explain(self, notation: Notation) -> str:
        sentences = [self.classes._explain(notation)] if self.classes.colourings else []
        if not self._is_short:
            sentences.append(
                "The games are split into cases by their first and last jumps, and by how often they make "
                "certain jumps. Weights on the holes refute every case. "
                "There are too many to show, but each one has been checked."
            )
            return " ".join(sentences)
        sentences.append("Add up the weights of the holes that hold a peg. No jump can raise that total.")
        weighings = iter(self._weighings())
        for branch in self._branches():
            if isinstance(branch.reason, str):
                sentences.append(f"A solution{self._that(branch, notation)} {self._must(branch, notation)}.")
            else:
                name, _, _, has, needs = next(weighings)
                rise = f"the other jumps would raise the total from {has} to {needs}"
                sentences.append(f"{name.capitalize()}: in a solution{self._that(branch, notation)}, {rise}.")
        return " ".join(sentences)

    def _that(self, branch: Branch, notation: Notation) -> str:
        """Such as " that starts with e3-e1 and ends with b4-b6"."""
        first, last = (
            " ".join(notation.move([jump]) for jump in jumps) for jumps in (branch.first, branch.last)
        )
        facts = [f"starts with {first}"] if first else []
        if last:
            facts.append(f"ends with {last}")
        elif len(self._roots) > 1:
            facts.append(f"ends in {notation.holes(list(branch.case.end))}")
        return f" that {' and '.join(facts)}" if facts else ""

    def _must(self, branch: Branch, notation: Notation) -> str:
        """Such as "must end with b4-b6 or d6-b6"."""
        side = cast(GameEnd, branch.reason)
        jumps = [notation.move([jump]) for jump in branch.case.children(self.puzzle.board, side)]
        choice = listed(jumps) if jumps else "a jump, but there is none"
        if side == "first":
            return f"must go on with {choice}" if branch.first else f"must start with {choice}"
        return f"must lead up to that end with {choice}" if branch.last else f"must end with {choice}"

    def _evidence(self) -> dict[str, Any]:
        board = self.puzzle.board

        def written(reason: Reason) -> dict[str, Any]:
            if isinstance(reason, str):
                return {"split": reason}
            if isinstance(reason, CountSplit):
                sides = {"seldom": written(reason.seldom), "often": written(reason.often)}
                return {"split": "count", "jump": reason.jump.to_dict(), "at_most": reason.most} | sides
            return {"weights": board.written_weights(reason)}

        cases = [
            {"start": board.written_holes(start), "end": board.written_holes(end)} | written(reason)
            for (start, end), reason in self.cases
        ]
        return {"cases": cases} | self.classes._evidence()
