import json
import os
import pickle
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import naive
import pytest
from samples import texts

import pegsol
from pegsol.making import design
from pegsol.making.brief import DIFFICULTIES
from pegsol.model import as_moves


def lines_of(output):
    return list(map(json.loads, output.splitlines()))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(design, "MOST_EFFORT", 1_000_000)


@pytest.mark.parametrize(
    "request_",
    [
        {},
        {"lattice": "triangular", "unique": True},
        {"lattice": "diagonal", "max_size": "4x5"},
        {"board": "english", "unique": True},
        {"board": "rectangle:9x9", "goal": "e5,e6", "difficulty": "medium"},
    ],
    ids=str,
)
def test_all_that_a_level_says_is_true(request_):
    pack = pegsol.pack(count=8, pegs="5..8", seed=1, hints=True, **request_)
    assert (pack.status, pack.shortfall, [level.number for level in pack]) == ("solved", None, [*range(1, 9)])
    assert Counter(len(level.puzzle.pegs) for level in pack) == dict.fromkeys([5, 6, 7, 8], 2)
    assert len({level.puzzle.canonical() for level in pack}) == 8
    order = [(list(DIFFICULTIES).index(level.difficulty), -level.win_chance) for level in pack]
    assert order == sorted(order)
    for level in pack:
        puzzle, game = level.puzzle, naive.Game(level.puzzle)
        assert game.is_goal(game.after(level.solution))
        assert level.par == game.moves(puzzle.pegs)
        assert level.win_chance == pytest.approx(game.chance(puzzle.pegs))
        is_easy = level.win_chance >= 0.1 and level.greedy_chance >= 0.5
        is_hard = level.win_chance < 0.005 and level.greedy_chance < 0.1
        assert level.difficulty == ("easy" if is_easy else "hard" if is_hard else "medium")
        assert level.difficulty == request_.get("difficulty", level.difficulty)
        assert len(game.ways(puzzle.pegs)) == 1 or "unique" not in request_
        winning = (pegs for each in game.winning_levels() for pegs in each)
        assert list(level.hints) == sorted(sum(1 << puzzle.holes.index(h) for h in pegs) for pegs in winning)
        assert pegsol.load(level.to_dict()) == puzzle
        assert pegsol.check(puzzle, level.to_dict()["solution"]).continuation == ()


def test_unique_means_apart_from_the_order():
    pack = pegsol.pack(count=4, pegs=10, seed=1, unique=True)
    assert {len(naive.Game(level.puzzle).ways(level.puzzle.pegs)) for level in pack} == {1}
    assert max(pegsol.count(level.puzzle).solutions for level in pack) > 1


