"""Programs written against a release keep working, and what it stored still opens."""

import gzip
import json
import shlex
import shutil
from functools import cache

import pytest
import released

import pegsol

# Wording, measures of work, and the choice among right answers.
FREE_TO_CHANGE = {"stats", "notes", "names", "shapes", "proof", "jumps", "moves", "continuation", "solution"}
FREE_TO_CHANGE |= {"steps", "pegsol_version"}
NEEDS_UPGRADE = {"show XXO/OXO"}  # examples that CHANGELOG.md has an upgrade step for


@pytest.fixture(params=sorted(released.FOLDER.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def record(release, name):
    return json.loads((release / f"{name}.json").read_text())


def assert_kept(old, new, where, values=True):
    """Objects may gain keys. Without `values` only the types count, but a filled list must stay filled."""
    if isinstance(old, dict | list):
        assert type(new) is type(old), where
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        for key in old.keys() - {"cases"}:  # their tree depends on HiGHS. The stored one must still verify
            assert_kept(old[key], new[key], f"{where}.{key}", values and key not in FREE_TO_CHANGE)
    elif isinstance(old, list):
        assert len(new) == len(old) if values else new or not old, where
        for one, other in zip(old, new, strict=False):
            assert_kept(one, other, where, values)
    else:
        assert old == new if values else type(old) is type(new), where


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"jumps": [{"to": [0, 2]}]}, {"jumps": []}),
        ({"jumps": [{"to": [0, 2]}]}, {"jumps": [{"to": []}]}),
        ({"jumps": [{"to": [0, 2]}]}, {"jumps": [{}]}),
        ({"proof": {"colourings": [[1]]}}, {"proof": {"colourings": []}}),
        ({"notes": ["a"]}, {"notes": "a"}),
        ({"moves": 1}, {"moves": "1"}),
        ({"levels": [1, 2]}, {"levels": [1]}),
        ({"status": "solved"}, {"status": "unknown"}),
    ],
)
def test_the_comparison_notices_a_broken_promise(old, new):
    assert_kept(old, old, "answer")
    with pytest.raises(AssertionError, match="answer"):
        assert_kept(old, new, "answer")


def test_the_comparison_allows_new_keys_and_other_right_answers():
    assert_kept({"jumps": [1, 2], "notes": []}, {"jumps": [3], "notes": ["a"], "more": 1}, "answer")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return cache(lambda name: released.run(name, tmp_path_factory.mktemp("released") / name))


def recorded_pages():
    """A page that several releases share is run once."""
    pages = {
        json.dumps(page): None for folder in released.FOLDER.iterdir() for page in record(folder, "examples")
    }
    return list(map(json.loads, sorted(pages)))


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore::pegsol.PuzzleWarning")
@pytest.mark.parametrize("page", recorded_pages())
def test_documented_examples_still_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("".join(page["python"]), {"pegsol": pegsol})
    for command in page["commands"]:
        command, _, saved = command.partition(" > ")
        code, output, errors = cli(*shlex.split(command))
        assert code in (0, 1, 3) or command in NEEDS_UPGRADE, (command, errors)
        if saved:
            (tmp_path / saved).write_text(output)


def test_json_keys_and_values(release, run):
    for name, lines in record(release, "commands").items():
        is_seeded = "--seed" in released.COMMANDS[name]  # a seed may give other puzzles in a later release
        assert_kept(lines, run(name), name, values=not is_seeded)


def test_stored_puzzles_and_results_open(release):
    stored = {name: lines[0] for name, lines in record(release, "commands").items() if name != "boards"}
    for each in stored.values():
        puzzle = each.get("puzzle", each)
        assert pegsol.load(json.dumps(each)).to_dict().items() <= puzzle.items()
    outcomes = {name: pegsol.verify(each).outcome for name, each in stored.items() if "proof" in each}
    assert len(outcomes) == {"1.0.0": 8, "1.1.0": 15, "1.2.0": 17, "2.0.0": 17}[release.name]
    unverified = {name for name, outcome in outcomes.items() if outcome != "verified"}
    assert unverified <= {"unknown", "fewest-moves", "most-pegs"}  # the last two claim to be the best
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


@pytest.mark.parametrize(
    "path", sorted(released.FOLDER.glob("*/game-hints")), ids=lambda path: path.parent.name
)
def test_files_of_hints_keep_their_format(path, tmp_path):
    """Games read these files with code of their own, so the same game must give the same contents."""
    released.run("game-hints", tmp_path / "again")
    assert gzip.decompress((tmp_path / "again").read_bytes()) == gzip.decompress(path.read_bytes())
