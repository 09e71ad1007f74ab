"""Levels to ship: symmetric ones, a curve, extending a pack, the user's own, and hints for a whole game."""

import json
import re
import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from itertools import combinations, islice, product
from math import dist
from pathlib import Path

import naive
import numpy as np
import pandas as pd
import pytest

import pegsol
from pegsol.model import flood


def drawn(puzzle, holes):
    """Each hole's place, in hundredths from the middle of the board's width."""
    points = dict(zip(puzzle.holes, puzzle.board.points, strict=True))
    middle = (min(x for x, _ in points.values()) + max(x for x, _ in points.values())) / 2
    return {(round(100 * (points[hole][0] - middle)), round(100 * points[hole][1])) for hole in holes}


def plain_greedy_chance(puzzle):
    if puzzle.is_solved:
        return Fraction(1)
    after = [puzzle.apply(jump) for jump in puzzle.legal_jumps()]
    if any(each.is_solved for each in after) or not after:
        return Fraction(bool(after))
    points = dict(zip(puzzle.holes, puzzle.board.points, strict=True))
    spreads = [
        round(sum(dist(points[a], points[b]) ** 2 for a, b in combinations(each.pegs, 2))) for each in after
    ]
    best = [each for each, spread in zip(after, spreads, strict=True) if spread == min(spreads)]
    return sum(map(plain_greedy_chance, best)) / len(best)


@pytest.mark.parametrize("lattice", ["square", "diagonal", "triangular", "mirrored-triangular"])
def test_symmetric_levels_and_their_greedy_chances(lattice):
    pack = pegsol.pack(count=12, pegs="7..10", symmetric=True, lattice=lattice, max_size="7x8", seed=2)
    assert len({level.puzzle.board for level in pack}) >= 6
    shapes = 0
    for level in pack:
        puzzle = level.puzzle
        holes, pegs = drawn(puzzle, puzzle.holes), drawn(puzzle, puzzle.pegs)
        assert [{(-x, y) for x, y in part} for part in (holes, pegs)] == [holes, pegs]
        joined = flood(min(pegs), lambda at, pegs=pegs: [peg for peg in pegs if dist(at, peg) < 102])
        shapes += len(joined) == len(pegs)
        assert (puzzle.board.height <= 7, puzzle.board.width <= 8) == (True, True)
        assert level.par == pegsol.fewest_moves(puzzle).moves
        assert level.greedy_chance == pytest.approx(float(plain_greedy_chance(puzzle)))
    assert shapes >= 6  # the easy levels may be spread out


def test_a_symmetric_pack_is_the_same_on_any_threads_and_some_levels_have_more_symmetry():
    one, two = (
        pegsol.pack("english", count=16, pegs="12..13", symmetric=True, seed=1, threads=n) for n in (1, 2)
    )
    assert one.levels == two.levels
    assert {len(level.puzzle.symmetries()) > 2 for level in one} == {True, False}


def test_a_curve_sets_the_shares_and_holds_for_a_greedy_player():
    pack = pegsol.pack(count=21, pegs="6..12", curve="2:2:1", seed=1)
    assert Counter(level.difficulty for level in pack) == {"easy": 8, "medium": 9, "hard": 4}
    assert min(level.greedy_chance for level in pack if level.difficulty == "easy") >= 0.5
    assert max(level.greedy_chance for level in pack if level.difficulty == "hard") < 0.1


def test_a_curve_that_cannot_be_met_names_the_difficulty():
    with pytest.warns(pegsol.PuzzleWarning, match="made 2 of 4 levels, and found no further hard puzzle"):
        pegsol.pack("line:9", count=4, pegs="3..4", curve=(1, 0, 1), seed=1)


def test_a_pack_is_extended_with_no_repeats(cli, tmp_path):
    request = ["pack", "triangle:5", "--count", 6, "--pegs", 5, "--seed", 1]
    files, starts = [], set()
    for name in "abc":
        (tmp_path / name).write_text(lines := cli(*request, *files)[1])
        starts |= {pegsol.load(json.loads(line)).canonical() for line in lines.splitlines()}
        files += ["--exclude", tmp_path / name]
    assert len(starts) == 18
    first = pegsol.pack(count=4, seed=1)
    more = pegsol.pack(count=4, seed=1, exclude=first)
    assert len({level.puzzle.canonical() for level in (*first, *more)}) == 8


def pattern(level):
    """The pegs' shape on the square lattice, in any place and turn."""
    pegs = np.array(sorted(level.puzzle.pegs))
    images = [order * signs for order in (pegs, pegs[:, ::-1]) for signs in product((1, -1), repeat=2)]
    return min(tuple(sorted(map(tuple, image - image.min(axis=0)))) for image in images)


@pytest.mark.filterwarnings("ignore:found too few")
@pytest.mark.parametrize(
    "request_", [{"symmetric": True, "max_size": 7}, {"board": "english", "pegs": "3..7"}]
)
def test_no_pattern_of_pegs_is_repeated(request_):
    first = pegsol.pack(count=18, seed=1, **request_)
    elsewhere = pegsol.pack("rectangle:6x6", count=6, pegs="4..6", seed=1, exclude=first)
    assert len({pattern(level) for level in (*first, *elsewhere)}) == 24


