"""Programs written against a release keep working, and what it stored still opens."""

import json
import shutil

import pytest
import released

import pegsol

# Wording, measures of work, and the choice among right answers.
FREE_TO_CHANGE = {"stats", "notes", "names", "shapes", "proof", "jumps", "moves", "continuation", "solution"}


@pytest.fixture(params=sorted(released.FOLDER.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def record(release, name):
    return json.loads((release / f"{name}.json").read_text())


def assert_kept(old, new, where, values=True):
    """Objects may gain keys."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        for key in old:
            assert_kept(old[key], new[key], f"{where}.{key}", values and key not in FREE_TO_CHANGE)
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=values):
            assert_kept(one, other, where, values)
    else:
        assert old == new if values else type(old) is type(new), where


def test_names_arguments_and_flags(release):
    promised = set((release / "interface.txt").read_text().splitlines())
    assert len(promised) > 400
    assert promised - set(released.interface()) == set()


def test_json_keys_and_values(release, tmp_path):
    for name, lines in record(release, "commands").items():
        assert_kept(lines, released.run(name, tmp_path / name), name)


def test_routes(release):
    for name, answer in record(release, "routes").items():
        assert_kept(answer, released.route(name), name, values=name != "boards")


def test_seeds_keep_their_puzzles(release):
    for request, puzzle in record(release, "seeds"):
        assert pegsol.generate(**request).to_dict() == puzzle, request


def test_stored_puzzles_and_results_open(release):
    stored = {name: lines[0] for name, lines in record(release, "commands").items() if name != "boards"}
    for each in stored.values():
        puzzle = each.get("puzzle", each)
        assert pegsol.load(json.dumps(each)).to_dict().items() <= puzzle.items()
    outcomes = {name: pegsol.verify(each).outcome for name, each in stored.items() if "proof" in each}
    assert len(outcomes) == {"1.0.0": 8, "1.1.0": 15}[release.name]
    unverified = {name for name, outcome in outcomes.items() if outcome != "verified"}
    assert unverified == {"exhaustive-proof", "unknown"}
    assert "rejected" not in outcomes.values()


def test_finished_work_folders_need_no_more_work(release, tmp_path):
    folders = [path for path in release.iterdir() if path.is_dir()]
    assert len(folders) == 4
    for folder in folders:
        (again,) = released.run(folder.name, shutil.copytree(folder, tmp_path / folder.name))
        assert_kept(record(release, "commands")[folder.name][0], again, folder.name)
        assert again["stats"]["nodes"] == 0


@pytest.mark.parametrize(
    "path", sorted(released.FOLDER.glob("*/tablebase")), ids=lambda path: path.parent.name
)
def test_stored_tablebases_open(path):
    stored = pegsol.open_tablebase(path)
    fresh, every = pegsol.tablebase(stored.puzzle), list(range(1 << len(stored.puzzle.holes)))
    assert list(stored.wins(every)) == list(fresh.wins(every))
    assert stored.positions == fresh.positions > 0
