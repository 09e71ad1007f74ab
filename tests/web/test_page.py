"""The page's main ways, in a headless browser at a phone's width."""

import re

import pytest
from pages import (
    LOST_GAME,
    centre,
    choose,
    drag,
    expect_pegs,
    expect_status,
    hole,
    new_page,
    paste,
    play,
    press,
    set_rule,
    start_of,
    visit,
)
from playwright.sync_api import expect
from samples import DATA, ENDLESS

import pegsol


def test_a_first_visit_states_the_rule_and_offers_three_things(page, address):
    page.goto(address)
    expect(page.locator("#welcome")).to_contain_text("Jump a peg over its neighbour")
    expect(page.locator("#welcome button:visible")).to_have_text(["Play", "Solve my board", "New puzzle"])
    press(page, "Play")
    expect(page.locator("#name")).to_have_text("English")
    expect(page.locator(".controls .main:visible")).to_have_text("Hint")


def test_draw_a_level_solve_it_and_step_to_one_peg(page, address):
    level = pegsol.load(DATA / "boards/tricky-doors.txt")
    page.goto(address)
    choose(page, "mine", "Draw a board")
    for tool, holes in (("Hole", level.holes), ("Peg", level.pegs)):
        page.get_by_role("radio", name=tool).check()
        for row, column in sorted(holes):
            hole(page, f"{row},{column}").click()
    press(page, "Done")
    expect_status(page, "can be won")
    assert start_of(page) == level
    choose(page, "solutions", "Quick")
    pegs = len(level.pegs)
    for move in pegsol.solve(level).runs:
        expect_pegs(page, pegs)
        pegs -= len(move)
        press(page, "Next")
    expect(page.locator(".caption")).to_have_text("1 peg left")
    press(page, "Play on from here")
    expect_status(page, "You won")


@pytest.mark.thorough
@pytest.mark.parametrize(("kind", "stops"), [("Shortest", 18), ("Easy to learn", 26)])
def test_the_other_kinds_of_solution(page, address, kind, stops):
    visit(page, address, board="english")
    choose(page, "solutions", kind)
    expect(page.get_by_role("slider")).to_have_attribute("max", str(stops))


def test_click_drag_keyboard_undo_redo_and_reload(page, address):
    page.goto(address)
    play(page, "d2-d4")
    expect_pegs(page, 31)
    hole(page, "f3").drag_to(hole(page, "d3"))
    expect_pegs(page, 30)
    hole(page, "e1").focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect_pegs(page, 29)
    page.keyboard.press("z")
    expect_pegs(page, 30)
    press(page, "Redo")
    expect_pegs(page, 29)
    page.reload()
    expect_pegs(page, 29)
    press(page, "Undo")
    expect_pegs(page, 30)


def test_a_win_is_an_event_with_its_par(page, address):
    visit(page, address, board="oo.o.", goal="any")
    play(page, "a1-c1", "d1-b1")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"You won!.*2 moves.*Par is 1", re.DOTALL))
    page.get_by_role("dialog").get_by_role("button", name="Play again").click()
    expect_pegs(page, 3)


def test_a_lost_game_its_reason_and_the_way_back(page, address):
    visit(page, address, **LOST_GAME)
    expect_status(page, "jump 6, d7-d5, threw it away")
    press(page, "Why?")
    expect(page.get_by_text("No jump can be made")).to_be_in_viewport()
    press(page, "Close")
    page.get_by_role("button", name="Go back to the last winnable position").dblclick()
    expect_pegs(page, 27)
    page.get_by_label("Show the jumps that win").check()
    expect(page.locator(".arrow.wins").first).to_be_attached()
    expect(page.locator('[data-jump="d7-d5"]')).to_have_count(0)
    press(page, "Hint")
    expect(page.locator("#remark")).to_contain_text("Try ")
    expect(page.locator(".arrow.next")).to_have_count(1)


def test_named_pasted_and_new_puzzles(page, address):
    visit(page, address, board="english")
    choose(page, "boards", "Wiegleb")
    choose(page, "boards", "Triangle")
    expect(page.locator("#name")).to_have_text("Triangle")
    set_rule(page, "goal", "a3")
    choose(page, "new", "On this board")
    expect_pegs(page, 10)
    expect(page.locator("#task")).to_have_text("Leave one peg in 4")
    paste(page, "<b>Bold title</b>\n\nXX_X_")
    expect_pegs(page, 3)
    expect(page.locator("#notes")).to_contain_text("<b>Bold title</b>")
    paste(page, "XXO\nOXO\nOOX")
    expect(page.get_by_text("more than one way")).to_be_in_viewport()
    expect_pegs(page, 3)


def test_the_triangle_goes_by_numbers(page, address):
    visit(page, address, board="cracker-barrel", goal=13)
    expect(page.locator("#task")).to_have_text("Leave one peg in 13")
    expect(page.locator('#board [data-peg="c5"]')).to_have_text("13")
    press(page, "Hint")
    expect(page.locator("#remark")).to_have_text(re.compile(r"Try [46] up-"))


def test_a_slow_search_does_not_freeze_the_page(page, address):
    visit(page, address, **ENDLESS)
    expect_pegs(page, 44)
    press(page, "Hint")
    expect(page.locator("#remark")).to_contain_text("Searching")
    drag(page, centre(page, "e3"), centre(page, "e1"))
    expect_pegs(page, 43)


@pytest.mark.thorough
def test_a_finger_drags_a_peg_and_taps_another(browser, address):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium's protocol makes the touches that a screen does")
    page = new_page(browser, 375, 600, has_touch=True, is_mobile=True)
    page.goto(address)
    expect_pegs(page, 32)
    (x, top), (_, bottom) = centre(page, "d6"), centre(page, "d4")
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        points = [{"x": x, "y": top + (bottom - top) * step / 8}]
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_pegs(page, 31)
    page.touchscreen.tap(*centre(page, "f5"))
    page.touchscreen.tap(*centre(page, "d5"))
    expect_pegs(page, 30)
    page.close()
