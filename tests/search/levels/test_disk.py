"""Counting on disk: the figures equal those in memory, whatever goes wrong."""

import errno
import os
import random
import shutil
import subprocess
import sys

import pytest
from samples import DATA, random_puzzle

import pegsol
from pegsol.questions import fewest_moves
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search.levels import disk, level
from pegsol.search.levels.engine import engine_for
from pegsol.search.levels.level import LevelStep

TRIANGLE = {"board": "triangle:5", "vacancy": "a2"}
QUESTIONS = {"count": {}, "census": {"games": True}}


def figures(result):
    return result.to_dict() | {"stats": None}


def answer(question, **arguments):
    return getattr(pegsol, question)(**TRIANGLE | QUESTIONS[question] | arguments)


def ask(question, **arguments):
    return figures(answer(question, **arguments))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(autouse=True)
def quick_files(tiny_levels, monkeypatch):
    """A level has at most two shards, each with its own files. No write waits for the disk."""
    monkeypatch.setattr(level, "MAX_SHARD_BITS", 1)
    monkeypatch.setattr(disk, "LARGEST_RUN", 1)
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.mark.parametrize("puzzles", [4, pytest.param(25, marks=pytest.mark.thorough)])
def test_random_puzzles(tmp_path, monkeypatch, puzzles):
    monkeypatch.setattr(level, "MAX_SHARD_BITS", 3)
    for seed in range(puzzles):
        puzzle = random_puzzle(seed, holes=[None, 70][seed % 2], pegs=8)
        for question in QUESTIONS:
            expected = ask(question, board=puzzle, vacancy=None)
            folder = tmp_path / f"{question}{seed}"
            assert ask(question, board=puzzle, vacancy=None, workdir=folder) == expected


@pytest.mark.parametrize("goal", ["any", "a2"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_a_finished_job_is_not_done_again(tmp_path, question, goal):
    expected = ask(question, goal=goal)
    assert ask(question, goal=goal, workdir=tmp_path) == expected
    again = answer(question, goal=goal, workdir=tmp_path)
    assert (figures(again), again.stats.nodes) == (expected, 0)


def test_winning_positions_are_read_from_the_folder(tmp_path):
    stored, held = (pegsol.census(**TRIANGLE, workdir=folder) for folder in (tmp_path, None))
    assert list(stored.winning_positions()) == list(held.winning_positions())


KILLED = """
import os, sys, pegsol
from pegsol.search.levels import level
question, folder, left = sys.argv[1], sys.argv[2], [int(sys.argv[3])]
level.SHARD_ROWS = 40
os.fsync = lambda _: None  # it matters only in a power cut
def count_down(event, _):
    if event in ("open", "os.rename", "os.remove") and str(_[0]).startswith(folder):
        left[0] -= 1
        if left[0] == 0:
            os._exit(9)
sys.addaudithook(count_down)
extra = {"games": True} if question == "census" else {}
getattr(pegsol, question)("triangle:5", vacancy="a2", workdir=folder, **extra)
"""


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(("folders", "runs"), [(1, 2), pytest.param(2, 5, marks=pytest.mark.thorough)])
def test_a_kill_at_any_moment_loses_one_level_at_most(tmp_path, question, folders, runs):
    rng, kills = random.Random(1), 0
    for folder in (tmp_path / str(number) for number in range(folders)):
        records = set()
        for _ in range(runs):
            moment = rng.randint(1, 150) + 4 * len(records)
            run = subprocess.run([sys.executable, "-c", KILLED, question, folder, str(moment)])
            kills += run.returncode == 9
            earlier, records = records, {path.name for path in folder.glob("*.level.pegsol")}
            assert earlier <= records
        assert ask(question, workdir=folder) == ask(question)
    assert kills > folders * runs / 2


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EIO])
def test_a_failed_write(tmp_path, monkeypatch, question, code):
    replace, rng = os.replace, random.Random(code)
    for _ in range(4):
        fuse = iter(range(rng.randint(0, 25)))

        def fail(*paths, fuse=fuse):
            if next(fuse, None) is None:
                raise OSError(code, os.strerror(code))
            replace(*paths)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", fail)
            if code == errno.ENOSPC:
                assert answer(question, workdir=tmp_path).stats.limit == "disk"
            else:
                with pytest.raises(pegsol.PuzzleError, match="Input/output error"):
                    ask(question, workdir=tmp_path)
    assert ask(question, workdir=tmp_path) == ask(question)


