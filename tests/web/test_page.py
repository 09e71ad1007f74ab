"""The pages, in headless browsers at a phone's width."""

import re

import pytest
from pages import expect_pegs, expect_status, hole, press, visit
from playwright.sync_api import expect
from samples import DATA, ENDLESS

import pegsol


def test_draw_a_level_solve_it_and_step_to_one_peg(page, address):
    level = pegsol.load(DATA / "boards/tricky-doors.txt")
    page.goto(address)
    press(page, "Draw a board")
    press(page, "Clear")
    for row, column in level.holes:
        hole(page, f"{row},{column}").click(click_count=1 + ((row, column) in level.pegs))
    press(page, "Done")
    expect_status(page, "can be won")
    assert pegsol.load(page.evaluate("decodeURIComponent(location.hash.slice(1))")) == level
    press(page, "Solve")
    pegs = len(level.pegs)
    for move in pegsol.solve(level).runs:
        expect_pegs(page, pegs)
        pegs -= len(move)
        press(page, "Next")
    expect(page.locator(".caption")).to_have_text("1 peg left")
    press(page, "Play on from here")
    expect_status(page, "You have won")


def test_click_drag_keyboard_undo_redo_and_reload(page, address):
    page.goto(address)
    hole(page, "d2").click()
    hole(page, "d4").click()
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


def test_a_lost_game_its_reason_and_the_way_back(page, address):
    visit(page, address, board="english", played=["d2-d4", "d5-d3", "b4-d4", "e4-c4", "g4-e4", "d7-d5"])
    expect_status(page, "jump 6, d7-d5, threw it away")
    press(page, "Solve")
    expect(page.get_by_alt_text("No jump can be made")).to_be_visible()
    press(page, "Go back to the last winnable position")
    expect_pegs(page, 27)
    page.get_by_label("Show the jumps that win").check()
    expect(page.locator(".arrow.wins").first).to_be_attached()
    expect(page.locator('[data-jump="d7-d5"]')).to_have_count(0)
    press(page, "Hint")
    expect_status(page, "Try ")
    expect(page.locator(".arrow.next")).to_have_count(1)


@pytest.mark.thorough
def test_an_easy_puzzle_says_when_it_lost_the_goal(page, address):
    page.goto(address)
    expect_pegs(page, 32)
    page.get_by_label("Difficulty").select_option("easy")
    press(page, "On this board")
    expect(page.locator("#notes")).to_contain_text("may end anywhere", timeout=15_000)
    expect_pegs(page, 10)
    expect(page.locator("#task")).to_have_text("Leave one peg")


def test_named_pasted_and_new_puzzles(page, address):
    page.goto(address)
    expect_pegs(page, 32)
    page.get_by_label("Pick a board").select_option("cracker-barrel")
    expect_pegs(page, 14)
    page.locator("#goal").select_option("a3")
    press(page, "On this board")
    expect_pegs(page, 10)
    expect(page.locator("#task")).to_have_text("Leave one peg in 4")
    page.get_by_text("Paste a board").click()
    page.get_by_label("The board, as text").fill("<b>Bold title</b>\n\nXX_X_")
    press(page, "Read it")
    expect_pegs(page, 3)
    expect(page.locator("#notes")).to_contain_text("<b>Bold title</b>")
    page.get_by_label("The board, as text").fill("XXO\nOXO\nOOX")
    press(page, "Read it")
    expect(page.locator("#error")).to_contain_text("more than one way")
    expect_pegs(page, 3)


def test_the_triangle_goes_by_numbers_and_a_doubt_is_shown(page, address):
    visit(page, address, board="cracker-barrel", goal=13)
    expect(page.locator("#task")).to_have_text("Leave one peg in 13")
    expect(hole(page, "c5")).to_have_text("13")
    press(page, "Hint")
    expect(page.locator("#status")).to_have_text(re.compile(r"Try [46] up-"))
    visit(page, address, board=".####/oo###/ooo##/oooo#/ooooo")
    expect(page.locator("#notes")).to_contain_text("Warning: this triangle is read on the square lattice")


def test_a_slow_search_does_not_freeze_the_page(page, address):
    visit(page, address, **ENDLESS)
    expect_pegs(page, 44)
    press(page, "Solve")
    expect_status(page, "Searching")
    hole(page, "e3").drag_to(hole(page, "e1"))
    expect_pegs(page, 43)


def test_a_saved_page_plays_offline(page, tmp_path):
    pegsol.solve("plus").save(tmp_path / "plus.html")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "plus.html").as_uri())
    press(page, "End")
    expect_pegs(page, 1)
    page.keyboard.press("ArrowLeft")
    expect_pegs(page, 2)
    press(page, "Play")
    expect_pegs(page, 1)
    assert set(fetched) <= {(tmp_path / "plus.html").as_uri()}


def test_a_saved_explanation_opens_a_step_and_prints_on_one_page(page, tmp_path):
    pegsol.explain("english").save(tmp_path / "english.html")
    page.goto((tmp_path / "english.html").as_uri())
    press(page, "Next")
    expect(page.locator("#board .catalyst")).to_have_count(2)
    expect(page.locator("#board [data-jump]")).to_have_count(1)
    press(page, "Hide the jumps")
    press(page, "Next")
    expect_pegs(page, 32 - 1 - 6)
    if page.context.browser.browser_type.name == "chromium":  # only it can print to a file
        for paper in ("A4", "Letter"):
            margins = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
            assert page.pdf(format=paper, margin=margins).count(b"/Type /Page\n") == 1
