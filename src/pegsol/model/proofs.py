"""Why a puzzle is impossible."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from pegsol.model.board import Board, Notation
from pegsol.model.holes import Hole, Position
from pegsol.model.puzzle import Drawn, Puzzle
from pegsol.model.value import Value

if TYPE_CHECKING:
    from pegsol.showing.saving import Drawing

Weights = tuple[int, ...]  # one for each hole, in the order of the board's holes


def total(board: Board, weights: Weights, pegs: Iterable[Hole]) -> int:
    return sum([weights[board.index[hole]] for hole in pegs])


def gaining_jump(board: Board, weights: Weights) -> str | None:
    """Names a jump that raises the total weight. The weights are a *pagoda function* if there is none."""
    weight = dict(zip(board.holes, weights, strict=True))
    gaining = (jump for jump in board.jumps if weight[jump.target] > weight[jump.source] + weight[jump.over])
    return next((f"The jump {jump} raises the total weight." for jump in gaining), None)


class Weighing(NamedTuple):
    """A step of a proof that a person can check: by these weights, the puzzle's start is too light."""

    name: str  # if the proof has several steps
    puzzle: Puzzle
    weights: Weights
    has: int
    needs: int | None


class Proof(Value, Drawn):
    """The reason for an "impossible". `kind` says which, and `explanation` puts it in words."""

    kind: ClassVar[str]
    puzzle: Puzzle

    @property
    def explanation(self) -> str:
        return self._explain(Notation(self.puzzle.board))

    def _explain(self, notation: Notation) -> str:
        raise NotImplementedError

    def _flaw(self) -> str | None:
        """What is wrong with the proof, or None if it holds."""
        raise NotImplementedError

    def _shown_colourings(self) -> tuple[Position, ...]:
        """The colourings that a person is shown."""
        return ()

    def _weighings(self) -> list[Weighing]:
        """The weights that a person is shown."""
        return []

    def __str__(self) -> str:
        from pegsol.showing.text import Writer

        return "\n".join(Writer(self.puzzle.board).proof(self))

    def _picture(self, notation: str | None) -> "Drawing":
        from pegsol.showing.pictures import Playback

        return Playback(self.puzzle, notation, "Impossible", proof=self)

    def _evidence(self) -> dict[str, Any]:
        raise NotImplementedError

    def _figures(self) -> dict[str, Any]:
        """The JSON keys whose values follow from the evidence."""
        return {}

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "explanation": self.explanation, **self._evidence(), **self._figures()}


class ClassProof(Proof):
    """The start and the goal are in different position classes.

    A colouring is a set of holes that meets every line of three in 0 or 2 holes. A jump flips all three
    holes of its line, so the number of pegs on coloured holes stays odd, or stays even, for ever.
    """

    kind: ClassVar[str] = "class"
    colourings: tuple[frozenset[Hole], ...]

    def _shown_colourings(self) -> tuple[Position, ...]:
        return self.colourings

    def _unsound_colouring(self) -> str | None:
        """Names a jump that changes the parity of a colouring, if there is one."""
        for holes in self.colourings:
            for jump in self.puzzle.board.jumps:
                if len(holes.intersection(jump[:3])) % 2:
                    return f"The jump {jump} changes the number of pegs on marked holes by an odd amount."
        return None

    def _flaw(self) -> str | None:
        if not self.puzzle.goal.is_listed or self._goal_positions:
            return "The colourings do not rule out the goal."
        return self._unsound_colouring()

    def _allows(self, last: Position) -> bool:
        """Whether the colourings let a game end in this position."""
        changed = self.puzzle.pegs ^ last
        return all(len(holes & changed) % 2 == 0 for holes in self.colourings)

    @cached_property
    def _goal_positions(self) -> list[Position]:
        """The positions that meet the goal, which must be listed, and that the colourings allow."""
        return list(filter(self._allows, self.puzzle.goal.positions(self.puzzle.holes)))

    def _lightest_goal(self, weights: Weights) -> int | None:
        """The least weight of a position that meets the goal, and that the colourings allow."""
        goal, board = self.puzzle.goal, self.puzzle.board
        if goal.is_listed:
            return min((total(board, weights, pegs) for pegs in self._goal_positions), default=None)
        if goal.is_partial:
            negative = (hole for hole, weight in zip(board.holes, weights, strict=True) if weight < 0)
            return total(board, weights, goal.holes.union(negative))
        lightest, *others = sorted(weights)[: goal.most]
        return lightest + sum(min(0, weight) for weight in others)

    @property
    def finishes(self) -> tuple[Hole, ...]:
        """The holes where the colourings allow a last peg. Not all of them need be reachable."""
        return tuple(hole for hole in self.puzzle.holes if self._allows(frozenset([hole])))

    def _explain(self, notation: Notation) -> str:
        rule = (
            "Every jump changes the number of pegs on the marked holes by 0 or 2, "
            "so an odd number stays odd and an even one even."
        )
        if self.puzzle.goal.pegs_left > 1:
            return f"{rule} The start has an odd number where the goal has an even one, or the reverse."
        fitting = f"Only {notation.holes(self.finishes)} fits" if self.finishes else "No hole fits"
        last = "A last peg must be on a mark where the number is odd, and off where it is even."
        if len(self.colourings) > 1:
            last += " That must hold in every colouring at once."
        return f"{rule} {last} {fitting}."

    def _evidence(self) -> dict[str, Any]:
        return {"colourings": [self.puzzle.board.written_holes(holes) for holes in self.colourings]}

    def _figures(self) -> dict[str, Any]:
        return {"finishes": list(map(self.puzzle.board.key, self.finishes))}