@pytest.mark.parametrize(("size", "rows", "columns"), [("7x7", 7, 7), ((4, 9), 4, 9), (5, 5, 5)])
@pytest.mark.parametrize("lattice", ["square", "triangular"])
def test_made_up_boards_fit_and_are_compact(size, rows, columns, lattice):
    pack = pegsol.pack(count=8, pegs=(4, 11), max_size=size, lattice=lattice, seed=2)
    assert len(pack) == 8
    for level in pack:
        holes, board = set(level.puzzle.holes), level.to_dict()["board"]
        assert (len(board) <= rows, len(board[0]) <= columns) == (True, True)
        blocks = [{(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} for r, c in holes]
        assert set().union(*(block for block in blocks if block <= holes)) == holes
        assert len(holes) >= len(board) * len(board[0]) * (0.75 if lattice == "square" else 0.5)


@pytest.mark.parametrize(
    "request_", [{"pegs": "5..12"}, {"board": "english", "pegs": "2..6", "unique": True}], ids=str
)
@pytest.mark.filterwarnings("ignore:found too few")
def test_a_seed_gives_one_pack_on_any_number_of_threads(request_):
    one, *others = (pegsol.pack(count=25, seed=9, threads=threads, **request_) for threads in (1, 2, 5))
    assert len(one) == 25
    assert [pack.levels for pack in others] == [one.levels] * 2
    assert {x.puzzle for x in pegsol.pack(count=25, seed=10, **request_)} != {x.puzzle for x in one}
    assert pickle.loads(pickle.dumps(one)) == one


@pytest.mark.parametrize(
    ("pegs", "count", "spread"),
    [
        ("5..9", 3, [5, 7, 9]),
        (" 4 - 5", 3, [4, 4, 5]),
        (range(4, 9, 2), 3, [4, 6, 8]),
        ([6, 6], 1, [6]),
        (None, 2, [5, 12]),
    ],
)
def test_the_pegs_are_spread(pegs, count, spread):
    assert sorted(len(level.puzzle.pegs) for level in pegsol.pack(count=count, pegs=pegs, seed=0)) == spread


def test_other_numbers_of_pegs_make_up_for_one_that_runs_out():
    with pytest.warns(pegsol.PuzzleWarning, match="too few solvable puzzles with 2 or 3 pegs"):
        pack = pegsol.pack("english", count=12, pegs="2..6", seed=0)
    pegs = Counter(len(level.puzzle.pegs) for level in pack)
    assert (pack.status, pegs[2], pegs.total()) == ("solved", 1, 12)


def test_it_gives_those_that_it_has_and_says_what_to_relax(cli, impatient):
    code, output, errors = cli("pack", "line:5", "--pegs", 2, "--count", 5, "--unique")
    assert (code, [each["board"][0].strip(".") for each in lines_of(output)]) == (3, ["oo"])
    assert re.search(
        "made 1 of 5 levels.*no further unique puzzle.*another number of pegs.*leaving out unique", errors
    )
    with pytest.warns(pegsol.PuzzleWarning, match="made 0 of 2.*no hard puzzle.*a larger max size"):
        assert pegsol.pack(count=2, pegs=4, max_size=3, difficulty="hard").to_dict()["status"] == "unknown"


def test_only_the_levels_that_need_it_lose_the_boards_goal():
    with pytest.warns(pegsol.PuzzleWarning, match="with 8 or 9 pegs.*may end anywhere"):
        pack = pegsol.pack("english", count=4, pegs="6..9", difficulty="easy", seed=0)
    assert {len(x.puzzle.pegs): x.to_dict()["goal"] for x in pack} == {6: "d4", 7: "d4", 8: "any", 9: "any"}


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_keeps_the_levels_so_far(threads):
    def interrupt(progress):
        if re.match(r"level (\d\d|[3-9])", progress.activity):
            raise KeyboardInterrupt

    with pytest.warns(pegsol.PuzzleWarning, match="of 5,000 levels before the interruption"):
        pack = pegsol.pack(count=5000, pegs=9, threads=threads, progress=interrupt)
    assert (pack.status, pack.stats.limit, len(pack) > 1) == ("unknown", "interrupt", True)


@pytest.mark.parametrize(("flag", "limit"), [("--time-limit", "time"), ("--memory-limit", "memory")])
def test_a_limit_ends_it(cli, flag, limit):
    code, output, errors = cli("pack", flag, 0)
    assert (code, output, f"made 0 of 20 levels before the {limit} limit" in errors) == (3, "", True)


def test_the_command_prints_the_librarys_pack_and_batch_keeps_its_keys(cli, tmp_path):
    code, output, errors = cli("pack", "--count", 3, "--pegs", "5..7", "--seed", 4, "--hints", "--json")
    assert (code, output, errors) == (0, f"{pegsol.pack(count=3, pegs=(5, 7), seed=4, hints=True)}\n", "")
    (tmp_path / "levels").write_text(output)
    code, answers, errors = cli("batch", tmp_path / "levels", "--ask", "fewest-moves", "--threads", 1)
    assert (code, errors) == (0, "")
    for level, answer in zip(lines_of(output), lines_of(answers), strict=True):
        assert level.items() <= (answer | answer["puzzle"]).items()
        assert answer["moves"] == level["par"]


@pytest.mark.parametrize("suffix", [".svg", ".html"])
def test_sheets(cli, tmp_path, suffix):
    code, output, errors = cli("pack", "english", "--count", 7, "--seed", 1, "-o", tmp_path / f"week{suffix}")
    assert (code, f"week-answers{suffix}" in errors) == (0, True)
    levels, answers = (
        [
            text
            for svg in re.findall("(?s)<svg.*?</svg>", (tmp_path / name).read_text())
            for text in texts(svg)
        ]
        for name in (f"week{suffix}", f"week-answers{suffix}")
    )
    captions = [f"Level {i}, par {level['par']}" for i, level in enumerate(lines_of(output), 1)]
    assert len(captions) == 7
    for sheet in levels, answers:
        assert [text for text in sheet if text.startswith("Level")] == captions
    assert not [text for text in levels if re.match(r"1\. ", text)]
    played = " ".join(answers).split("Level ")[1:]
    for level, panel in zip(lines_of(output), played, strict=True):
        assert pegsol.check(level, " ".join(re.findall(r"\w\d(?:-\w\d)+", panel))).continuation == ()


def test_a_sheet_gives_its_lattices_rule():
    pack = pegsol.pack(count=1, lattice="mirrored-triangular", seed=0)
    assert "six directions" in " ".join(texts(pack._repr_svg_()))


def test_the_levels_are_printed_even_if_the_sheets_cannot_be_saved(cli, tmp_path, monkeypatch):
    def full(path):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pegsol.system.written_whole", full)
    code, output, errors = cli("pack", "--count", 2, "-o", tmp_path / "levels.svg")
    assert (code, len(lines_of(output)), "No space left" in errors) == (2, 2, True)


PLAYER = """
const levels = require("fs").readFileSync(0, "utf8").trim().split("\\n").map(JSON.parse);
const answers = (level) => level.asked.map((rows) => canWin(level, rows));
levels.forEach(answers);  // and then as a game would have them, once it has saved and loaded its levels
console.log(JSON.stringify(JSON.parse(JSON.stringify(levels)).map(answers)));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_docs_reader_of_hints():
    (reader,) = re.findall(r"(?s)```js\n(.*?)```", (Path(__file__).parents[2] / "docs/levels.md").read_text())
    lines, expected = [], []
    for board in (None, "hexagon:6"):
        for level in pegsol.pack(board, count=3, pegs="5..7", seed=3, hints=True):
            game = naive.Game(level.puzzle)
            reached = [pegs for each in game.levels() for pegs in each]
            asked = [level.puzzle._replace(pegs=pegs).to_dict()["board"] for pegs in reached]
            lines.append(json.dumps(level.to_dict() | {"asked": asked}))
            expected.append(list(map(game.wins, reached)))
    run = subprocess.run(
        ["node", "-e", reader + PLAYER], input="\n".join(lines), capture_output=True, text=True
    )
    assert json.loads(run.stdout or "null") == expected, run.stderr
    assert {wins for level in expected for wins in level} == {True, False}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--pegs 9..5", "rising range"),
        ("--pegs many", "rising range"),
        ("--pegs 1..5", "from 2 to 24"),
        ("--pegs 5..100", "24 pegs at most"),
        ("hoppers", "new puzzles take"),
        ("--pegs 5..25", "24 pegs at most"),
        ("--pegs 9 --max-size 3x3", "from 2 to 8 pegs"),
        ("--max-size 7x", "rows and columns"),
        ("--max-size 0x7", "rows and columns"),
        ("--max-size 1x2", "too small"),
        ("english --max-size 6x7", "the board is 7x7"),
        ("english --goal at-most:3", "new puzzles take"),
        ("--goal a1", "needs a board"),
        ("--count 2000000", "count must be"),
        ("--seed -1", "seed"),
        ("-o levels.gif", ".svg, .png or .html"),
        ("-o nowhere/levels.svg", "no such folder"),
    ],
)
def test_bad_requests(cli, arguments, cause):
    code, output, errors = cli("pack", *arguments.split())
    assert (code, output, cause in errors) == (2, "", True), errors


@pytest.mark.parametrize("failing", ["levels.svg", "levels-answers.svg"])
@pytest.mark.parametrize(
    "old", [{}, {"levels.svg": "old levels", "levels-answers.svg": "<title>Answers to old answers"}]
)
def test_both_sheets_are_replaced_or_neither(tmp_path, monkeypatch, failing, old):
    def replace(source, target, replace=os.replace):
        if Path(target).name == failing:
            raise OSError(28, "No space left on device")
        replace(source, target)

    for name, text in old.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr("os.replace", replace)
    with pytest.raises(pegsol.PuzzleError, match="No space left"):
        pegsol.pack(count=2, seed=0).save(tmp_path / "levels.svg")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == old


FOLLOWER = """
const levels = require("fs").readFileSync(0, "utf8").trim().split("\\n").map(JSON.parse);
function follow(level, rows, landed, known) {
  const { from, over, to } = bestJump(level, rows, landed, known);
  if (!from) return [];
  const after = rows.map((row) => [...row]);
  [after[from[0]][from[1]], after[over[0]][over[1]], after[to[0]][to[1]]] = "..o";
  return [{ from, over, to }, ...follow(level, after.map((row) => row.join("")), to, known)];
}
console.log(JSON.stringify(levels.map((level) => follow(level, level.board, null, new Map()))));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize(
    "request_",
    [
        {"board": "english"},
        *({"lattice": each} for each in ("diagonal", "triangular", "mirrored-triangular")),
    ],
    ids=str,
)
def test_a_player_who_follows_the_docs_hints_makes_par(request_):
    (script,) = re.findall(r"(?s)```js\n(.*?)```", (Path(__file__).parents[2] / "docs/levels.md").read_text())
    pack = pegsol.pack(count=12, pegs="6..11", seed=3, hints=True, **request_)
    run = subprocess.run(["node", "-e", script + FOLLOWER], input=str(pack), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for level, jumps in zip(pack, json.loads(run.stdout), strict=True):
        review = pegsol.check(level.puzzle, jumps)
        assert (review.continuation, len(as_moves(review.jumps))) == ((), level.par)


def test_sheets_take_a_title(cli, tmp_path):
    assert cli("pack", "--count", 2, "--seed", 1, "--title", "Week <1>", "-o", tmp_path / "a.svg")[0] == 0
    levels, answers = (texts((tmp_path / name).read_text())[0] for name in ("a.svg", "a-answers.svg"))
    assert re.fullmatch(r"Week <1> \(pack \w{8}\)", levels)
    assert answers == f"Answers to {levels}"
    assert cli("pack", "--title", "Lost")[0] == 2
