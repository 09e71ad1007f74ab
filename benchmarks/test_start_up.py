"""Whole processes, from start to exit."""

import json
import subprocess
import sys

import pytest

import pegsol

COMMAND = "from pegsol.cli.main import run; run()"  # what the installed `pegsol` runs


@pytest.mark.parametrize(
    ("label", "arguments", "printed"),
    [
        ("A bare Python", ["-c", "print('ready')"], "ready"),
        ("`pegsol solve english`", ["-c", COMMAND, "solve", "english"], "Solved: 31 jumps"),
        ("The same from a file", ["-c", COMMAND, "solve", "board.txt"], "31 jumps"),
        ("The same, drawn with a title and blanks", ["-c", COMMAND, "solve", "drawn.txt"], "31 jumps"),
        ("A Python that imports NumPy and HiGHS", ["-c", "import highspy; print('ready')"], "ready"),
    ],
    ids=["bare", "pegsol", "file", "drawn", "highs"],
)
def test_process(measure, label, arguments, printed, monkeypatch, tmp_path):
    # An installed package has its bytecode ready. Let the first round make it, whatever the shell has set.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text(str(pegsol.load("english")))
    (tmp_path / "drawn.txt").write_text("My board\n" + str(pegsol.load("english")).replace("#", " "))
    output = measure(label, lambda: subprocess.check_output([sys.executable, *arguments]), rounds=20)
    assert printed.encode() in output


def test_batch(measure, puzzle_set, tmp_path):
    lines = [json.dumps(record) for record in puzzle_set("solvable")] * 20
    (tmp_path / "puzzles.jsonl").write_text("\n".join(lines))
    command = [sys.executable, "-m", "pegsol", "batch", tmp_path / "puzzles.jsonl"]
    label = f"`pegsol batch` of `solvable` 20 times over: {len(lines):,} puzzles"
    output = measure(label, lambda: subprocess.run(command, capture_output=True).stdout, rounds=3)
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["solved"] * len(lines)
