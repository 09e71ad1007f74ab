"""What a release promises. At each release, run this with that release installed:

    python tests/released.py

It records the interface, some seeds' puzzles, and stored results and work folders in
`tests/data/released`. Never edit those: `test_released.py` holds every later version to them.
"""

import contextlib
import inspect
import io
import json
import re
import warnings
from pathlib import Path

import pegsol
from pegsol.cli.main import main

FOLDER = Path(__file__).parent / "data/released"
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
SEEDS = [
    {"board": board, "lattice": lattice, "pegs": pegs, "seed": seed, "difficulty": difficulty}
    for board, lattice in [(None, "square"), (None, "triangular"), ("english", None), ("hexagon:3", None)]
    for seed, (pegs, difficulty) in enumerate([(4, "easy"), (9, "medium"), (11, "hard"), (17, None)])
]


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


def parameters(function):
    """What a call depends on in each parameter: its place if it has one, its name, and its default."""
    found = inspect.signature(function).parameters.values()
    return [
        f"{'*' if each.kind is each.KEYWORD_ONLY else place} {each.replace(annotation=each.empty)}"
        for place, each in enumerate(found)
    ]


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pegsol")]
    for name in sorted({name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}):
        if not name.startswith("_") or name.startswith("_repr_"):
            yield name
            if inspect.isfunction(method := getattr(kind, name, None)):
                yield from (f"{name}: {each}" for each in parameters(method))
    public = [base for base in kind.__mro__[1:] if base not in ours or base.__name__ in pegsol.__all__]
    yield from (f"is a {base.__name__}" for base in public)
    yield from (f"field {place} {name}" for place, name in enumerate(getattr(kind, "_fields", ())))


def interface():
    """One line for each thing that a program may rely on."""
    for name in pegsol.__all__:
        value = getattr(pegsol, name)
        yield from (f"{name}: {each}" for each in (members if inspect.isclass(value) else parameters)(value))
    for command in re.findall(r"^    (\w+)  ", printed("--help"), re.MULTILINE):
        options = re.findall(r"^  (-\S.*?)(?:  |$)", printed(command, "--help"), re.MULTILINE)
        for option in options:
            choices = [f" {x}" for group in re.findall(r"\{(.*?)\}", option) for x in group.split(",")]
            for flag in re.findall(r"(?<!\S)--?\w[\w-]*", option):
                yield from (f"pegsol {command} {flag}{choice}" for choice in ["", *choices])


if __name__ == "__main__":
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", ".*other seeds will repeat them")
    folder = FOLDER / pegsol.__version__
    folder.mkdir(parents=True)
    (folder / "interface.txt").write_text("\n".join(interface()) + "\n")
    records = {
        "commands": {name: run(name, folder / name) for name in COMMANDS},
        "seeds": [[request, pegsol.generate(**request).to_dict()] for request in SEEDS],
    }
    for name, record in records.items():
        (folder / f"{name}.json").write_text(json.dumps(record) + "\n")
