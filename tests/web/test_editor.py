"""Drawing a board, tapping in a wooden one, and checking a picture."""

import io

import pillow_heif
import pytest
from pages import (
    back,
    centre,
    choose,
    drag,
    expect_holes,
    expect_pegs,
    expect_status,
    give_picture,
    hole,
    press,
    start_of,
    visit,
)
from PIL import ExifTags, Image
from playwright.sync_api import expect
from screenshots import screenshot

import pegsol

pytestmark = pytest.mark.thorough
SIZE = """async (shown) => {
    const image = Object.assign(new Image(), { src: shown.getAttribute("href") });
    await image.decode();
    return [image.naturalWidth, image.naturalHeight];
}"""


def use(page, tool):
    page.get_by_role("radio", name=tool).check()


def test_a_drag_paints_the_field_grows_and_undo_takes_a_stroke_back(page, address):
    page.goto(address)
    choose(page, "mine", "Draw a board")
    expect_holes(page, 0)
    drag(page, centre(page, "0,3"), centre(page, "0,0"))
    expect_pegs(page, 4)
    drag(page, centre(page, "0,2"), centre(page, "0,3"))  # from a peg, a stroke takes pegs out
    expect_pegs(page, 2)
    press(page, "Undo")
    expect_pegs(page, 4)
    press(page, "Redo")
    use(page, "Hole")
    hole(page, "0,-1").click()
    use(page, "Erase")
    hole(page, "0,3").click()
    use(page, "Goal")
    for cell in ("0,-1", "0,2"):
        hole(page, cell).click()
    page.get_by_role("button", name="Done").dblclick()
    expect_status(page, "can be won")
    assert start_of(page) == pegsol.load(".oo.", goal="d1")
    expect(page.get_by_label("Show the jumps that win")).not_to_be_checked()


def test_undo_never_brings_a_stroke_of_another_drawing(page, address):
    page.goto(address)
    choose(page, "mine", "French")
    hole(page, "1,1").click()
    choose(page, "boards", "Use my own board", "Draw a board")
    expect_holes(page, 0)
    hole(page, "1,1").click()
    back(page)
    expect_holes(page, 37)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_wooden_board_is_its_shape_and_some_taps(page, address):
    page.goto(address)
    choose(page, "mine", "French")
    expect(page.locator("#board .spot")).to_have_count(37)
    for cell in ("1,1", "1,2"):
        hole(page, cell).click()
    press(page, "Done")
    expect_status(page, "can be won")
    assert start_of(page) == pegsol.load("french", pegs_at="b2,c2", goal="any")


@pytest.mark.parametrize(
    "settings",
    [
        {"board": "hoppers"},
        {"board": "plus", "goal": "reach:d1,d4", "keep": "d2"},
        {"board": "plus", "goal": "at-most:2"},
    ],
)
def test_the_editor_keeps_other_rules(page, address, settings):
    visit(page, address, **settings)
    choose(page, "mine", "Change this one")
    press(page, "Done")
    expect(page.locator("#playing")).to_be_visible()
    assert start_of(page) == pegsol.load(settings)


@pytest.mark.parametrize("way", ["file", "paste", "drop"])
def test_a_picture_opens_in_the_editor_where_a_tap_mends_it(page, address, way):
    shot = screenshot(3, board="english", start=False, photo=False)
    visit(page, address, board="plus")
    expect_pegs(page, 9)
    give_picture(page, b"not an image", way)
    expect(page.locator("#error")).to_contain_text("image")
    give_picture(page, shot.data, way)
    expect(page.locator("#board image")).to_be_attached()
    expect_pegs(page, len(shot.pegs))
    expect(page.locator("#board .peg")).to_have_count(0)  # the marks are rings, which hide nothing
    press(page, "Swap pegs and holes")
    expect_pegs(page, 33 - len(shot.pegs))
    hole(page, "3,3").click()
    press(page, "Done")
    expect(page.locator("#playing")).to_be_visible()
    assert start_of(page).pegs == set(shot.centres) - shot.pegs ^ {(3, 3)}


def test_a_warning_rings_its_hole_and_goes_when_that_is_mended(page, address):
    photo = {"url": "", "size": [9, 9], "homography": [1, 0, 0, 0, 1, 0, 0, 0, 1]}
    photo |= {"doubts": ["d1 is unclear"], "doubtful": ["0,3"], "doubts_at": [["0,3"]]}
    drawing = {"cells": {"0,0": "o", "0,1": "o", "0,2": ".", "0,3": "."}, "lattice": "square", "photo": photo}
    visit(page, address, board="plus", drawing=drawing | {"field": [0, 0, 2, 5], "rings": [], "kind": "last"})
    expect(page.locator("#notes")).to_contain_text("pink rings")
    expect(hole(page, "0,3").locator(".doubt")).to_be_attached()
    use(page, "Erase")
    hole(page, "0,3").click()
    expect_holes(page, 3)
    expect(page.locator("#notes")).to_be_hidden()


def test_quick_taps_along_an_edge_draw_a_row(page, address):
    page.goto(address)
    choose(page, "mine", "Draw a board")
    for point in [centre(page, f"0,{column}") for column in range(3)]:
        page.mouse.click(*point)
    expect(hole(page, "-1,-1")).to_be_attached()  # the field grows when the player pauses
    press(page, "Done")
    expect(page.locator("#playing")).to_be_visible()
    assert str(start_of(page)) == "ooo"


@pytest.mark.parametrize("kind", ["HEIF", "WEBP"])
def test_the_rings_lie_over_the_picture_that_was_read(page, address, kind):
    """A browser may be unable to show a HEIC file, and may ignore that a WebP file is turned."""
    pillow_heif.register_heif_opener()
    shot = screenshot(3, board="english", start=False, photo=False)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.open(io.BytesIO(shot.data)).save(turned := io.BytesIO(), kind, exif=exif, quality=90)
    page.goto(address)
    give_picture(page, turned.getvalue())
    if kind == "HEIF" and "/some/path/" in address:  # on the static site, the browser decodes it
        expect(page.locator("#error")).to_contain_text("not an image that this browser can read")
        return
    expect_pegs(page, len(shot.pegs))
    width, height = page.locator("#board image").evaluate(SIZE)
    place = [float(page.locator("#board image").get_attribute(side)) for side in ("width", "height")]
    assert width / height == pytest.approx(place[0] / place[1], rel=0.01) != 1


def test_a_large_photo_is_shown_at_a_small_size(page, address):
    shot = screenshot(3, board="english", start=False, photo=False)
    small = Image.open(io.BytesIO(shot.data)).convert("RGB")
    scale = (12e6 / small.width / small.height) ** 0.5
    small.resize((int(scale * small.width), int(scale * small.height))).save(large := io.BytesIO(), "JPEG")
    page.goto(address)
    give_picture(page, large.getvalue())
    expect_pegs(page, len(shot.pegs))
    width, height = page.locator("#board image").evaluate(SIZE)
    assert 0 < width * height < 3e6
