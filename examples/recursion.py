"""A lesson in recursion: peg solitaire on the triangle of 15 holes.

    python examples/recursion.py [tree.svg]

It prints how many calls a recursive search makes, without and with a table of lost positions. Then it draws
the calls of one small search. pegsol only supplies the board and the goal: the searches are all here.
"""

import sys
from pathlib import Path

import pegsol
from pegsol import Jump, Puzzle

Position = frozenset[tuple[int, int]]  # the row and column of each peg

TRIANGLES = {
    "from the top to the top": pegsol.load("triangle:5", vacancy=1, goal=1),
    "from hole 5 to hole 5": pegsol.load("triangle:5", vacancy=5, goal=5),
}
ENDGAME = pegsol.load("triangle:5", pegs_at=[4, 6, 8, 10, 12, 15])


def children(puzzle: Puzzle, pegs: Position) -> list[tuple[Jump, Position]]:
    """Each legal jump, with the position that it leads to."""
    return [
        (jump, pegs - {jump.source, jump.over} | {jump.target})
        for jump in puzzle.board.jumps
        if jump.source in pegs and jump.over in pegs and jump.target not in pegs
    ]


def plain(puzzle: Puzzle, pegs: Position, calls: list[Position]) -> list[Jump] | None:
    """The jumps that lead from `pegs` to the goal, or None. Every call adds its position to `calls`."""
    calls.append(pegs)
    if puzzle.goal.is_met(pegs):  # the base case: no more jumps are needed
        return []
    for jump, child in children(puzzle, pegs):
        rest = plain(puzzle, child, calls)  # the same problem with one peg fewer, so the recursion ends
        if rest is not None:
            return [jump, *rest]
    return None  # every jump loses, or there is no jump


def with_table(
    puzzle: Puzzle, pegs: Position, calls: list[Position], lost: set[Position]
) -> list[Jump] | None:
    """As `plain`, with a table.

    The same jumps in another order lead to the same position. `plain` searches that position again each
    time. This function remembers in the table `lost` that the position cannot be won.
    """
    calls.append(pegs)
    if puzzle.goal.is_met(pegs):
        return []
    if pegs in lost:  # new: a hit in the table spares every call below this one
        return None
    for jump, child in children(puzzle, pegs):
        rest = with_table(puzzle, child, calls, lost)
        if rest is not None:
            return [jump, *rest]
    lost.add(pegs)  # new
    return None


# The rest of the file draws and prints.

STEP_X, STEP_Y = 90, 120  # pixels from one call in the drawing to the next
COLOURS = {"searched": "#f1f1f1", "hit": "#ffc97a", "won": "#b5e6b5"}


def card(puzzle: Puzzle, pegs: Position, label: str, kind: str, x: int, y: int) -> str:
    """One call as SVG: its label, and its position."""
    parts = [
        f'<g class="{kind}" transform="translate({x} {y})">',
        f'<rect width="80" height="84" rx="8" fill="{COLOURS[kind]}" stroke="#777"/>',
        f'<text x="5" y="15">{label}</text>',
    ]
    for row, column in puzzle.holes:
        fill = "black" if (row, column) in pegs else "white"
        centre = f'cx="{40 + 14 * column - 7 * row}" cy="{26 + 12 * row}"'
        parts.append(f'<circle {centre} r="5" fill="{fill}" stroke="#777"/>')
    return "".join(parts) + "</g>"


def tree_svg(puzzle: Puzzle, calls: list[Position]) -> str:
    """The calls of `with_table` as a tree, with a row for each depth."""
    parts = []
    column_at: dict[int, int] = {}  # for each depth, the column of the latest call
    column, last_depth = 0, -1
    for index, pegs in enumerate(calls):
        depth = len(puzzle.pegs) - len(pegs)  # each jump takes one peg
        if depth <= last_depth:  # the search has backed up, so a new branch begins
            column += 1
        column_at[depth], last_depth = column, depth
        x, y = 10 + STEP_X * column, 40 + STEP_Y * depth
        if depth > 0:  # a line to the caller, which is the latest call one row up
            caller_x = 10 + STEP_X * column_at[depth - 1]
            path = f"M{x + 40} {y} v-18 H{caller_x + 40} v-18"
            parts.append(f'<path d="{path}" fill="none" stroke="#777"/>')
        if puzzle.goal.is_met(pegs):
            kind, label = "won", f"{index + 1}: won"
        elif pegs in calls[:index]:  # the earlier call lost, or else the search would have ended there
            kind, label = "hit", f"{index + 1}: hit on {calls.index(pegs) + 1}"
        else:
            kind, label = "searched", f"{index + 1}"
        parts.append(card(puzzle, pegs, label, kind, x, y))
    width, height = max(500, 10 + STEP_X * (column + 1)), 15 + STEP_Y * len(column_at)
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="12"',
        ' font-family="sans-serif"><rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="22">The calls, numbered in order. A hit repeats a call that lost.</text>',
    ]
    return "\n".join([*head, *parts, "</svg>\n"])


def main(path: str = "tree.svg") -> None:
    for name, puzzle in TRIANGLES.items():
        plain_calls: list[Position] = []
        table_calls: list[Position] = []
        jumps = plain(puzzle, puzzle.pegs, plain_calls)
        with_table(puzzle, puzzle.pegs, table_calls, set())
        print(f"The triangle, {name}:", "impossible" if jumps is None else " ".join(map(str, jumps)))
        print(f"  {len(plain_calls):,} calls without a table, and {len(table_calls):,} with one")

    calls: list[Position] = []
    with_table(ENDGAME, ENDGAME.pegs, calls, set())
    Path(path).write_text(tree_svg(ENDGAME, calls), encoding="utf-8")
    print(f"{path} shows the {len(calls)} calls that win an endgame of {len(ENDGAME.pegs)} pegs.")


if __name__ == "__main__":
    main(*sys.argv[1:2])
