"""Jumps as a plan for the PDDL domain that their problem came from."""

from collections.abc import Callable, Iterator, Sequence

from pegsol.model import Jump, LatticeBoard, Puzzle, PuzzleError, as_moves, listed, quoted

PlannedMove = list[list[str]]  # each jump's three locations


def _sequential(moves: list[PlannedMove]) -> Iterator[str]:
    for move in moves:
        for made, jump in enumerate(move):
            yield f"(jump-{'continue' if made else 'new'}-move {' '.join(jump)})"
        yield f"(end-move {move[-1][-1]})"
    yield f"; cost = {len(moves)}"


def _temporal(moves: list[PlannedMove]) -> Iterator[str]:
    """Each jump lasts 1. The next starts 0.01 after that, because PDDL requires a gap after an effect."""
    for made, jump in enumerate(jump for move in moves for jump in move):
        yield f"{1.01 * made:.2f}: (jump {' '.join(jump)}) [1]"


def _plain(moves: list[PlannedMove]) -> Iterator[str]:
    yield from (f"(jump {' '.join(jump)})" for move in moves for jump in move)
    yield f"; cost = {sum(map(len, moves))}"


# The first two domains are from the planning competitions of 2008 and 2011, and the others from 2016.
_DOMAINS = {
    "pegsolitaire-sequential": _sequential,
    "pegsolitaire-temporal": _temporal,
    "pegsolitaire-netbenefit": _plain,
    "pegsolitaire-invasion": _plain,
}


def actions_of(puzzle: Puzzle) -> Callable[[list[PlannedMove]], Iterator[str]]:
    """The function that writes this puzzle's plans. The default domain is the sequential one."""
    if not isinstance(puzzle.board, LatticeBoard):
        raise PuzzleError("a plan names holes by their rows and columns, and a board of lines has none")
    domain = puzzle._origin.pddl_domain
    if domain not in _DOMAINS:
        raise PuzzleError(f"cannot write a plan for the domain {quoted(domain)}: only for {listed(_DOMAINS)}")
    return _DOMAINS[domain]


def write_plan(puzzle: Puzzle, jumps: Sequence[Jump]) -> str:
    actions = actions_of(puzzle)
    names = puzzle._origin.pddl_names or [f"pos-{row}-{column}" for row, column in puzzle.holes]
    name = dict(zip(puzzle.holes, names, strict=True))
    return "\n".join(actions([[[name[x] for x in jump[:3]] for jump in move] for move in as_moves(jumps)]))
