"""The tablebase against `solve` and the naive solver, its samples, and its file."""

import json
import os
import pickle
import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from pathlib import Path

import naive
import numpy as np
import pytest
from samples import random_puzzle

import pegsol

STORED = Path(__file__).parents[1] / "data/format-1-triangle.tablebase"


@pytest.fixture(scope="module")
def english():
    return pegsol.tablebase("english")


@pytest.fixture(scope="module")
def triangle():
    return pegsol.tablebase("cracker-barrel")


def rows_of(packed, holes):
    return (packed[:, None] >> np.arange(holes, dtype=np.uint64) & np.uint64(1)).astype(bool)


@pytest.mark.parametrize("boards", [12, pytest.param(40, marks=pytest.mark.thorough)])
def test_every_position_of_small_boards(build, tmp_path, boards):
    for seed in range(boards):
        puzzle = random_puzzle(seed, holes=1 + seed % 12)
        tablebase, game = pegsol.tablebase(puzzle, threads=1 + seed % 2), naive.Game(puzzle)
        packed = np.arange(1 << len(puzzle.holes), dtype=np.uint64)
        rows = rows_of(packed, len(puzzle.holes))
        right = [game.wins(frozenset(compress(puzzle.holes, row))) for row in rows]
        assert tablebase.wins(packed).tolist() == tablebase.wins(rows).tolist() == right, repr(puzzle)
        by_pegs = np.bincount(rows[right].sum(1), minlength=rows.shape[1] + 1)
        assert list(tablebase.by_pegs) == by_pegs.tolist()
        tablebase.save(tmp_path / str(seed))
        opened = pegsol.open_tablebase(tmp_path / str(seed))
        assert (opened.puzzle, opened.wins(puzzle)) == (puzzle, game.wins(puzzle.pegs))


@pytest.mark.parametrize(
    ("board", "goal", "lattice"),
    [
        pytest.param("english", "d4", "square", marks=pytest.mark.thorough),
        ("rectangle:5x5", "any", "square"),
        ("triangle:6", "any", "triangular"),
        ("diamond:7", "a4,g4", "diagonal"),
    ],
)
def test_against_solve_in_every_class(board, goal, lattice):
    puzzle, rng = pegsol.load(board, goal=goal, lattice=lattice), np.random.default_rng(1)
    tablebase = pegsol.tablebase(puzzle)
    anyhow = rng.random((100, len(puzzle.holes))) < 0.4
    winning, losing = (tablebase.sample(40, pegs=12, winning=each, seed=1) for each in (True, False))
    rows = np.vstack([anyhow[anyhow.any(1)], winning, losing])
    statuses = [pegsol.solve(puzzle.with_pegs(row)).status for row in rows]
    assert np.where(tablebase.wins(rows), "solved", "impossible").tolist() == statuses
    assert tablebase.wins(rows[-80:]).tolist() == [True] * 40 + [False] * 40


def test_the_published_counts(english):
    assert english.positions == 187_636_299
    assert english.by_pegs[:5] == (0, 1, 4, 12, 60)
    assert isinstance(english, pegsol.Tablebase)


def test_a_sample_is_even_seeded_and_has_no_repeats(triangle):
    every = triangle.sample(10**30, pegs=4)
    assert len(every) == len(np.unique(every, axis=0)) == triangle.by_pegs[4]
    assert triangle.wins(every).all()
    assert (every.sum(1) == 4).all()
    assert np.array_equal(*(triangle.sample(9, pegs=7, seed=3) for _ in range(2)))
    firsts = np.vstack([triangle.sample(3, pegs=1, seed=seed)[0] for seed in range(750)]).sum(0)
    assert 30 < firsts.min() <= firsts.max() < 70
    assert triangle.sample(5, pegs=0).shape == triangle.sample(0, pegs=5).shape == (0, 15)


def test_the_losing_positions_of_a_sample_pass_the_class_test():
    puzzle = pegsol.load("rectangle:3x4", vacancy="a1", goal="a1")
    rows = rows_of(np.arange(1 << 12, dtype=np.uint64), 12)
    proofs = {tuple(row): pegsol.solve(puzzle.with_pegs(row)).proof for row in rows[rows.sum(1) == 5]}
    losing = pegsol.tablebase(puzzle).sample(1000, pegs=5, winning=False)
    assert len(losing) > 0
    assert sorted(map(tuple, losing)) == sorted(row for row, p in proofs.items() if p and p.kind != "class")


