"""Puzzles for tests: seeded random ones, and labelled ones."""

import json
import random
from pathlib import Path
from xml.etree import ElementTree

import naive

import pegsol

DATA = Path(__file__).parent / "data"
LATTICES = list(naive.STEPS)
SYMMETRIC = {
    "square": ["cross:7/2", "rectangle:4x4", "rectangle:3x5", "diamond:5", "line:12", "cross:9/2"],
    "diagonal": ["rectangle:4x4", "diamond:5", "rectangle:9x9"],
    "triangular": ["triangle:5", "triangle:6", "hexagon:3", "hexagon:6"],
}
# Lost, and quick to prove so with the recursive search, but only after some hundred thousand nodes.
LOST = ["##o.o##", "##oo.##", "oo..ooo", "o....o.", "oooo.oo", "##ooo##", "##ooo##"], "b5"
# Its proof is exhaustive, with a few pagoda functions.
PRUNED = {"board": "##ooo##/##o..##/o...oo./o..oo.o/ooo..../##ooo##/##ooo##", "goal": "f3"}
# No method decides this in the time that a test may take.
ENDLESS = {"board": "wiegleb", "vacancy": "e1", "goal": "e1"}


def labelled(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def load_record(record):
    return pegsol.load(record["board"], goal=record["goal"], lattice=record["lattice"])


def picture(holes, pegs):
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*holes, strict=True))
    return [
        "".join("o" if (r, c) in pegs else "." if (r, c) in holes else "#" for c in columns) for r in rows
    ]


def grown_holes(rng, count):
    """A connected, ragged board. Straight runs make some too sprawling for the compact bit layout."""
    holes, (r, c) = {(0, 0)}, (0, 0)
    while len(holes) < count:
        dr, dc = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        for _ in range(min(rng.randint(1, 3), count - len(holes))):
            r, c = r + dr, c + dc
            holes.add((r, c))
        if rng.random() < 0.3:
            r, c = rng.choice(sorted(holes))
    return sorted(holes)


def random_puzzle(seed, holes=None, pegs=10, lattice=None):
    """A puzzle with any kind of goal. Most are made by playing backwards, and half of those disturbed."""
    rng = random.Random(seed)
    lattice = lattice or rng.choice(LATTICES)
    if holes is None and rng.random() < 0.3:
        board = pegsol.load(rng.choice(SYMMETRIC[lattice])).holes
    else:
        board = grown_holes(rng, holes or rng.randint(4, 30))
    lines = naive.lines(board, lattice)
    kind = rng.choice(["any", "hole", "position"])
    goal = set(rng.sample(board, rng.randint(2, 3) if kind == "position" else 1))
    start = set(goal)
    for _ in range(rng.randint(pegs // 2, pegs) - len(goal)):
        undoable = [line for line in lines if start & set(line) == {line[2]}]
        if undoable:
            start ^= set(rng.choice(undoable))
    near = [line for line in lines if 0 < len(start & set(line)) < 3]
    if near and rng.random() < 0.6:
        start ^= set(rng.choice(near))  # the same position class, but perhaps lost
    if rng.random() < 0.1:
        start.add(rng.choice(board))
    goal = "any" if kind == "any" else picture(board, goal)
    return pegsol.load(picture(board, start), goal=goal, lattice=lattice)


def puzzles(**settings):
    from hypothesis import strategies  # which the tests under Pyodide do not have

    return strategies.integers(0, 2**32).map(lambda seed: random_puzzle(seed, **settings))


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]
