import csv
import json
import random
import re
from itertools import pairwise

import naive
import pytest
from samples import grown_holes, picture, texts

import pegsol
from pegsol.questions import survey as surveys


def solvable(survey):
    return [(each["vacancy"], each["goal"]) for each in survey.problems if each.status == "solved"]


def ragged(seed):
    holes = grown_holes(random.Random(seed), 11)
    return picture(holes, holes[1:]), "diagonal"


def assert_true(survey, game_of):
    """Of every pair of holes, whether it is listed or not."""
    for start in survey.puzzle.holes:
        games = {end: game_of(start, end) for end in survey.puzzle.holes}
        won = {end for end, game in games.items() if game.wins(game.start)}
        assert {end for end, status in survey.finishes(start).items() if status == "solved"} == won
    for problem in survey.problems:
        game = game_of(problem.vacancy, problem.goal)
        assert problem.status == game.status()
        assert problem.moves == (game.moves(game.start) if problem.jumps else None)
        assert game.is_goal(game.after(problem.jumps)) == (problem.status == "solved")


@pytest.mark.parametrize(
    ("board", "lattice"),
    [
        ("rectangle:3x4", None),
        ("triangle:4", None),
        ("line:6", None),
        ("rectangle:3x3", "diagonal"),
        ragged(1),
    ],
)
def test_it_agrees_with_the_naive_solver(board, lattice):
    survey = pegsol.survey(board, lattice=lattice, fewest_moves=True)
    assert_true(survey, lambda a, b: naive.Game(pegsol.load(board, lattice=lattice, vacancy=a, goal=b)))
    assert len({problem.puzzle.canonical() for problem in survey.problems}) == len(survey.problems) > 0


def test_a_graph():
    edges = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (1, 4), (5, 6)]
    puzzle = pegsol.from_graph(edges, vacancy=0)
    lines = [jump[:3] for jump in puzzle.board.jumps]
    survey = pegsol.survey(puzzle, fewest_moves=True)
    assert_true(
        survey, lambda a, b: naive.Variant(range(7), lines, {*range(7)} - {a}, lambda pegs: pegs == {b})
    )
    assert survey.status == "solved"


@pytest.mark.parametrize(
    ("board", "problems", "solved"), [("english", 21, 21), ("french", 10, 10), ("cracker-barrel", 17, 12)]
)
def test_published_tables(board, problems, solved):
    survey = pegsol.survey(board)
    assert (survey.status, len(survey.problems), len(solvable(survey))) == ("solved", problems, solved)
    assert {problem.moves for problem in survey.problems} == {None}
    assert pegsol.survey(board, threads=1).problems == pegsol.survey(board, threads=3).problems


def stop_at(words):
    def progress(now):
        if re.search(words, now.activity):
            raise KeyboardInterrupt

    return progress


def test_ctrl_c_keeps_wieglebs_35(cli):
    survey = pegsol.survey("wiegleb", progress=stop_at("35 solvable"))
    assert (survey.status, survey.stats.limit, len(solvable(survey))) == ("unknown", "interrupt", 35)
    assert [dict(each) for each in survey.problems if each.status != "solved"] == [
        {
            "vacancy": "e1",
            "goal": "e1",
            "status": "unknown",
            "moves": None,
            "lower_bound": None,
            "best_moves": None,
        }
    ]
    assert all(words in str(survey) for words in ("S?", "35 solvable, 1 unknown", "Unknown: interrupted"))


@pytest.mark.thorough
def test_the_diamonds_4():
    survey = pegsol.survey("diamond:9", progress=stop_at(" 4 to decide"))
    assert solvable(survey) == [("d2", "f2"), ("d2", "c5"), ("e3", "b4"), ("e3", "e7")]


def test_every_problem_gets_bounds_in_the_first_round(monkeypatch):
    monkeypatch.setattr(surveys, "SHORTENING_ROUNDS", (5000,))
    survey = pegsol.survey("french", fewest_moves=True)
    assert (survey.status, len(solvable(survey))) == ("unknown", 10)
    assert all(1 < each.lower_bound < 20 <= each.best_moves and not each.moves for each in survey.problems)
    assert re.search(r"d3 +d5 +solvable +\d+ to \d+", str(survey))


