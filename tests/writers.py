"""The ways that people write boards, as functions from cells to text. None is no hole, drawn blank."""

import json
import random
import string

from samples import grown_holes, picture

import pegsol
from pegsol.model import DIRECTIONS


def blank(cell, width=1):
    return " " * width if cell is None else cell


def compact(rows):
    return "\n".join("".join(map(blank, row)).rstrip() for row in rows)


def spaced(rows, gap=" "):
    width = max(len(cell or "") for row in rows for cell in row)
    return "\n".join(gap.join(blank(cell).rjust(width) for cell in row).rstrip() for row in rows)


def framed(rows):
    lines = [" ".join(map(blank, row)) for row in rows]
    rule = "+" + "-" * (len(lines[0]) + 2) + "+"
    return "\n".join([rule, *(f"| {line} |" for line in lines), rule])


def boxed(rows):
    lines = ["".join(map(blank, row)) for row in rows]
    rule = "─" * len(lines[0])
    return "\n".join([f"┌{rule}┐", *(f"│{line}│" for line in lines), f"└{rule}┘"])


def ruled(rows):
    rule = "+---" * len(rows[0]) + "+"
    return "\n".join([rule, *(f"| {' | '.join(map(blank, row))} |\n{rule}" for row in rows)])


def markdown(rows):
    header = ["", *string.ascii_uppercase[: len(rows[0])]]
    table = [header, [":-:"] * len(header), *([str(r), *map(blank, row)] for r, row in enumerate(rows, 1))]
    return "\n".join(f"| {' | '.join(row)} |" for row in table)


def numbered(rows):
    labelled = [[None, *map(str, range(len(rows[0])))], *([str(r), *row] for r, row in enumerate(rows))]
    return spaced(labelled, "  ")


def chess_labels(rows):
    lines = [f"{len(rows) - r:2} | {' '.join(map(blank, row))}" for r, row in enumerate(rows)]
    letters = " ".join(string.ascii_lowercase[: len(rows[0])])
    return "\n".join([*lines, "   +" + "-" * (len(letters) + 1), f"     {letters}"])


def delimited(delimiter, quote=""):
    return lambda rows: "\n".join(
        delimiter.join(quote + (cell or "") + quote for cell in row) for row in rows
    )


def literal(before, opening, closing, after):
    def write(rows):
        cells = [[x if (x or "").lstrip("-").isdigit() else repr(blank(x)) for x in row] for row in rows]
        lines = [f"  {opening}{', '.join(row)}{closing}," for row in cells]
        return "\n".join([before, *lines, after])

    return write


CHARACTER_WRITERS = {
    "compact": compact,
    "indented": lambda rows: "\n".join("     " + line for line in compact(rows).split("\n")),
    "tab-indented": lambda rows: "\n".join("\t" + line for line in spaced(rows).split("\n")),
    "titled": lambda rows: f"Level 12 (hard)\n\n{compact(rows)}\n",
    "fenced": lambda rows: f"Help, I'm stuck:\n```text\n{spaced(rows)}\n```\nThanks in advance!",
    "double-spaced": lambda rows: spaced(rows, "   ").replace("\n", "\n\n"),
    "framed": framed,
    "boxed": boxed,
    "chess labels": chess_labels,
    "strings": lambda rows: f"level = {json.dumps(compact(rows).splitlines(), indent=2)}  # my board",
    "docstring": lambda rows: f'BOARD = """\\\n{compact(rows)}\n"""',
    "non-breaking": lambda rows: spaced(rows).replace(" ", "\xa0"),
}
CELL_WRITERS = {
    "spaced": spaced,
    "sized": lambda rows: f"{len(rows)} {len(rows[0])}\n{spaced(rows)}",
    "numbered": numbered,
    "ruled": ruled,
    "markdown": markdown,
    "commas": delimited(","),
    "quoted": delimited(",", '"'),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "json": lambda rows: json.dumps([[blank(cell) for cell in row] for row in rows], indent=1),
    "json object": lambda rows: json.dumps({"name": "one", "board": [list(map(blank, row)) for row in rows]}),
    "c": literal("/* Level 3 */\nstatic const int board[ROWS][9] = {", "{", "}", "};"),
    "java": literal("int[][] board = new int[][] {  // start", "new int[]{", "}", "};"),
    "rust": literal("let board: Vec<Vec<i8>> = vec![", "vec![", "]", "];"),
    "python": literal("board = np.array((", "(", ")", "), dtype=int)"),
}
WRITERS = CHARACTER_WRITERS | CELL_WRITERS


def centred(gap):
    half = " " * ((len(gap) + 1) // 2)
    return lambda rows: "\n".join(half * (max(map(len, rows)) - len(row)) + gap.join(row) for row in rows)


# For the rows of a triangle or a hexagon, which have only their holes.
SLANTED_WRITERS = {
    "centred": centred(" "),
    "centred widely": centred("   "),
    "left-aligned": spaced,
    "nested": json.dumps,
    "bars": lambda rows: "\n".join(f"|{'|'.join(row)}|" for row in rows),
}


def linked(rows, lattice):
    """The plain rows, with a line drawn between each two neighbours."""
    board = pegsol.load(rows, lattice=lattice).board
    lines = [[" "] * 4 * board.width for _ in range(2 * board.height - 1)]
    for r, c in board.holes:
        lines[2 * r][4 * c] = rows[r][c].replace("o", "*")
        for down, across, mark in [(0, 1, "-"), (1, 0, "|"), (1, 1, "\\"), (1, -1, "/")]:
            if (down, across) in DIRECTIONS[lattice] and (r + down, c + across) in board.holes:
                line, x = lines[2 * r + down], 4 * c + 2 * across
                line[x] = mark if line[x] == " " else "X"
    return "\n".join("".join(line).rstrip() for line in lines)


# (peg, empty, no hole). Firm ones must be read in the middle of a game too.
FIRM = [
    ("O", ".", None),
    ("*", "_", None),
    ("X", "_", None),
    ("1", "0", None),
    ("P", "-", "#"),
    ("1", "0", "-1"),
]
NOT_FIRM = [
    ("x", "o", None),
    ("o", "x", "#"),
    ("●", "○", None),
    ("1", "2", "0"),
    (".", "o", None),
    ("#", "0", None),
]


def written(rows, legend, writer):
    symbol = dict(zip("o.#", legend, strict=True))
    return WRITERS[writer]([[symbol[cell] for cell in row] for row in rows])


def random_rows(seed, start):
    """A well-known or ragged board with no hole in its corners: a start, or a game half played."""
    rng = random.Random(seed)
    if seed % 2:
        holes = pegsol.load(rng.choice(["english", "french", "wiegleb", "asymmetric", "diamond-41"])).holes
    else:
        while True:
            holes = grown_holes(rng, rng.randint(20, 45))
            rows = picture(holes, holes)
            if min(len(rows), len(rows[0])) > 3 and {
                row[end] for row in (rows[0], rows[-1]) for end in (0, -1)
            } == {"#"}:
                break
    return picture(holes, rng.sample(holes, len(holes) - 1 if start else rng.randint(4, len(holes) - 4)))