class PagodaProof(Proof):
    """The holes have weights, no jump raises the pegs' total, and the start weighs less than the goal."""

    kind: ClassVar[str] = "pagoda"
    weights: Weights
    classes: ClassProof  # may rule out the lightest of several goal positions, such as the finishes of "any"

    def total(self, pegs: Iterable[Hole]) -> int:
        return total(self.puzzle.board, self.weights, pegs)

    @property
    def start_total(self) -> int:
        return self.total(self.puzzle.pegs)

    @property
    def goal_total(self) -> int | None:
        return self.classes._lightest_goal(self.weights)

    def _flaw(self) -> str | None:
        if flaw := gaining_jump(self.puzzle.board, self.weights):
            return flaw
        if self.goal_total is not None and self.start_total >= self.goal_total:
            return f"The start weighs {self.start_total}, which is enough for the goal's {self.goal_total}."
        return self.classes._unsound_colouring()

    def _shown_colourings(self) -> tuple[Position, ...]:
        return self.classes.colourings

    def _weighings(self) -> list[Weighing]:
        return [Weighing("", self.puzzle, self.weights, self.start_total, self.goal_total)]

    def _explain(self, notation: Notation) -> str:
        rule = self.puzzle.goal
        goal = "a last peg needs" if rule.is_anywhere else "the goal needs"
        if rule.kind != "exact":
            goal += " at least"
        argument = (
            "Add up the weights of the holes that hold a peg. No jump can raise that total. "
            f"It is {self.start_total} at the start, and {goal} {self.goal_total}."
        )
        return f"{self.classes._explain(notation)} {argument}" if self.classes.colourings else argument

    def _evidence(self) -> dict[str, Any]:
        return {"weights": self.puzzle.board.written_weights(self.weights)} | self.classes._evidence()

    def _figures(self) -> dict[str, Any]:
        return {"start_total": self.start_total, "goal_total": self.goal_total}


class RangeProof(Proof):
    """The kept peg can never stand where the goal has a peg."""

    kind: ClassVar[str] = "range"
    classes: ClassProof  # may rule out the goal positions that the kept peg could get to

    @property
    def holes(self) -> list[Hole]:
        return self.puzzle.board.in_order(self.puzzle.board.ranges[self.puzzle.keep])

    def _flaw(self) -> str | None:
        if self.puzzle.keep is None or not self.puzzle.goal.is_listed:
            return "It needs a kept peg, and a goal that says where that must end."
        if not frozenset().union(*self.classes._goal_positions).isdisjoint(self.holes):
            return "The kept peg may get to a hole of the goal."
        return self.classes._unsound_colouring()

    def _shown_colourings(self) -> tuple[Position, ...]:
        return self.classes.colourings

    def _explain(self, notation: Notation) -> str:
        holes = notation.holes(self.holes)
        argument = f"The kept peg must be left at the end, but it can only ever stand in {holes}."
        return f"{self.classes._explain(notation)} {argument}" if self.classes.colourings else argument

    def _evidence(self) -> dict[str, Any]:
        return self.classes._evidence()

    def _figures(self) -> dict[str, Any]:
        return {"holes": self.puzzle.board.written_holes(self.holes)}


class ExhaustiveProof(Proof):
    """A complete search found no way. Its pagoda functions and its direction let `verify` repeat it."""

    kind: ClassVar[str] = "exhaustive"
    positions: int
    classes: ClassProof  # may rule out some goal positions
    pagodas: tuple[Weights, ...] = ()
    backward: bool = False  # whether the search took jumps back from the goal

    @cached_property
    def bounds(self) -> list[int | None]:
        """By each function: the least that a position may weigh, or in a backward search the most."""
        if self.backward:
            return [total(self.puzzle.board, weights, self.puzzle.pegs) for weights in self.pagodas]
        return list(map(self.classes._lightest_goal, self.pagodas))

    def _flaw(self) -> str | None:
        """What is wrong with the means of pruning. Only a search can show that the proof holds."""
        if self.backward and not (self.puzzle.goal.is_listed and self.puzzle.keep is None):
            return "A search can play backwards only from listed goal positions, and with no kept peg."
        flaws = [gaining_jump(self.puzzle.board, weights) for weights in self.pagodas]
        if flaw := next(filter(None, flaws), None) or self.classes._unsound_colouring():
            return flaw
        return (
            "No goal position is allowed, so the functions have no bounds." if None in self.bounds else None
        )

    def _explain(self, notation: Notation) -> str:
        if len(self.puzzle.pegs) == len(self.puzzle.holes):
            return "The board has no empty hole, so no jump can be made."
        if not self.puzzle.legal_jumps():
            return "No jump can be made, and this position is not the goal."
        if self.puzzle.goal.pegs_left >= len(self.puzzle.pegs):
            return "Every jump removes a peg, and the start has no more pegs than the goal."
        searched = "1 position" if self.positions == 1 else f"{self.positions:,} positions"
        return f"A complete search found no way. It tried {searched}, and skipped only ones proved lost."

    def _evidence(self) -> dict[str, Any]:
        direction = "backward" if self.backward else "forward"
        pagodas = list(map(self.puzzle.board.written_weights, self.pagodas))
        search = {"positions": self.positions, "direction": direction, "pagodas": pagodas}
        return search | self.classes._evidence()

    def _figures(self) -> dict[str, Any]:
        return {"bounds": self.bounds}
