"""Nothing is lost: the work is still there, or one step of Undo or Back away."""

import pytest
from pages import expect_pegs, expect_status, hole, press, serving, start_of, visit
from playwright.sync_api import expect

import pegsol

pytestmark = pytest.mark.thorough
GAME = {"board": "english", "played": ["d2-d4", "f3-d3"]}


@pytest.fixture
def drawn(page, address):
    """A page on which three holes are being drawn, with two pegs."""
    page.goto(address)
    press(page, "Draw a board")
    press(page, "Clear")
    for cell, clicks in (("0,0", 2), ("0,1", 2), ("0,2", 1)):
        hole(page, cell).click(click_count=clicks)
    expect_pegs(page, 2)
    expect(page.locator("#board .spot:not(.absent)")).to_have_count(3)
    return page


def test_an_address_that_1_1_0_wrote_opens_whole(page, address):
    reading = {"notes": ["A note."], "doubts": [{"text": "a doubt", "readings": []}]}
    game = {"format": 1, "board": ["oo.o."], "lattice": "square", "goal": "any", "reading": reading}
    game |= {"played": ["a1-c1"], "undone": ["c1-e1"]}
    drawing = {"cells": {"0,0": "o", "0,1": "o", "0,2": "o", "0,3": "."}, "lattice": "square"}
    visit(
        page,
        address,
        **game,
        drawing=drawing | {"field": [0, 0, 9, 9], "rings": [], "kind": "last", "keep": None},
    )
    expect_pegs(page, 3)
    press(page, "Cancel")
    expect_pegs(page, 2)
    expect(page.locator("#notes")).to_have_text("Warning: a doubt.A note.")
    press(page, "Redo")
    expect_status(page, "You have won")


def test_a_drawing_outlasts_a_reload_and_every_button(drawn):
    expect(drawn.locator("#goal")).to_be_disabled()
    press(drawn, "Draw a board")
    drawn.reload()
    expect_pegs(drawn, 2)
    drawn.get_by_label("Pegs", exact=True).evaluate(
        "input => input.value = 2"
    )  # in Firefox, `fill` would append
    for button, holes in (
        ("Clear", 0),
        ("Cancel", 33),
        ("On a new board", 3),
        ("On this board", 3),
        ("Done", 3),
    ):
        press(drawn, button)
        expect(drawn.locator("#board .spot:not(.absent)")).to_have_count(holes)
        expect(drawn.locator("#drawing")).to_be_visible(visible=button == "Clear")
        drawn.evaluate("history.back()")
        expect(drawn.locator("#drawing")).to_be_visible()
        expect_pegs(drawn, 2)


def test_the_editor_grows_every_way_and_moves_its_ring(drawn):
    press(drawn, "Larger")
    hole(drawn, "0,-1").click()
    for cell in ("0,-1", "0,2"):
        drawn.get_by_label("Goal", exact=True).check()
        hole(drawn, cell).click()
        expect(drawn.get_by_label("Hole, peg, nothing")).to_be_checked()
        expect(drawn.locator("#board .goal")).to_have_count(1)
    drawn.get_by_role("button", name="Done").dblclick()
    expect_status(drawn, "can be won")
    assert start_of(drawn) == pegsol.load(".oo.", goal="d1")
    expect(drawn.locator("#error")).to_be_hidden()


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
    press(page, "Draw a board")
    press(page, "Done")
    expect(page.locator("#playing")).to_be_visible()
    assert start_of(page) == pegsol.load(settings)


def test_back_finds_the_game_that_a_menu_replaced(page, address):
    visit(page, address, **GAME)
    expect_pegs(page, 30)
    for board, pegs in (("plus", 9), ("arrow", 17)):
        page.get_by_label("Pick a board").select_option(board)
        expect_pegs(page, pegs)
    page.evaluate("history.back()")
    expect_pegs(page, 30)


def test_redo_outlasts_a_solution_and_a_reload(page, address):
    visit(page, address, **GAME)
    press(page, "Restart")
    expect_pegs(page, 32)
    press(page, "Solve")
    press(page, "Next")
    press(page, "Back to my game")
    press(page, "Solve")
    press(page, "Next")
    page.get_by_role("button", name="Play on from here").dblclick()
    expect(page.locator("#playing")).to_be_visible()
    expect_pegs(page, 31)
    expect(page.locator("#error")).to_be_hidden()
    page.evaluate("history.back()")
    expect_pegs(page, 32)
    page.reload()
    press(page, "Redo")
    press(page, "Redo")
    expect_pegs(page, 30)
    assert "f3-d3" in page.evaluate("location.hash")


def test_a_stopped_server_is_named_and_found_again(page):
    with serving() as address:
        visit(page, address, **GAME)
        expect_status(page, "can be won")
    press(page, "Undo")
    port = address.split(":")[2].split("/")[0]
    expect(page.locator("#error")).to_contain_text(f"--port {port}")
    with serving("--port", port):
        expect(page.locator("#error")).to_be_hidden(timeout=15_000)
        expect_pegs(page, 30)
