"""Repeats an exhaustive proof's search, by a method that is short enough to audit.

It finds all the positions after one jump, then after two, and so on. It drops a position only if one of the
proof's pagoda functions shows it to be too light. The caller must have checked the proof's `flaw()`.
"""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pegsol.model import Goal, OutOfMemory, Position
from pegsol.model.proofs import ExhaustiveProof

AT_ONCE = 1 << 25  # numbers that one step may work on. This bounds the memory that is not in the sets
POSITION_BYTES = 150  # what a position takes in a set, at worst

# A row for each position. Its first half says which holes have a peg, and its second which has the kept peg.
Positions = NDArray[np.bool_]


class Allowance(Protocol):
    """The time and memory that the search may use. They can stop it, but cannot change its answer."""

    activity: str
    nodes: int

    @property
    def memory_left(self) -> int: ...

    def check(self) -> None: ...


def reaches_goal(proof: ExhaustiveProof, limits: Allowance) -> bool:
    puzzle, holes = proof.puzzle, len(proof.puzzle.holes)
    weights = np.array(proof.pagodas, np.int16).reshape(-1, holes)
    starts, goal, least = [puzzle.pegs], puzzle.goal, np.array(proof.bounds, np.int16)
    if proof.backward:  # with pegs and empty holes swapped, a jump that is taken back is an ordinary jump
        full = frozenset(puzzle.holes)
        starts, goal = [full - end for end in proof.classes._goal_positions], Goal(full - puzzle.pegs)
        least = weights.sum(axis=1, dtype=np.int16) - least
    source, over, target = puzzle.jump_table().T
    losses = (weights[:, source] + weights[:, over] - weights[:, target]).T.copy()

    def row(pegs: Position) -> list[bool]:
        return [hole in pegs for hole in puzzle.holes] + [hole == puzzle.keep for hole in puzzle.holes]

    def meets_goal(pegs: Positions) -> bool:
        """Whether a position has the pegs that the goal names, and no more pegs than the goal allows."""
        in_place = pegs[:, np.array(row(goal.holes)[:holes])].sum(axis=1)
        has_pegs = in_place >= (1 if goal.kind == "one-of" else len(goal.holes))
        return bool((has_pegs & (goal.is_partial | (pegs.sum(axis=1) <= goal.pegs_left))).any())

    def children(rows: Positions) -> Positions:
        pegs, kept = rows[:, :holes], rows[:, holes:]
        parent, jump = np.nonzero(pegs[:, source] & (pegs & ~kept)[:, over] & ~pegs[:, target])
        spare = np.einsum("ph,fh->pf", pegs.astype(np.int16), weights) - least
        is_heavy_enough = (spare[parent] >= losses[jump]).all(axis=1)
        after: Positions = rows[parent[is_heavy_enough]]
        each, jump = np.arange(len(after)), jump[is_heavy_enough]
        for half in (after[:, :holes], after[:, holes:]):  # the peg moves, and so does its mark if it is kept
            half[each, target[jump]] = half[each, source[jump]]
            half[each, source[jump]] = half[each, over[jump]] = False
        return after

    level = set(_packed(np.array(list(map(row, starts)), bool).reshape(-1, 2 * holes)))
    jumps = len(puzzle.pegs) - puzzle.goal.pegs_left
    at_once = min(1024, AT_ONCE // (1 + len(source) * max(len(weights), 2 * holes)))  # positions
    for made in range(jumps + 1):
        limits.activity = f"searching again, after {made} of {jumps} jumps"
        following: set[bytes] = set()
        for rows in _unpacked(list(level), 2 * holes, at_once):
            if meets_goal(rows[:, :holes]):
                return True
            following.update(_packed(children(rows)))
            limits.nodes += len(rows)
            limits.check()
            if (len(level) + len(following)) * POSITION_BYTES > limits.memory_left:
                raise OutOfMemory
        level = following
    return False


def _packed(rows: Positions) -> list[bytes]:
    packed = np.packbits(rows, axis=1)
    return list(packed.view(f"V{packed.shape[1]}").ravel().tolist())


def _unpacked(positions: list[bytes], width: int, at_once: int) -> Iterator[Positions]:
    for at in range(0, len(positions), at_once):
        some = positions[at : at + at_once]
        packed = np.frombuffer(b"".join(some), np.uint8).reshape(len(some), -1)
        yield np.unpackbits(packed, axis=1, count=width).view(bool)
