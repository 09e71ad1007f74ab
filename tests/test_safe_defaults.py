"""With default settings no file is lost, no false claim passes for true, and no setting goes unheard."""

import io
import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import pegsol

LEVEL = '{"board": "oo.o."}\n'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "solve in.svg -o in.svg",
        "show ./in.svg -o folder/../in.svg",
        "show link.svg -o in.svg",
        "show in.svg -o link.svg",
        "explain ooo.. --goal in.svg -o in.svg",
        "survey in.svg -o in.svg",
        "pack --from in.svg -o in.svg",
        "pack --count 1 --exclude in.svg -o in.svg",
        "hints plus --export in.svg",
        "tablebase line:5 -o in.svg",
    ],
)
def test_no_output_replaces_an_input_or_another_kind_of_file(cli, tmp_path, command):
    (tmp_path / "folder").mkdir()
    (tmp_path / "in.svg").write_text("oo.o.")
    os.link("in.svg", "link.svg")
    code, _, errors = cli(*command.split())
    assert (code, "will not replace" in errors, (tmp_path / "in.svg").read_text()) == (2, True, "oo.o.")


def test_nor_does_it_replace_standard_input_or_a_file_that_the_library_read(tmp_path):
    (path := tmp_path / "in.svg").write_text("oo.o.")
    with path.open() as file:
        command = [sys.executable, "-m", "pegsol", "show", "-", "-o", path]
        assert subprocess.run(command, stdin=file, capture_output=True).returncode == 2
    with pytest.raises(pegsol.PuzzleError, match="also an input"):
        pegsol.solve(path).save("in.svg")
    assert path.read_text() == "oo.o."


def test_hints_and_tablebases_replace_only_their_own_kind(tmp_path):
    savers = {
        "hints": lambda path: pegsol.save_hints("plus", path),
        "tablebase": pegsol.tablebase("line:5").save,
    }
    for name, save in savers.items():
        (tmp_path / name).touch()
        save(name)
        save(name)
    for name, save in zip(reversed(savers), savers.values(), strict=True):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(pegsol.PuzzleError, match="will not replace"):
            save(name)
        assert (tmp_path / name).read_bytes() == before


def test_sheets_spare_other_files_and_show_their_pack(cli, tmp_path):
    levels, answers = tmp_path / "lv.html", tmp_path / "lv-answers.html"
    answers.write_text("my homework")
    assert cli("pack", "--count", 2, "-o", levels)[0] == 2
    assert (answers.read_text(), levels.exists()) == ("my homework", False)
    answers.unlink()
    marks = []
    for pegs in (5, 6):
        assert cli("pack", "--count", 2, "--seed", 1, "--pegs", pegs, "-o", levels)[0] == 0
        marks.append({re.search(r"\(pack (\w+)\)", each.read_text())[1] for each in (levels, answers)})
    assert (len(marks[0]), len(marks[1]), marks[0] == marks[1]) == (1, 1, False)


@pytest.mark.filterwarnings("ignore:made")
def test_a_pack_that_fell_short_replaces_no_sheets(cli, tmp_path):
    cli("pack", "--count", 3, "-o", "lv.svg")
    before = (tmp_path / "lv.svg").read_text()
    code, output, errors = cli("pack", "line:5", "--count", 30, "--pegs", 2, "-o", "lv.svg")
    assert (code, bool(output), "left as they are" in errors) == (3, True, True)
    with pytest.raises(pegsol.PuzzleError, match="fell short"):
        pegsol.pack("line:5", count=30, pegs=2).save("lv.svg")
    assert (tmp_path / "lv.svg").read_text() == before


@pytest.mark.parametrize("option", ["--exclude", "--from"])
def test_a_file_of_no_levels_or_of_no_end_is_refused(cli, tmp_path, option):
    (tmp_path / "empty").touch()
    assert "holds no levels" in cli("pack", option, "empty")[2]
    assert not os.path.exists("/dev/zero") or "too large" in cli("pack", option, "/dev/zero")[2]


