"""Everybody can use the page: on a small screen, by keyboard, and in both themes."""

from pathlib import Path

import pytest
from pages import LOST_GAME, choose, expect_pegs, expect_status, hole, new_page, play, press, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"  # `npm install` fetches it
# The controls in sight that are smaller than 44 pixels, or that the window does not hold.
MISFITS = """() => {
    const dialog = document.querySelector("dialog[open]");  // which may scroll
    return [...(dialog ?? document).querySelectorAll("button, input, select, #board")].filter((control) => {
        const { width, height, left, right, top, bottom } = control.getBoundingClientRect();
        const isOut = left < 0 || right > innerWidth || (!dialog && (top < 0 || bottom > innerHeight));
        const isShown = control.checkVisibility({ visibilityProperty: true });
        return isShown && (isOut || Math.min(width, height) < 43.9);
    }).map((control) => control.outerHTML.slice(0, 80));
}"""
COLOURS = """(properties) => properties.map(([selector, property]) => (
    getComputedStyle(document.querySelector(`#board ${selector}`))[property].match(/\\d+/g).map(Number)))"""


def screens(page, address):
    """Goes through every screen of the page."""
    page.goto(address)
    yield expect_pegs(page, 32)
    visit(page, address, **LOST_GAME)
    yield expect_status(page, "This is lost")
    press(page, "Why?")
    yield expect(page.locator("#reason")).to_be_visible()
    press(page, "Close")
    for way in (["boards"], ["mine"], ["mine", "Paste text"], ["new"], ["rules"], ["solutions"]):
        yield choose(page, *way)
        press(page, "Close")
    press(page, "Restart")
    choose(page, "solutions", "Easy to learn")
    yield expect(page.get_by_role("slider")).to_be_visible()
    press(page, "Back to my game")
    expect(page.locator("#playing")).to_be_visible()
    choose(page, "mine", "Draw a board")
    yield expect(page.locator("#drawing")).to_be_visible()
    visit(page, address, board="oo.")
    play(page, "a1-c1")
    yield expect(page.locator("#par")).to_contain_text("That is par")


@pytest.mark.parametrize(("theme", "width", "height"), [("light", 320, 568), ("dark", 568, 320)])
def test_every_screen_fits_and_passes_axe(browser, address, theme, width, height):
    page = new_page(browser, width, height, color_scheme=theme)
    for _ in screens(page, address):
        assert page.evaluate(MISFITS) == []
        page.evaluate(f"window.axe || (() => {{ {AXE.read_text('utf-8')} }})() || null; null")
        found = page.evaluate("axe.run()")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    page.close()


def luminance(colour):
    red, green, blue = (
        x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in (x / 255 for x in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_holes_and_a_chosen_peg_stand_out(browser, address, theme):
    page = new_page(browser, 390, 700, color_scheme=theme)
    visit(page, address, board="cracker-barrel")
    hole(page, "a3").click()
    expect(page.locator("#board .peg.chosen")).to_be_attached()
    parts = [(".ground", "stroke"), (".hole", "stroke"), (".hole", "fill"), (".chosen .head", "fill")]
    wood, rim, empty, chosen = (luminance(colour) + 0.05 for colour in page.evaluate(COLOURS, parts))
    assert min(max(a, b) / min(a, b) for a, b in ((wood, rim), (empty, chosen), (wood, chosen))) >= 3
    page.close()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_peg_moves_unless_the_player_asks_for_less_motion(browser, address, motion, moves):
    if not moves and browser.browser_type.name != "chromium":
        pytest.skip("only Chromium's protocol can ask for less motion")
    page = new_page(browser, 390, 700, reduced_motion=motion)
    visit(page, address, board="english")
    expect_status(page, "can be won")
    page.clock.pause_at(2e9)  # so that the jump is not over before the page draws it
    page.evaluate("() => { Element.prototype.animate = () => (window.moved = {}) }")
    play(page, "d2-d4")
    expect_pegs(page, 31)
    assert page.evaluate("'moved' in window") == moves
    page.close()


def test_the_focus_stays_where_it_is_and_the_board_is_one_stop(page, address):
    visit(page, address, board="english", played=["d2-d4"])
    expect_pegs(page, 31)
    for button, pegs in (("#undo", 32), ("#redo", 31)):
        page.locator(button).press("Enter")
        expect_pegs(page, pegs)
        expect(page.locator(button)).to_be_focused()
    page.locator("#share").press("Tab")
    for key in ("ArrowDown", "Shift+Tab", "Tab"):
        page.keyboard.press(key)
    expect(hole(page, "c2")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#undo")).to_be_focused()
    choose(page, "solutions", "Quick")
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    page.locator("#leave").press("Enter")
    expect(page.locator("#hint")).to_be_focused()


def test_the_focus_is_kept_when_its_button_goes_and_down_takes_one_row(page, address):
    visit(page, address, **LOST_GAME)
    page.locator("#rescue:visible").press("Enter")
    expect(page.locator("#hint")).to_be_focused()
    visit(page, address, board="cracker-barrel")
    expect_pegs(page, 14)
    hole(page, "a1").press("ArrowDown")
    expect(page.locator('[data-hole$="2"]:focus')).to_be_attached()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 750), (568, 320), (1280, 800)])
def test_no_caption_is_cut_off(browser, address, width, height):
    page = new_page(browser, width, height)
    visit(page, address, board="english")
    choose(page, "solutions", "Easy to learn")
    for _ in range(26):
        words, caption, key = (
            page.locator(f"#player {part}").bounding_box() for part in (".words", ".caption", ".faint")
        )
        assert words["y"] - 1 <= caption["y"]
        assert key["y"] + key["height"] <= words["y"] + words["height"] + 1
        press(page, "Next")
    page.close()


def test_a_long_remark_covers_nothing_and_moves_nothing(browser, address):
    page = new_page(browser, 320, 568)
    page.add_init_script("Object.defineProperty(navigator, 'clipboard', {})")
    visit(page, address, **LOST_GAME)
    expect_status(page, "This is lost")
    board = page.locator("#board").bounding_box()
    press(page, "Share")
    expect(page.locator("#remark")).to_contain_text("could not be copied")
    remark, status = (page.locator(name).bounding_box() for name in ("#remark", "#status"))
    assert page.locator("#board").bounding_box() == board
    assert board["y"] + board["height"] <= remark["y"] <= status["y"] - remark["height"]
    assert page.locator("#remark").evaluate("(remark) => remark.scrollHeight <= remark.clientHeight")
    page.close()