@pytest.mark.parametrize("request_", [{}, {"symmetric": True, "pegs": "6..14"}])
def test_a_pack_has_all_three_difficulties_by_default(request_):
    counts = Counter(level.difficulty for level in pegsol.pack(count=18, seed=1, **request_))
    assert min(counts[each] for each in ("easy", "medium", "hard")) >= 4


def test_a_difficulty_that_cannot_be_had_does_not_starve_the_others():
    with pytest.warns(pegsol.PuzzleWarning, match="made 4 of 8 levels, and found no further easy puzzle"):
        pack = pegsol.pack("english", goal="d4", count=8, pegs="10..13", curve=(2, 1, 1), seed=1)
    assert Counter(level.difficulty for level in pack) == {"medium": 2, "hard": 2}


def test_a_level_that_only_random_play_finds_easy_is_medium():
    levels = pegsol.rate(level.puzzle for level in islice(pegsol.generate_many(pegs=6, seed=1), 40))
    lures = [level for level in levels if level.win_chance >= 0.1 and level.greedy_chance < 0.5]
    assert {level.difficulty for level in lures} == {"medium"}


def test_rating_a_packs_own_levels_gives_their_records_again():
    pack = pegsol.pack(count=6, seed=4, hints=True)
    again = pegsol.rate(pack[::-1], hints=True)
    assert sorted(map(json.dumps, (level.to_dict() | {"seed": 4} for level in again))) == sorted(
        str(pack).split("\n")
    )


