"""Holds the lesson in `examples/` to pegsol's own answers, and to the figures that the docs quote."""

import re
import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import pegsol

ROOT = Path(__file__).parent.parent
LESSON = ROOT / "examples/recursion.py"
SVG = "{http://www.w3.org/2000/svg}"
lesson = SimpleNamespace(**runpy.run_path(str(LESSON)))


class WatchedTable(set):
    """Notes the number of each call that finds its position in the table."""

    def __init__(self, calls):
        self.calls, self.hits = calls, []

    def __contains__(self, pegs):
        found = super().__contains__(pegs)
        if found:
            self.hits.append(len(self.calls))
        return found


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """What the lesson prints, and its drawing."""
    path = tmp_path_factory.mktemp("lesson") / "tree.svg"
    done = subprocess.run([sys.executable, LESSON, path], capture_output=True, text=True, check=True)
    return SimpleNamespace(output=done.stdout, drawing=ElementTree.parse(path))


@pytest.mark.parametrize("after", ["4-1 6-4 1-6 7-2", "4-1 6-4 15-6 3-10", "6-1 13-6 7-9 10-8"])
@pytest.mark.parametrize("goal", ["any", 1, 13])
def test_both_searches_agree_with_solve(after, goal):
    puzzle = pegsol.load("triangle:5", vacancy=1, after=after, goal=goal)
    jumps = lesson.plain(puzzle, puzzle.pegs, [])
    assert jumps == lesson.with_table(puzzle, puzzle.pegs, [], set())
    assert (jumps is not None) == bool(pegsol.solve(puzzle))
    for jump in jumps or []:
        puzzle = puzzle.apply(jump)
    assert puzzle.is_solved == (jumps is not None)


def test_the_calls_for_a_lost_game(run):
    """Without a table there is a call for each sequence of jumps. With one, each position is opened once."""
    puzzle = pegsol.load("triangle:5", vacancy=5, goal=5)
    reached = []

    @cache
    def sequences(position):
        reached.append(position)
        return 1 + sum(sequences(position.apply(jump)) for jump in position.legal_jumps())

    plain = sequences(puzzle)
    assert len(reached) == pegsol.census(puzzle).reachable.positions
    with_table = 1 + sum(len(position.legal_jumps()) for position in reached)
    figures = f"{plain:,} calls without a table, and {with_table:,} with one"
    assert f"impossible\n  {figures}" in run.output
    assert figures in (ROOT / "docs/design.md").read_text()


def test_the_drawing_shows_every_call_and_marks_exactly_the_hits(run):
    puzzle, calls = lesson.ENDGAME, []
    table = WatchedTable(calls)
    lesson.with_table(puzzle, puzzle.pegs, calls, table)
    cards = run.drawing.findall(f"{SVG}g")
    drawn = [[circle.get("fill") == "black" for circle in card.iter(f"{SVG}circle")] for card in cards]
    assert drawn == [[hole in pegs for hole in puzzle.holes] for pegs in calls]
    marked = [number for number, card in enumerate(cards, 1) if card.get("class") == "hit"]
    assert marked == table.hits != []
    for number in marked:
        _, earlier = map(int, re.findall(r"\d+", cards[number - 1].find(f"{SVG}text").text))
        assert earlier < number
        assert calls[earlier - 1] == calls[number - 1]
    assert cards[-1].get("class") == "won"
    assert len({card.get("transform") for card in cards}) == len(cards)