def test_the_last_round_has_no_limit_on_a_small_board(monkeypatch):
    monkeypatch.setattr(surveys, "DECIDING_ROUNDS", (1,))
    assert len(solvable(survey := pegsol.survey("cracker-barrel"))) == 12
    assert survey.status == "solved"


def test_on_a_large_board_only_a_time_limit_lets_it_search_on(monkeypatch):
    monkeypatch.setattr(surveys, "DECIDING_ROUNDS", (1,))
    monkeypatch.setattr(surveys, "SMALL_BOARD", 36)
    survey = pegsol.survey("french")
    assert (survey.status, survey.stats.limit, "give a time limit" in str(survey)) == (
        "unknown",
        "effort",
        True,
    )
    assert pegsol.survey("french", time_limit=1000).status == "solved"


@pytest.mark.parametrize("limit", ["time", "memory"])
def test_a_limit_leaves_them_unknown(cli, limit):
    code, output, errors = cli("survey", "french", "--csv", f"--{limit}-limit", 0)
    assert (code, [row["status"] for row in csv.DictReader(output.splitlines())]) == (3, ["unknown"] * 10)
    assert f"the {limit} limit" in errors


@pytest.mark.parametrize(
    ("board", "code", "verdict"),
    [("line:4", 0, "1 solvable"), ("diamond:5", 1, "0 solvable"), ("rectangle:2x2", 1, "No vacancy can")],
)
def test_exit_codes(cli, tmp_path, board, code, verdict):
    found, output, _ = cli("survey", board, "-o", tmp_path / "map.html")
    assert (found, verdict in output.splitlines()[-1]) == (code, True)
    assert ("No vacancy can" in (tmp_path / "map.html").read_text()) == bool(code)


def test_only_the_holes_count():
    assert pegsol.survey("plus").problems == pegsol.survey(pegsol.load("english", goal="any")).problems
    assert pegsol.survey("..../..../....").problems == pegsol.survey("rectangle:3x4").problems


def test_json_csv_and_pandas_have_one_table(cli):
    import pandas

    table = json.loads(cli("survey", "triangle:4", "--fewest-moves", "--json")[1])
    rows = list(csv.DictReader(cli("survey", "triangle:4", "--fewest-moves", "--csv")[1].splitlines()))
    survey = pegsol.survey("triangle:4", fewest_moves=True)
    assert table["problems"] == survey.to_dict()["problems"]
    assert rows == [{key: str(each[key] or "") for key in rows[0]} for each in table["problems"]]
    assert set(pandas.DataFrame(survey.problems).columns) == set(rows[0])  # older pandas sorts them
    for each in table["problems"]:
        result = pegsol.fewest_moves(pegsol.load(table, vacancy=each["vacancy"], goal=each["goal"]))
        assert (result.status, result.moves or None) == (each["status"], each["moves"])


def test_labels_stay_text(cli, tmp_path):
    labels = ["<b>", "=1+1", '-a,"b', "x"]
    (tmp_path / "path.json").write_text(json.dumps({"edges": list(pairwise(labels))}))
    code, output, errors = cli("survey", tmp_path / "path.json", "--csv", "-o", tmp_path / "path.svg")
    cells = {row[key] for row in csv.DictReader(output.splitlines()) for key in ("vacancy", "goal")}
    assert (code, errors, cells) == (0, "", {"'=1+1", "'-a,\"b"})
    assert set(labels) <= set(texts((tmp_path / "path.svg").read_text()))


def test_the_picture_marks_every_start_and_finish():
    survey = pegsol.survey("french")
    shown = texts(survey._repr_svg_())
    assert [text for text in shown if text.startswith("From")] == ["From c1", "From d2", "From d3"]
    assert (shown.count("S"), shown.count("F")) == (16 + 3, 4 + 4 + 4)
    assert list(survey.finishes("e7")) == [(0, 2), (3, 2), (3, 5), (6, 2)]
    assert survey.finishes("centre") == {}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("o.", "three holes"),
        ("--csv --json", "not both"),
        ("-o map.gif", ".svg, .png or .html"),
        ("--goal d4", "--goal"),
    ],
)
def test_bad_requests(cli, arguments, cause):
    code, output, errors = cli("survey", *arguments.split())
    assert (code, output, cause in errors) == (2, "", True), errors


def test_a_kept_peg_is_dropped_with_a_note(cli):
    code, output, _ = cli("survey", "hoppers")
    assert (code, "A survey keeps no peg" in output) == (0, True)