def test_hand_drawn_levels_get_sheets_and_a_lost_one_is_named(cli, tmp_path):
    (tmp_path / "own.txt").write_bytes("\ufeffoo.o.\r\n\r\no.o\r\n\r\n.o.\r\n.o.\r\n...\r\n".encode())
    code, lines, said = cli("pack", "--from", tmp_path / "own.txt", "--hints", "-o", tmp_path / "own.html")
    assert (code, "'line 3' cannot be won" in said) == (3, True)
    assert {json.loads(line)["name"] for line in lines.splitlines()} == {"line 1", "line 5"}
    assert "line 5" in (tmp_path / "own-answers.html").read_text()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: pegsol.pack(curve=(1, 2)), "such as 2:2:1"),
        (lambda: pegsol.pack(curve="1:nan:1"), "such as 2:2:1"),
        (lambda: pegsol.pack(curve=(1, 1, 1), difficulty="easy"), "cannot go with"),
        (lambda: pegsol.pack("ooo#/oooo/#oo.", symmetric=True), "not its own mirror image"),
        (lambda: pegsol.pack(exclude="levels.jsonl"), "a Path to a file"),
        (lambda: pegsol.rate(["plus", "english"]), "'puzzle 2' cannot be rated: the limit is 24 pegs"),
        (lambda: pegsol.rate(["plus", "nonsense"]), "puzzle 2: unknown board"),
        (lambda: pegsol.rate([]), "no levels"),
        (lambda: pegsol.rate(["hoppers"]), "no kept peg"),
        (lambda: pegsol.save_hints("french", "unwritten"), "too large"),
        (lambda: pegsol.load().apply(np.array([0, 1, 5])), "not a row"),
    ],
)
def test_bad_requests(ask, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        ask()


def test_a_pack_is_a_data_frame():
    pack = pegsol.pack(count=3, seed=1)
    assert pd.DataFrame(pack)[["par", "greedy_chance"]].values.tolist() == [
        [x.par, x.greedy_chance] for x in pack
    ]


def test_numpy_shuffles_whole_levels():
    pack, dice = pegsol.pack(count=3, seed=1), np.random.default_rng(0)
    assert {dice.choice(pack), *dice.permutation(list(pack))} == set(pack)


def test_excluded_pictures_are_read_on_the_packs_lattice(tmp_path):
    request = {"board": "rectangle:4x4", "lattice": "diagonal", "pegs": 5, "count": 5, "seed": 1}
    first = pegsol.pack(**request)
    (tmp_path / "drawn").write_text("\n\n".join(str(level.puzzle) for level in first))
    more = pegsol.pack(**request, exclude=[tmp_path / "drawn", pegsol.load("hoppers")])
    assert len({level.puzzle.canonical() for level in (*first, *more)}) == 10


def test_a_census_draws_its_winners_and_its_near_misses():
    puzzle = pegsol.load("cracker-barrel")
    game, census = naive.Game(puzzle), pegsol.census(puzzle)
    levels = list(game.levels())
    for made in (0, 4, 9):
        parents = [puzzle._replace(pegs=pegs) for pegs in levels[made - 1] if made and game.wins(pegs)]
        children = {parent.apply(jump).pegs for parent in parents for jump in parent.legal_jumps()}
        expected = set(filter(game.wins, levels[made])), {pegs for pegs in children if not game.wins(pegs)}
        for winning, positions in zip((True, False), expected, strict=True):
            rows = census.sample(10_000, pegs=14 - made, winning=winning)
            assert Counter(puzzle.with_pegs(row).pegs for row in rows) == Counter(positions)
    assert census.sample(5, pegs=8, seed=1).tolist() == census.sample(5, pegs=8, seed=1).tolist()


def test_apply_takes_a_row_of_the_jump_table():
    for puzzle in (pegsol.load(), pegsol.from_lines([(2, 0, 1)], vacancy=[1])):
        row = puzzle.jump_table()[puzzle.legal_mask(puzzle.to_array())][0]
        assert puzzle.apply(row) == puzzle.apply(puzzle.legal_jumps()[0])


PLAYER = """
const [file, asked] = process.argv.slice(1).map((name) => require("fs").readFileSync(name));
readHints(new Blob([file])).then((canWin) => console.log(JSON.stringify(JSON.parse(asked).map(canWin))));
"""


def read_in_node(folder, positions):
    (reader,) = re.findall(
        r"(?s)```js\n(.*?)```", (Path(__file__).parents[2] / "docs/formats.md").read_text()
    )
    (folder / "asked").write_text(json.dumps([each.to_dict()["board"] for each in positions]))
    command = ["node", "-e", reader + PLAYER, folder / "hints", folder / "asked"]
    return json.loads(subprocess.run(command, capture_output=True, text=True).stdout or "null")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize(
    "settings",
    [
        {"board": "cracker-barrel"},
        {"board": "plus", "goal": "at-most:2"},
        {"board": "rectangle:8x8", "pegs_at": "a1,b1,b2,c3,g8,h8,f7", "goal": "reach:f6"},
    ],
)
def test_the_docs_reader_of_a_games_hints(tmp_path, settings):
    puzzle = pegsol.load(settings)
    census = pegsol.save_hints(puzzle, tmp_path / "hints")
    winning = set(census.winning_positions())
    reached = [puzzle._replace(pegs=pegs) for level in naive.Game(puzzle).levels() for pegs in level]
    assert read_in_node(tmp_path, reached) == [each.pegs in winning for each in reached]
    data = bytearray((tmp_path / "hints").read_bytes())
    data[-6] ^= 1
    (tmp_path / "hints").write_bytes(data)
    assert read_in_node(tmp_path, reached) is None


@pytest.mark.thorough
def test_the_english_games_hints_take_under_a_megabyte(cli, tmp_path):
    assert cli("hints", "english", "--export", tmp_path / "hints")[0] == 0
    assert (tmp_path / "hints").stat().st_size < 1_000_000
    puzzle, asked = pegsol.load(), []
    for jump in pegsol.solve().jumps:
        asked += [puzzle.apply(each) for each in puzzle.legal_jumps()]
        puzzle = puzzle.apply(jump)
    table = pegsol.tablebase()
    assert read_in_node(tmp_path, asked) == [table.wins(each) for each in asked]


def test_a_lost_game_writes_no_hints(cli, tmp_path):
    assert cli("hints", "o.o", "--export", tmp_path / "hints")[0] == 1
    assert not (tmp_path / "hints").exists()


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Heart", "Heart"),
        ("Cat", "Cat"),
        ("Level 7:", "Level 7"),
        ("# Two hearts", "Two hearts"),
        ("// C\u0153ur", "C\u0153ur"),
        ("```", "line 2"),
        ("3x3", "line 1"),
    ],
)
def test_a_level_keeps_its_title(tmp_path, above, name):
    (tmp_path / "own.txt").write_text(f"{above}\n#o.\n.o.\n...\n\noo.\n", "utf-8")
    pack = pegsol.rate(tmp_path / "own.txt")
    assert {level.name for level in pack} == {name, "line 6"}
    assert name in pack.to_svg()


def test_a_lost_level_comes_with_the_pegs_that_would_mend_it():
    with pytest.warns(pegsol.PuzzleWarning, match="cannot be won"):
        pack = pegsol.rate([{"name": "Gap", "board": "oo..o"}])
    assert pack.shortfall.endswith("'Gap' cannot be won, but can if you take the peg from e1")


def test_titles_as_designers_write_them(tmp_path):
    ring = "\n".join(["......."] * 2 + ["..oo...", "....o.."] + ["......."] * 3)
    text = f"Ring\n{ring}\n\nHeart\n\noo.\n...\n\n# Box\n\n.oo\n...\n\nChapter 2\nArrow one\no.\no.\n..\n"
    (tmp_path / "own.txt").write_text(text)
    assert {level.name for level in pegsol.rate(tmp_path / "own.txt")} == {
        "Ring",
        "Heart",
        "Box",
        "Arrow one",
    }
    (tmp_path / "own.txt").write_text("wieglb\n\noo.\n...\n")
    with pytest.raises(pegsol.PuzzleError, match="did you mean wiegleb"):
        pegsol.rate(tmp_path / "own.txt")


def test_a_level_that_a_limit_left_unrated_is_named():
    with pytest.warns(pegsol.PuzzleWarning, match="'Jewel' had not been rated before the memory limit"):
        pegsol.rate([{"board": "diamond-pattern", "name": "Jewel"}], memory_limit="1MB")