@pytest.mark.parametrize(
    "ask", [pegsol.solve, pegsol.explain, pegsol.fewest_moves, pegsol.hints, pegsol.count]
)
def test_an_answer_is_true_only_if_solved(ask):
    assert (bool(ask("oo.")), bool(ask("oo.", goal="a1"))) == (True, False)
    with pytest.raises(pegsol.LimitReached, match="neither true nor false"):
        bool(ask("english", time_limit=0))


def test_a_repr_says_what_there_is():
    results = pegsol.solve("oo."), pegsol.solve(goal="d3"), pegsol.solve(time_limit=0), pegsol.explain("oo.")
    assert list(map(repr, results)) == [
        "<Result solved: 1 jump in 1 move>",
        "<Result impossible: class proof>",
        "<Result unknown: time limit>",
        "<Explanation solved: 1 jump in 1 move>",
    ]


def test_verified_means_every_claim():
    saved = pegsol.solve("english").to_dict()
    for claim in ({"lower_bound": saved["moves"]}, {"solutions": "1"}):
        found = pegsol.verify(saved | claim)
        assert (found.outcome, "reach the goal" in found.explanation) == ("unverifiable", True)
    assert pegsol.verify(pegsol.fewest_pegs("french", vacancy="d4")).outcome == "unverifiable"
    assert pegsol.verify(pegsol.fewest_pegs("oo..o")).outcome == "verified"  # it has few enough games to play


@pytest.mark.parametrize("form", [pegsol.Puzzle.to_dict, lambda puzzle: puzzle, str])
def test_rate_applies_its_settings_to_every_form_of_puzzle(form):
    (level,) = pegsol.rate([form(pegsol.load("o../.o./..."))], goal="c3", lattice="diagonal")
    assert (level.puzzle.goal.holes, level.puzzle.lattice) == ({(2, 2)}, "diagonal")


@pytest.mark.parametrize(
    "command",
    [
        "solve --json --plan",
        "solve --json --steps",
        "solve --plan --steps",
        "solve --json --notation numbers",
        "solve --fewest-pegs --goal d4",
        "show --json --tatham",
        "show --tatham --goal d4",
        "survey --json --csv",
        "pack --notation numbers",
        "batch --ask most-pegs --goal d4",
    ],
)
def test_an_option_that_would_go_unheard_is_refused(cli, command):
    assert cli(*command.split())[:2] == (2, "")


def test_a_batch_line_that_goes_against_an_option_is_refused(cli, tmp_path):
    (tmp_path / "lines").write_text(
        '{"board": "oo.", "goal": "a1"}\n{"board": "oo.", "goal": "c1"}\n' + LEVEL
    )
    output = cli("batch", "lines", "--goal", "c1", "--threads", 1)[1]
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["error", "solved", "impossible"]


def test_a_tablebase_takes_a_list_as_long_as_its_holes():
    assert list(pegsol.tablebase("line:4").wins([0b0011, 0b1001, 0b0001, 0b1111])) == [
        True,
        False,
        True,
        False,
    ]


class EndlessLevels(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[: len(LEVEL)] = LEVEL.encode()
        return len(LEVEL)


@pytest.mark.parametrize(
    "make", [pegsol.rate, lambda levels, **limits: pegsol.pack(exclude=levels, **limits)]
)
def test_reading_levels_counts_against_the_time_limit(make):
    with pytest.warns(pegsol.PuzzleWarning, match="time limit"):
        made = make(io.BufferedReader(EndlessLevels()), time_limit=0.05)
    assert (len(made), made.stats.limit) == (0, "time")


@pytest.mark.parametrize("name", ["a\x1b[31mb", "a\0b", "a\ud83db", "a\uffffb", "a<&>b"])
def test_any_name_gives_a_sound_sheet(cli, tmp_path, name):
    (tmp_path / "own").write_text(json.dumps({"board": "oo.o.", "name": name}))
    code, output, _ = cli("pack", "--from", "own", "-o", "own.svg")
    assert (code, json.loads(output)["name"]) == (0, name)
    assert re.search("a.+b", "".join(ElementTree.parse(tmp_path / "own.svg").getroot().itertext()))
