"""Holds the docs to the product: their `$ pegsol` examples, and the names that they must explain.

pytest runs their Python examples as doctests.
"""

import doctest
import json
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

import pegsol

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(block, id=f"{page.name}:{block.splitlines()[0]}")
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
]


@pytest.mark.parametrize("block", EXAMPLES)
def test_example(block, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, expected in re.findall(r"^\$ pegsol (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        command, _, saved = command.partition(" > ")
        _, output, errors = cli(*shlex.split(command))
        if saved:
            Path(saved).write_text(output)
            output = ""
        expected = re.sub(r"\d+\.\d m?s\b", "...", expected)
        assert doctest.OutputChecker().check_output(expected, output + errors, doctest.ELLIPSIS), (
            output + errors
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / file if file else page).read_text())
        assert anchor in ["", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)]


def test_the_example_of_a_proof_holds():
    assert pegsol.verify((ROOT / "docs/proofs.md").read_text().split("```json")[1].split("```")[0])


def test_the_records_replay(cli):
    page = (ROOT / "docs/results.md").read_text()
    claimed = re.findall(r"^\|[^|]*\| \*\*(\d+)", page, re.MULTILINE)
    games = re.findall(r"pegsol solve (.*) --fewest-moves.*\n```\n\n```text\n([^`]*)", page)
    assert len(games) == 2
    for (puzzle, moves), length in zip(games, claimed, strict=True):
        review = json.loads(cli("check", *puzzle.split(), moves, "--json")[1])
        assert (review["status"], review["continuation"]) == ("solved", [])
        jumps = review["jumps"]
        assert 1 + sum(one["to"] != other["from"] for one, other in pairwise(jumps)) == int(length)


def test_the_manual_names_all_that_is_exported():
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in pegsol.__all__ if not re.search(rf"`(pegsol\.)?{name}\b", manual)] == []
