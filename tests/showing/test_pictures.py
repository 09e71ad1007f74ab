import sys
from math import dist

import pytest
from PIL import Image
from samples import texts

import pegsol
from pegsol.model import needs_extra
from pegsol.showing.figures import scene_of


def test_a_sheet_numbers_its_panels_as_the_text_does(cli, tmp_path):
    text = cli("solve", "english", "-o", tmp_path / "steps.svg")[1]
    moves = [line.strip() for line in text.splitlines() if line[3:5] == ". " and "-" in line]
    panels = [words for words in texts((tmp_path / "steps.svg").read_text()) if ". " in words]
    assert (panels, len(moves)) == (moves, pegsol.solve().moves)


def test_a_gif_has_frames_for_every_jump(tmp_path):
    (result := pegsol.solve("plus")).save(tmp_path / "plus.GIF")
    with Image.open(tmp_path / "plus.GIF") as image:
        assert image.n_frames == result.moves + 2 * 8 + 1


def test_a_gif_waits_for_a_hand_and_shows_a_proof(tmp_path):
    pegsol.solve("plus").save(tmp_path / "plus.gif")
    proof = pegsol.solve("french", vacancy="d4", goal="d4")
    proof.save(tmp_path / "proof.gif")
    with Image.open(tmp_path / "plus.gif") as game, Image.open(tmp_path / "proof.gif") as shown:
        assert (game.info["duration"] >= 2000, shown.n_frames) == (True, 1 + len(proof.proof.colourings))


def test_a_proof_rings_the_goal_and_gives_both_counts():
    proof = pegsol.solve("english", goal="c4").proof
    svg = proof._repr_svg_()
    assert svg.count('class="goal"') == 1 + len(proof.colourings)
    words = texts(svg)
    start, goal = words[words.index("This colouring decides") - 2 :][:2]
    assert (start, goal) == ("22 on marks: even", "The goal has 1: odd")


def test_things_draw_themselves_in_jupyter():
    pagoda = pegsol.solve("diamond:9", vacancy="e4", goal="e6")
    assert "Leave one peg in d4" in texts(pegsol.load()._repr_svg_())
    assert "24 on marks: even" in texts(pegsol.solve("french", vacancy="d4").proof._repr_svg_())
    assert f"Weights: {pagoda.proof.start_total} < {pagoda.proof.goal_total}" in texts(pagoda._repr_svg_())


def test_a_triangle_is_equilateral():
    places = scene_of(pegsol.load("triangle:5").board).places
    sides = [dist(places[a], places[b]) for a, b in [((0, 0), (4, 0)), ((4, 0), (4, 4)), ((4, 4), (0, 0))]]
    assert sides == pytest.approx([4, 4, 4], abs=0.01)


@pytest.mark.parametrize("name", ["out.svg", "out.html"])
def test_a_users_words_never_reach_a_picture(tmp_path, name):
    pegsol.solve("<img src=x onerror=alert(1)>\n\n<<<_").save(tmp_path / name)
    assert "onerror" not in (tmp_path / name).read_text()


@pytest.mark.parametrize(
    ("name", "cause"), [("out.jpg", ".svg, .png, .gif or .html"), ("no/out.svg", "no such folder")]
)
def test_a_bad_file_is_refused_before_the_search(cli, tmp_path, name, cause):
    code, _, errors = cli("solve", "wiegleb", "--vacancy", "e1", "--goal", "e1", "-o", tmp_path / name)
    assert (code, cause in errors) == (2, True)


@pytest.mark.parametrize(
    ("module", "command", "extra"),
    [
        ("PIL", ["solve", "-o", "out.gif"], "gif"),
        ("uvicorn", ["play"], "play"),
        ("distributed", ["count", "--workdir", "w", "--scheduler", "127.0.0.1:1"], "dask"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(cli, monkeypatch, module, command, extra):
    monkeypatch.setitem(sys.modules, module, None)
    for importer in ("pegsol.showing.raster", "pegsol.web.server"):
        monkeypatch.delitem(sys.modules, importer, raising=False)
    assert f'pip install "pegsol[{extra}]"' in cli(*command)[2]


def test_a_package_that_does_not_load_is_not_called_missing():
    expected = r"installed but does not load: libheif\.so\.1"
    with pytest.raises(pegsol.PuzzleError, match=expected), needs_extra("image", "reading an image"):
        raise ImportError("libheif.so.1: cannot open shared object file: No such file or directory")


def test_colourings_are_numbered_and_said_to_hold_at_once():
    proof = pegsol.solve("french", vacancy="d4").proof
    assert "in every colouring at once. No hole fits" in proof.explanation
    assert {"Colouring 1 of 2", "Colouring 2 of 2"} <= set(texts(proof.to_svg()))


def test_a_full_board_is_just_told_so():
    proof = pegsol.solve("ooo/ooo").proof
    assert proof.explanation == "The board has no empty hole, so no jump can be made."
    assert not any("on marks" in words for words in texts(proof.to_svg()))