@pytest.mark.parametrize("files", [12, pytest.param(60, marks=pytest.mark.thorough)])
def test_any_damage_is_reported_and_nothing_is_deleted(tmp_path, files):
    rng = random.Random(0)
    ask("census", workdir=tmp_path)
    sound = contents(tmp_path)
    (tmp_path / "left.pegsol-part").write_text("half done")
    # The lock file is empty, so it cannot be damaged.
    for name in rng.sample(sorted(name for name in sound if sound[name]), files):
        data, at = sound[name], rng.randrange(len(sound[name]))
        other = sound[rng.choice([each for each in sorted(sound) if each != name and ".part-" in each])]
        harms = [data[:at], data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]]
        for harmed in [*harms, other] if name != "job.pegsol" else harms:
            (tmp_path / name).write_bytes(harmed)
            before = contents(tmp_path)
            with pytest.raises(pegsol.PuzzleError, match=f"{name} (is damaged|has format)"):
                ask("census", workdir=tmp_path)
            assert contents(tmp_path) == before
        (tmp_path / name).write_bytes(data)
    next(tmp_path.glob("winning-3.part-*")).unlink()
    with pytest.raises(pegsol.PuzzleError, match="missing"):
        ask("census", workdir=tmp_path)


def test_folders_that_are_not_ours_to_use(tmp_path):
    ask("count", workdir=tmp_path / "job")
    before = contents(tmp_path / "job")
    with pytest.raises(pegsol.PuzzleError, match="its puzzle differs"):
        ask("count", vacancy="a1", workdir=tmp_path / "job")
    with pytest.raises(pegsol.PuzzleError, match="its question differs"):
        ask("census", workdir=tmp_path / "job")
    with pytest.raises(pegsol.PuzzleError, match="other files, such as 'job'"):
        ask("count", workdir=tmp_path)
    with pytest.raises(pegsol.PuzzleError, match="cannot work in"):
        ask("count", workdir=tmp_path / "job/job.pegsol")
    assert (contents(tmp_path / "job"), os.listdir(tmp_path)) == (before, ["job"])


def test_a_folder_in_use(tmp_path):
    with pytest.raises(pegsol.PuzzleError, match="in use"):
        pegsol.census(
            "wiegleb", workdir=tmp_path, progress=lambda _: pegsol.census("wiegleb", workdir=tmp_path)
        )


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_half_done_folder_of_format_1_resumes(tmp_path, question):
    shutil.copytree(DATA / f"format-1/{question}", tmp_path, dirs_exist_ok=True)
    assert ask(question, workdir=tmp_path) == ask(question)


def test_fewest_moves_never_resumes_a_level_of_another_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(fewest_moves.Guesses, "take_turn", lambda *_: None)  # no beams
    puzzle = pegsol.load("triangle:5", goal="a1")
    for _ in range(2):
        with engine_for(puzzle, Team(unlimited(), 1), tmp_path) as engine:
            result = fewest_moves.shortest_solution(puzzle, engine)
        assert (result.status, result.moves) == ("solved", 10)
    assert len({path.name.split("-")[1] for path in tmp_path.glob("moves-*")}) > 1


def test_two_levels_cannot_share_a_name(tmp_path):
    with engine_for(pegsol.load("oo."), Team(unlimited(), 1), tmp_path) as engine:
        level = engine.step("twin", engine.seed([3]), LevelStep())
        with pytest.raises(RuntimeError, match="two levels are called twin"):
            engine.step("twin", level, LevelStep())


def test_a_missing_record_costs_no_file(tmp_path):
    shutil.copytree(DATA / "format-1/count", tmp_path, dirs_exist_ok=True)
    record = (tmp_path / "ahead-4.level.pegsol").read_bytes()
    (tmp_path / "ahead-4.level.pegsol").unlink()
    (tmp_path / "left.pegsol-part").write_text("half done")
    before = contents(tmp_path)
    with pytest.raises(pegsol.PuzzleError, match="record must be missing"):
        ask("count", workdir=tmp_path)
    assert contents(tmp_path) | {".lock": b""} == before | {".lock": b""}
    (tmp_path / "ahead-4.level.pegsol").write_bytes(record)
    assert ask("count", workdir=tmp_path) == ask("count")


def test_what_systems_leave_in_a_folder_is_left_alone(tmp_path):
    litter = [".DS_Store", "Thumbs.db", "desktop.ini", "._job.pegsol", "._ahead-1.run-0.pegsol"]
    (tmp_path / "lost+found").mkdir()
    for name in litter:
        (tmp_path / name).write_text("not ours")
    assert ask("count", workdir=tmp_path) == ask("count", workdir=tmp_path) == ask("count")
    assert {*litter, "lost+found"} < set(os.listdir(tmp_path))