def test_the_shape_of_the_answer_follows_the_positions(triangle):
    start = triangle.puzzle.to_array()
    assert triangle.wins(start) is np.True_
    assert triangle.wins(np.tile(start, (2, 3, 1))).shape == (2, 3)
    assert triangle.wins(np.asfortranarray(np.tile(start, (4, 1)))).all()
    assert triangle.wins(np.tile(start, (4, 1)).astype(np.float32)).all()
    assert triangle.wins([3, 1, 0]).tolist() == [True, True, False]
    assert triangle.wins(np.array([3, 9, 1, 9], ">u8")[::2]).all()
    assert triangle.wins(np.ones(15, np.uint64)).shape == (15,)
    assert triangle.wins(np.empty(0, np.uint64)).shape == triangle.wins(np.empty((0, 15), bool)).shape == (0,)


@pytest.mark.parametrize(
    ("positions", "message"),
    [
        (np.ones((2, 14), bool), "each of the 15 holes"),
        (np.full((2, 15), 2), "each of the 15 holes"),
        (np.full((2, 15), 0.5), "float64"),
        (np.array([1 << 15], np.uint64), "2 \\*\\* 15"),
        (np.array([-1]), "between 0 and"),
        ([1 << 70], "packed in uint64"),
        ([1] * 14, "each of the 15 holes"),
        (np.ones(49, int), "each of the 15 holes"),
        ("oo.", "not 'oo.'"),
        ([[True], [True, False]], "booleans"),
        (None, "None"),
        (pegsol.load("english"), "another board"),
        (pegsol.load("cracker-barrel", lattice="square"), "another lattice"),
        (pegsol.load("cracker-barrel", goal="a1"), "goal is 'a1'"),
    ],
)
def test_bad_positions(triangle, positions, message):
    with pytest.raises(pegsol.PuzzleError, match=message):
        triangle.wins(positions)


def test_a_puzzle_with_another_goal_is_refused_even_by_default(english):
    with pytest.raises(pegsol.PuzzleError, match="answers for 'd4'"):
        english.wins(pegsol.load("english", pegs_at="d2,d3,a3", goal="any"))


def test_too_little_memory_is_said_beforehand():
    with pytest.raises(
        pegsol.LimitReached, match=r"needs 256\.\d GiB of memory, and the limit is 1\.0 MiB"
    ) as error:
        pegsol.tablebase("wiegleb", goal="e5", memory_limit=1 << 20, threads=1)
    assert pickle.loads(pickle.dumps(error.value)).limit == "memory"
    with pytest.raises(pegsol.LimitReached, match="time limit"):
        pegsol.tablebase("english", time_limit=0.01)
    with pytest.raises(pegsol.PuzzleError, match="limit is 64"):
        pegsol.tablebase("rectangle:10x10")


