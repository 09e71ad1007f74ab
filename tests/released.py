"""What a release promises. At each release, run this with that release installed:

    python tests/released.py

It records some results, work folders and other stored files in `tests/data/released`, with the examples of
the release's manual. Never edit those: `test_released.py` holds every later version to them.
"""

import contextlib
import doctest
import io
import json
import re
import warnings
from pathlib import Path

import pegsol
from pegsol.cli.main import main

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "tests/data/released"
LOSING = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5"
# Commands whose JSON is kept. Those that end in --workdir, -o or --export keep their folder or file too.
COMMANDS = {
    "puzzle": ["show", "triangle:5", "--goal", "a1"],
    "solution": ["solve", "plus"],
    "position-goal": ["solve", "oo.oo.", "--goal", "..ooo."],
    "class-proof": ["solve", "french", "--vacancy", "d4"],
    "pagoda-proof": ["solve", "diamond:9", "--vacancy", "e4", "--goal", "e6"],
    "exhaustive-proof": ["solve", "cracker-barrel", "--vacancy", "b3", "--goal", "b3"],
    "unknown": ["solve", "wiegleb", "--memory-limit", "0"],
    "fewest-pegs": ["solve", "diamond:5", "--fewest-pegs"],
    "fewest-moves": ["solve", "cracker-barrel", "--fewest-moves"],
    "hints": ["hints", "plus"],
    "check": ["check", "english", LOSING],
    "boards": ["boards"],
    "generated": ["generate", "--pegs", "7", "--seed", "3", "--count", "3", "--difficulty", "medium"],
    "count-to-itself": ["count", "rectangle:3x4", "--vacancy", "a1", "--goal", "a1", "--workdir"],
    "count-anywhere": ["count", "oo.oo/o.o.o/.oo..", "--workdir"],
    "count-wide": ["count", "." * 62 + "oo.o.", "--workdir"],
    "census": ["census", "triangle:4", "--vacancy", "a2", "--games", "--workdir"],
    "lines": ["solve", json.dumps({"edges": [[1, "b"], ["b", 3], [3, [4, 4]]], "vacancy": "b"})],
    "hoppers": ["solve", "hoppers"],
    "mirrored": ["show", "ooo/oo#/.##", "--lattice", "mirrored-triangular"],
    "one-of": ["solve", "plus", "--goal", "one-of:a4,d4"],
    "at-most": ["solve", "diamond:5", "--goal", "at-most:7"],
    "reach": ["solve", ".../.../ooo/..o", "--goal", "reach:a1"],
    "range-proof": ["solve", "english", "--keep", "c3"],
    "most-pegs": ["solve", "cracker-barrel", "--most-pegs"],
    "tablebase": ["tablebase", "triangle:4", "--goal", "a2", "-o"],
    "designed": ["generate", "english", "--pegs", "8", "--seed", "32", "--difficulty", "easy"],
    "pack": ["pack", "--count", "4", "--pegs", "5..8", "--seed", "1", "--hints", "--max-size", "5x5"],
    "unique-pack": ["pack", "english", "--count", "2", "--pegs", "9", "--seed", "2", "--unique"],
    "explanation": ["explain", "english"],
    "cases-proof": ["solve", "diamond:9", "--vacancy", "d2", "--goal", "f8"],
    "symmetric-pack": ["pack", "--count", "4", "--pegs", "8..11", "--seed", "1", "--symmetric"],
    "curved-pack": ["pack", "--count", "5", "--pegs", "6..10", "--seed", "1", "--curve", "2:2:1"],
    "game-hints": ["hints", "cracker-barrel", "--export"],
    "survey": ["survey", "triangle:4", "--fewest-moves"],
}


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
        main([str(argument) for argument in arguments])
    return output.getvalue()


def run(name, workdir):
    """A command's lines of JSON."""
    arguments = COMMANDS[name]
    if arguments[-1] in ("--workdir", "-o", "--export"):
        arguments = [*arguments, workdir]
    return [json.loads(line) for line in printed(*arguments, "--json").splitlines()]


def examples(pages):
    """For each page of a manual, its lines of Python and its commands, without their output."""
    found = []
    for page in pages:
        blocks = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
        python = [each.source for each in doctest.DocTestParser().get_examples(blocks) if not each.exc_msg]
        found.append({"python": python, "commands": re.findall(r"(?m)^\$ pegsol (.*)", page)})
    return [page for page in found if any(page.values())]


if __name__ == "__main__":
    warnings.simplefilter("error")
    folder = FOLDER / pegsol.__version__
    folder.mkdir(parents=True)
    (folder / "commands.json").write_text(
        json.dumps({name: run(name, folder / name) for name in COMMANDS}) + "\n"
    )
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    (folder / "examples.json").write_text(
        json.dumps(examples(page.read_text() for page in pages), indent=0) + "\n"
    )
