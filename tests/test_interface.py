"""What a program that imports pegsol sees: its names, its warnings and its jumps."""

import ast
import doctest
import inspect
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import pegsol


def test_dir_lists_every_public_name_before_any_is_used():
    command = [sys.executable, "-c", "import pegsol; print(*dir(pegsol))"]
    assert set(subprocess.check_output(command, text=True).split()) >= set(pegsol.__all__)


def test_a_shortfall_points_at_the_caller():
    with pytest.warns(pegsol.PuzzleWarning, match="made 0 of") as caught:
        pegsol.pack(time_limit=0)
    assert {each.filename for each in caught} == {__file__}


@pytest.mark.parametrize("line", [(1, 2, 3), ("ab", "cd", "ef"), ((0, 0), (1, 0), (2, 0))])
@pytest.mark.parametrize("name", ["row", "column"])
def test_a_jump_on_a_board_of_lines_has_no_row_or_column(line, name):
    (jump,) = pegsol.from_lines([line], vacancy=[line[2]]).legal_jumps()
    with pytest.raises(AttributeError, match="a board of lines has no rows or columns"):
        getattr(jump, name)


def test_type_checkers_see_the_names_that_python_does():
    tree = ast.parse(Path(pegsol.__file__).read_text())
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    homes = {each.name: node.module for node in imports for each in node.names if each.asname == each.name}
    assert sorted(homes) == pegsol.__all__
    assert all(getattr(pegsol, name).__module__.startswith(home) for name, home in homes.items())


@pytest.mark.parametrize("name", ["", *pegsol.__all__])
def test_help_has_words_and_its_examples_run(name):
    value = getattr(pegsol, name, pegsol)
    example = doctest.DocTestParser().get_doctest(value.__doc__, {"pegsol": pegsol}, name, None, None)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_the_signature_of_solve_is_short():
    assert len(str(inspect.signature(pegsol.solve))) < 140


ASKED = [
    "solve",
    "explain",
    "fewest_pegs",
    "most_pegs",
    "fewest_moves",
    "hints",
    "count",
    "census",
    "tablebase",
]
QUESTIONS = {name: getattr(pegsol, name) for name in ASKED} | {
    "solutions": lambda board, **keywords: next(pegsol.solutions(board, **keywords)),
    "check": lambda board, **keywords: pegsol.check(board, [], **keywords),
    "save_hints": lambda board, **keywords: pegsol.save_hints(board, "hints", **keywords),
    "rate": lambda board, **keywords: pegsol.rate([board], **keywords)[0],
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_takes_the_keywords_of_load_and_the_limits(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start = {"pegs_at": "a1,b1,d1,f1", "after": "a1-c1", "keep": "none", "lattice": "square"}
    answer = QUESTIONS[name]("line:7", **start, memory_limit="1GB", time_limit=60, threads=1, progress=None)
    assert str(answer.puzzle) == "..oo.o."
    with pytest.raises(TypeError, match=r"'gaol'.*goal"):
        QUESTIONS[name]("line:7", gaol="a1")


@pytest.mark.parametrize("ask", [pegsol.survey, pegsol.pack, pegsol.generate])
def test_a_question_about_a_board_refuses_a_start(ask):
    with pytest.raises(TypeError, match="'after'"):
        ask("english", after="d2-d4")


def test_a_memory_limit_may_be_a_text():
    with pytest.raises(pegsol.LimitReached, match=r"the limit is 1\.5 MiB"):
        pegsol.tablebase("english", memory_limit="1.5 MiB")


DRAWN = {
    "puzzle": lambda: pegsol.load("plus"),
    "solution": lambda: pegsol.solve("plus"),
    "explanation": lambda: pegsol.explain("english"),
    "proof": lambda: pegsol.solve("english", goal="d3").proof,
    "hints": lambda: pegsol.hints("plus"),
    "review": lambda: pegsol.check("plus", "d3-d1"),
    "survey": lambda: pegsol.survey("triangle:4"),
    "pack": lambda: pegsol.rate(["plus", {"board": "oo.", "name": "<a>"}]),
    "level": lambda: pegsol.rate(["plus"])[0],
}


@pytest.mark.parametrize("name", DRAWN)
def test_whatever_draws_itself_can_be_saved(name, tmp_path):
    value = DRAWN[name]()
    for extension in ("svg", "png", "html", "png"):
        value.save(tmp_path / f"picture.{extension}")
    assert (tmp_path / "picture.svg").read_text("utf-8") == value.to_svg() == value._repr_svg_()
    assert "<svg" in (tmp_path / "picture.html").read_text("utf-8")
    svg = ElementTree.fromstring(value.to_svg())
    with Image.open(tmp_path / "picture.png") as image:
        shape = float(svg.get("width")) / float(svg.get("height"))
        assert image.width / image.height == pytest.approx(shape, rel=0.02)
        assert (0x24, 0x52, 0x7A) in {colour for _, colour in image.getcolors(1 << 20)}  # a peg


def test_a_tablebase_and_advice_are_like_other_answers():
    table = pegsol.tablebase("cracker-barrel")
    assert (table.status, table.to_dict()["status"]) == ("solved", "solved")
    assert "13,935" in str(table)
    advice = pegsol.advise(pegsol.solve("oo..", goal="a1"), time_limit=None)
    written = json.loads(json.dumps(advice.to_dict()))
    assert (written["status"], written["finishes"]) == ("impossible", {"won": ["c1"], "undecided": []})
    assert pegsol.verify(written["best"])


def test_a_png_is_refused_if_its_font_cannot_show_a_title(tmp_path):
    with pytest.raises(pegsol.PuzzleError, match=r"cannot show 'T\u00edtulo"):
        pegsol.rate(["plus"]).save(tmp_path / "levels.png", title="T\u00edtulo")
    assert list(tmp_path.iterdir()) == []