def read_as_documented(data, pegs):
    """docs/formats.md, with none of pegsol's code."""
    magic, version, length, checksum = struct.unpack_from("<8sIII", data)
    assert (magic, version, checksum) == (b"pegsolTB", 1, zlib.crc32(data[20 : 20 + length]))
    header = json.loads(data[20 : 20 + length])
    parities = [sum(pegs[hole] for hole in holes) % 2 for holes in header["colourings"]]
    for each in header["classes"]:
        if each["parities"] == parities:
            index = sum(pegs[hole] << bit for bit, hole in enumerate(each["free"]))
            return bool(data[20 + length + each["offset"] + index // 8] >> index % 8 & 1)
    return False


def test_a_saved_file_is_as_documented_and_a_stored_one_still_opens(triangle, tmp_path):
    triangle.save(tmp_path / "new")
    packed = np.arange(1 << 15, dtype=np.uint64)
    right, rows = triangle.wins(packed), rows_of(packed[::37], 15).tolist()
    for path in (tmp_path / "new", STORED):
        opened = pickle.loads(pickle.dumps(pegsol.open_tablebase(path)))
        assert (opened.puzzle, opened.by_pegs) == (triangle.puzzle, triangle.by_pegs)
        assert np.array_equal(opened.wins(packed), right)
        assert len(opened.sample(10**6, pegs=7)) == triangle.by_pegs[7]
        data = path.read_bytes()
        assert [read_as_documented(data, row) for row in rows] == right[::37].tolist()


def test_any_damage_to_a_small_file_is_found_as_it_opens(tmp_path):
    data, rng = STORED.read_bytes(), random.Random(0)
    places = [*range(24), *rng.sample(range(len(data)), 100), len(data) - 1]
    spoilt = [data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :] for at in places]
    for number, each in enumerate([*spoilt, *(data[:at] for at in places), data + b"\n"]):
        (path := tmp_path / str(number)).write_bytes(each)
        with pytest.raises(pegsol.PuzzleError, match=r"is damaged|is not a tablebase|has format"):
            pegsol.open_tablebase(path)


@pytest.mark.parametrize(
    "change",
    [
        {"bytes": None},
        {"puzzle": 5},
        {"by_pegs": []},
        {"by_pegs": [float("inf")] * 16},
        {"classes": []},
        {"colourings": [[99]]},
        {"classes": [{"parities": [0, 1], "free": list(range(13)), "offset": 1 << 40}]},
    ],
)
def test_a_wrong_header_with_a_good_checksum(tmp_path, change):
    data = STORED.read_bytes()
    text = json.dumps(json.loads(data[20:4096]) | change).ljust(4076).encode()
    (tmp_path / "file").write_bytes(data[:16] + struct.pack("<I", zlib.crc32(text)) + text + data[4096:])
    with pytest.raises(pegsol.PuzzleError, match="is damaged: its header"):
        pegsol.open_tablebase(tmp_path / "file")


def test_damage_to_a_large_file_is_found_before_it_can_mislead(english, tmp_path):
    english.save(path := tmp_path / "english")
    rows = english.sample(20_000, pegs=16, seed=0)
    with ThreadPoolExecutor(3) as pool:
        assert all(each.all() for each in pool.map(pegsol.open_tablebase(path).wins, [rows] * 3))
    with path.open("r+b") as file:
        file.seek(30 << 20)
        file.write(bytes(100_000))
    opened = pegsol.open_tablebase(path)
    copy = tmp_path / "copy"
    for use in (
        opened.check,
        lambda: opened.wins(rows),
        lambda: opened.sample(1, pegs=3),
        lambda: opened.save(copy),
    ):
        with pytest.raises(pegsol.PuzzleError, match="piece 119 fails its checksum"):
            use()
    assert list(tmp_path.iterdir()) == [path]


def test_paths_that_will_not_do(triangle, tmp_path):
    for path, message in [
        (tmp_path, "is a folder"),
        (tmp_path / "no/file", "no such folder"),
        ("-", "a stream"),
        (5, "a path"),
    ]:
        with pytest.raises(pegsol.PuzzleError, match=message):
            triangle.save(path)
    with pytest.raises(pegsol.PuzzleError, match="cannot read"):
        pegsol.open_tablebase(tmp_path / "none")
    with pytest.raises(pegsol.PuzzleError, match="save it"):
        pickle.dumps(triangle)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes, and to replace a file that is open")
def test_a_pipe_is_no_file_and_a_replaced_file_is_noticed(triangle, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for use in (triangle.save, pegsol.open_tablebase):
        with pytest.raises(pegsol.PuzzleError, match="a stream or a device"):
            use(tmp_path / "pipe")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(triangle.save, [tmp_path / "file"] * 30)) == [None] * 30
    pickled = pickle.dumps(pegsol.open_tablebase(tmp_path / "file"))
    pegsol.tablebase("cracker-barrel", goal="a1").save(tmp_path / "file")
    with pytest.raises(pegsol.PuzzleError, match="another tablebase"):
        pickle.loads(pickled)


def test_the_command(cli, tmp_path):
    code, output, _ = cli("tablebase", "cracker-barrel", "--goal", "a1", "-o", tmp_path / "file")
    positions = pegsol.open_tablebase(tmp_path / "file").positions
    assert (code, output.split("all")[1].split()[0]) == (0, f"{positions:,}")
    answer = json.loads(cli("tablebase", "cracker-barrel", "--goal", "a1", "--json")[1])
    assert answer["positions"] == str(positions)
    code, _, errors = cli("tablebase", "diamond:9", "--goal", "f2", "--memory-limit", "1MB")
    assert (code, errors.split()[:6]) == (3, ["pegsol:", "this", "tablebase", "needs", "16.1", "GiB"])
    assert cli("tablebase", "wiegleb", "-o", tmp_path)[0] == 2
