"""The node signature: the work that fixed puzzles take, through every question.

A refactoring must leave it as it is. After a tuning, update it with `python tests/signature.py`.
It depends on which of several equal optima HiGHS picks, so the `test` extra pins HiGHS.
"""

import json
import tempfile
import zlib
from itertools import islice
from pathlib import Path

import pegsol

FILE = Path(__file__).parent / "data/signature.json"
MEMORY = {"memory_limit": 1 << 30}
LEVELS = MEMORY | {"threads": 1}

LOST = ["##o.o##", "##oo.##", "oo..ooo", "o....o.", "oooo.oo", "##ooo##", "##ooo##"]
RAGGED = ["#oo#oo.##", "oo.ooooo#", "#oo#o.oo#", "##ooooo.o", "#oo.#oo##"]
WALLED = "oo.oo.o.o/ooooooooo/o.##o##oo/o#..#..#o/oo#...#oo/.oo#.#ooo/oooo#oooo/oo.ooo.o."
SPRAWLING = ["oo.o.o###oo#", "##oo.oooo.o#", "####oo.o.ooo", "##oo..oooo.o", "###oo.ooooo#", "#####o###oo#"]
MIDGAME = ["##.o.##", "##ooo##", "oo.oo.o", ".oooooo", "oo.ooo.", "##oo.##", "##.oo##"]
GAME = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5"


def widened(rows):
    """The same game on 128-bit words: beside it lie holes that no peg can reach."""
    return [f"{'.' * 9}#{row}" for row in rows]


def on_disk(ask):
    def ask_there(*arguments, **keywords):
        with tempfile.TemporaryDirectory() as folder:
            return ask(*arguments, **keywords, workdir=folder)

    return ask_there


def hundredth_solution(*arguments, **keywords):
    return next(islice(pegsol.solutions(*arguments, **keywords), 99, None))


CASES = {
    "solve english": (pegsol.solve, "english", MEMORY),
    "solve wiegleb": (pegsol.solve, "wiegleb", MEMORY | {"goal": "e5"}),
    "solve diamond-41": (pegsol.solve, "diamond-41", MEMORY),
    "solve triangle": (pegsol.solve, "triangle:10", MEMORY | {"vacancy": "a2"}),
    "solve diagonal": (pegsol.solve, "diamond:7", MEMORY | {"lattice": "diagonal", "goal": "d4"}),
    "solve ragged": (pegsol.solve, RAGGED, MEMORY | {"lattice": "diagonal"}),
    "solve sprawling": (pegsol.solve, SPRAWLING, MEMORY),
    "solve 9x9": (pegsol.solve, "rectangle:9x9", MEMORY | {"goal": "e5"}),
    "solve by meeting": (pegsol.solve, WALLED, MEMORY | {"goal": "d7"}),
    "solve recursive": (pegsol.solve, "french", MEMORY | {"method": "recursive"}),
    "explain": (pegsol.explain, "arrow", MEMORY),
    "refute by beam": (pegsol.solve, "diamond:7", MEMORY | {"method": "beam"}),
    "refute by learning": (pegsol.solve, LOST, MEMORY | {"goal": "b5"}),
    "refute by one pagoda": (pegsol.solve, "diamond:9", MEMORY | {"vacancy": "e4", "goal": "e6"}),
    "refute by cases": (pegsol.solve, "diamond:9", MEMORY | {"vacancy": "e4", "goal": "e9"}),
    "refute by counts": (pegsol.solve, "diamond:9", MEMORY | {"vacancy": "d2", "goal": "f8"}),
    "refute wide": (pegsol.solve, widened(LOST), MEMORY | {"goal": "l5"}),
    "refute in a full table": (pegsol.solve, LOST, {"goal": "b5", "memory_limit": 200_000}),
    "solutions": (hundredth_solution, "arrow", MEMORY),
    "fewest pegs french": (pegsol.fewest_pegs, "french", MEMORY | {"vacancy": "d4"}),
    "fewest pegs diamond": (pegsol.fewest_pegs, "diamond:7", MEMORY),
    "fewest pegs wide": (pegsol.fewest_pegs, widened(RAGGED), MEMORY | {"lattice": "square"}),
    "hints": (pegsol.hints, "diamond-pattern", MEMORY),
    "hints in turns": (pegsol.hints, MIDGAME, MEMORY | {"goal": "d4"}),
    "check": (pegsol.check, "english", MEMORY | {"moves": GAME}),
    "count english": (pegsol.count, "english", LEVELS),
    "count any finish": (pegsol.count, "triangle:6", LEVELS),
    "count wide": (pegsol.count, widened(LOST), LEVELS),
    "count on disk": (on_disk(pegsol.count), "diamond-pattern", LEVELS),
    "census": (pegsol.census, "arrow", LEVELS | {"games": True}),
    "census on disk": (on_disk(pegsol.census), "triangle:5", LEVELS | {"games": True}),
    "fewest moves english": (pegsol.fewest_moves, "english", LEVELS),
    "fewest moves triangle": (pegsol.fewest_moves, "triangle:6", LEVELS | {"vacancy": "a3"}),
    "fewest moves diagonal": (pegsol.fewest_moves, "diamond:7", LEVELS | {"lattice": "diagonal"}),
    "fewest moves cramped": (pegsol.fewest_moves, "wiegleb", LEVELS | {"memory_limit": 2_000_000}),
    "fewest moves wide": (pegsol.fewest_moves, widened(str(pegsol.load("pyramid")).split()), LEVELS),
}


def measure(name):
    """The status, the nodes, and a checksum of all else that the answer says."""
    ask, board, keywords = CASES[name]
    answer = ask(board, **keywords).to_dict()
    del answer["pegsol_version"]
    nodes = answer.pop("stats")["nodes"]
    (answer.get("proof") or {}).pop("explanation", None)
    return f"{answer['status']}, {nodes} nodes, {zlib.crc32(json.dumps(answer).encode()):08x}"


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: measure(name) for name in CASES}, indent=2) + "\n")
