"""Seeded puzzles, written down in every layout. Each is read rightly or refused, and few are refused."""

import io
import random
from collections import Counter
from contextlib import suppress

import pytest
from samples import picture
from writers import CELL_WRITERS, FIRM, NOT_FIRM, SLANTED_WRITERS, WRITERS, linked, random_rows, written

import pegsol
from pegsol.reading.batches import entries
from pegsol.reading.load import read_puzzle

TITLES = ["Level 12", "My board:", "Stuck, please help!", "# start", "Nivel 3 (difícil)", "\u7b2c3\u554f"]
REMARKS = ["# last row", "// tricky", "<- here", "my mistake"]
LEGENDS = [
    *FIRM,
    *NOT_FIRM,
    ("o", None, "x"),
    ("\u25cf", "\u30fb", "\uff03"),
    ("a", "b", "c"),
    ("2", "1", "0"),
]


def walled_rows(rng):
    """A level with walls anywhere, and with something other than an empty hole on each of its edges."""
    while True:
        height, width = rng.randint(4, 7), rng.randint(4, 8)
        rows = ["".join(rng.choices("o.#", [5, 4, 1], k=width)) for _ in range(height)]
        edges = [*rows, *("".join(row[c] for row in rows) for c in (0, -1))]
        if all("o" in edge for edge in edges) and "#" in "".join(rows):
            return rows


def any_rows(rng):
    return walled_rows(rng) if rng.random() < 0.3 else random_rows(rng.getrandbits(20), rng.random() < 0.4)


def mistreated(text, rng):
    """What people and their editors add to a picture, or take from it."""
    lines = text.split("\n")
    if rng.random() < 0.1:
        lines[rng.choice([0, -1, len(lines) // 2])] += "   " + rng.choice(REMARKS)
    if rng.random() < 0.2:
        lines = ["    " + line for line in lines]
    if rng.random() < 0.3:
        lines = [rng.choice(TITLES), *[""] * rng.randrange(2), *lines]
    return rng.choice(["\n", "\r\n"]).join([*lines, ""])


def outcome(text, rows, lattice="square", **settings):
    """Fails on a misreading. Rows that count upward may be read upside down."""
    try:
        puzzle = pegsol.load(text, **settings)
    except pegsol.AmbiguousPuzzle as question:
        return (
            "offered"
            if any(str(each).split() in (rows, rows[::-1]) for each in question.readings)
            else "refused"
        )
    except pegsol.PuzzleError:
        return "refused"
    is_turned = any("upside down" in note for note in puzzle.notes)
    assert (str(puzzle).split(), puzzle.lattice) == (rows[::-1] if is_turned else rows, lattice), text
    return "read"


def assert_few_refused(outcomes, read):
    assert outcomes["read"] >= read * outcomes.total(), outcomes
    assert outcomes["refused"] <= 0.15 * outcomes.total(), outcomes


@pytest.mark.parametrize("writer", WRITERS)
def test_square_boards(writer, scale):
    rng, bare, with_legend = random.Random(writer), Counter(), Counter()
    for _ in range(40 * scale):
        rows, legend = any_rows(rng), rng.choice(LEGENDS)
        is_unwritable = "-1" in legend and writer not in CELL_WRITERS
        if is_unwritable or (legend[1] is None and writer not in ("compact", "ruled", "commas", "json", "c")):
            continue
        text = written(rows, legend, writer)
        text = text if writer == "json object" else mistreated(text, rng)
        if legend[:2] not in (("x", "o"), ("o", "x"), (".", "o")):  # these go against the conventions
            bare[outcome(text, rows)] += 1
        with_legend[outcome(text, rows, legend=[symbol or " " for symbol in legend])] += 1
    assert_few_refused(bare, read=0.3)
    assert_few_refused(with_legend, read=0.75)


@pytest.mark.parametrize("writer", SLANTED_WRITERS)
def test_triangles_and_hexagons(writer, scale):
    rng, outcomes = random.Random(writer), Counter()
    for _ in range(30 * scale):
        shapes = [
            "triangle:4",
            "triangle:5",
            "triangle:7",
            *["hexagon:3", "hexagon:4"] * ("centred" in writer),
        ]
        holes = pegsol.load(rng.choice(shapes)).holes
        rows = picture(holes, rng.sample(holes, rng.randint(4, len(holes) - 1)))
        symbols = dict(zip("o.", rng.choice(FIRM), strict=False))
        cells = [[symbols[cell] for cell in row.strip("#")] for row in rows]
        outcomes[outcome(mistreated(SLANTED_WRITERS[writer](cells), rng), rows, "triangular")] += 1
    assert_few_refused(outcomes, read=0.7)


@pytest.mark.parametrize("lattice", ["square", "diagonal", "triangular", "mirrored-triangular"])
def test_drawn_links_give_the_lattice(lattice, scale):
    rng, outcomes = random.Random(lattice), Counter()
    for _ in range(30 * scale):
        rows = random_rows(2 * rng.getrandbits(20) + 1, rng.random() < 0.4)
        outcomes[outcome(mistreated(linked(rows, lattice), rng), rows, lattice)] += 1
    assert_few_refused(outcomes, read=0.7)


def test_a_goal_is_read_with_the_symbols_of_its_start(scale):
    rng, read = random.Random(0), 0
    for _ in range(100 * scale):
        rows, legend = random_rows(2 * rng.getrandbits(20) + 1, start=True), rng.choice(FIRM + NOT_FIRM[1:4])
        holes = pegsol.load(rows).holes
        last = set(rng.sample(holes, rng.choice([1, 1, 2, 6])))
        start, goal = (
            written(x, legend, rng.choice(["spaced", "commas"])) for x in (rows, picture(holes, last))
        )
        with suppress(pegsol.PuzzleError):
            assert pegsol.load(start, goal=goal).goal.holes == last, goal
            read += 1
    assert read > 90 * scale


def test_a_batch_gives_each_of_its_puzzles_once(scale):
    rng, read, written_down = random.Random(0), 0, 0
    for _ in range(40 * scale):
        boards = [random_rows(2 * rng.getrandbits(20) + 1, start=not i) for i in range(rng.randint(2, 4))]
        legend, writer = (
            rng.choice(FIRM[:5] + NOT_FIRM[1:4]),
            rng.choice(["compact", "spaced", "ruled", "commas"]),
        )
        texts = [rng.choice(["", "", "# next\n", "Level 9\n"]) + written(x, legend, writer) for x in boards]
        text = rng.choice(["", f"{len(boards)}\n\n"]) + "\n\n".join(texts)
        found = list(entries(io.BufferedReader(io.BytesIO(text.encode(rng.choice(["utf-8", "utf-16"]))))))
        for entry, rows in zip(found, boards, strict=True):
            written_down += 1
            with suppress(pegsol.PuzzleError):
                assert str(read_puzzle(entry.text, {}, usual=entry.legend)).split() == rows, text
                read += 1
    assert read > 0.9 * written_down
