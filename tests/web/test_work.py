"""Nothing is lost: the work is still there, or one step of Undo or Back away."""

import json
import re

import pytest
from pages import (
    back,
    choose,
    expect_holes,
    expect_pegs,
    expect_status,
    hole,
    link_to,
    paste,
    play,
    press,
    serving,
    visit,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough
GAME = {"board": "english", "played": ["d2-d4", "f3-d3"]}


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
    expect(page.locator("#notes")).to_contain_text("A note. A doubt.")
    press(page, "Redo")
    expect_status(page, "You won")


def test_a_drawing_outlasts_a_reload_and_every_button(page, address):
    page.goto(address)
    choose(page, "mine", "Draw a board")
    for cell in ("1,1", "1,2"):
        hole(page, cell).click()
    expect_pegs(page, 2)
    page.reload()
    for button, holes in (("Clear", 0), ("Cancel", 33), ("Done", 2)):
        press(page, button)
        expect_holes(page, holes)
        expect(page.locator("#drawing")).to_be_visible(visible=button == "Clear")
        back(page)
        expect(page.locator("#drawing")).to_be_visible()
        expect_pegs(page, 2)


def test_back_finds_the_game_that_another_board_replaced(page, address):
    visit(page, address, **GAME)
    choose(page, "boards", "Plus")
    expect_pegs(page, 9)
    back(page)
    expect_pegs(page, 30)


def test_back_closes_a_solution_and_redo_outlasts_one(page, address):
    visit(page, address, **GAME)
    press(page, "Restart")
    for leave in (back, lambda page: press(page, "Back to my game")):
        choose(page, "solutions", "Quick")
        press(page, "Next")
        leave(page)
        expect(page.locator("#playing")).to_be_visible()
        expect_pegs(page, 32)
    choose(page, "solutions", "Quick")
    press(page, "Next")
    page.get_by_role("button", name="Play on from here").dblclick()
    expect(page.locator("#playing")).to_be_visible()
    expect_pegs(page, 31)
    back(page)
    expect_pegs(page, 32)
    page.reload()
    press(page, "Redo")
    press(page, "Redo")
    expect_pegs(page, 30)


def test_back_gets_past_an_address_that_is_cut_off(page, address):
    visit(page, address, **GAME)
    expect_status(page, "can be won")
    page.evaluate("location.hash = location.hash.slice(0, -9)")
    expect(page.locator("#error")).to_contain_text("cut off")
    back(page)
    expect_pegs(page, 30)


def test_a_browser_that_refuses_changes_of_the_history_catches_up(page, address):
    visit(page, address, **GAME)
    expect_status(page, "can be won")
    page.evaluate("() => { history.replaceState = () => { throw new DOMException('', 'SecurityError') } }")
    play(page, "e1-e3")
    expect_pegs(page, 29)
    page.evaluate("delete history.replaceState")
    expect(page).to_have_url(re.compile("e1-e3"))


def test_going_back_while_the_server_is_stopped_loses_neither_game(page):
    with serving() as address:
        visit(page, address, **GAME)
        choose(page, "boards", "Plus")
        expect_status(page, "9 pegs. This can be won")
    back(page)
    expect(page.locator("#error")).to_contain_text("The solver has stopped")
    with serving(port=address.split(":")[2].split("/")[0]):
        expect(page.locator("#error")).to_be_hidden()
        expect_pegs(page, 30)
        page.evaluate("history.forward()")
        expect_pegs(page, 9)


def test_a_closed_tab_is_offered_again_and_the_plain_address_keeps_it(page, address):
    page.goto(address)
    expect(page.get_by_role("button", name="Continue my game")).to_be_hidden()
    play(page, "d2-d4", "f3-d3")
    expect_status(page, "30 pegs")
    for _ in range(2):
        page.goto("about:blank")
        page.goto(address)
        expect_status(page, "32 pegs")
    press(page, "Continue my game")
    expect_pegs(page, 30)
    press(page, "Undo")
    expect_pegs(page, 31)


@pytest.mark.parametrize("by_link", [False, True])
def test_back_finds_the_remembered_game_that_a_first_jump_replaced(page, address, by_link):
    visit(page, address, **GAME)
    play(page, "e1-e3")
    expect_pegs(page, 29)
    for jumps in ([], ["d6-d4"]):  # merely looking replaces nothing
        page.goto("about:blank")
        page.goto(link_to(address, board="english") if by_link else address)
        expect_status(page, "32 pegs")
        play(page, *jumps)
    expect_pegs(page, 31)
    back(page)
    expect_pegs(page, 29)


def test_two_tabs_keep_their_own_solution_and_continue_the_latest_game(browser, address):
    with browser.new_context() as context:
        watcher, player, greeter = (context.new_page() for _ in range(3))
        visit(watcher, address, **GAME)
        choose(watcher, "solutions", "Quick")
        press(watcher, "Next")
        greeter.goto(address)
        expect_status(greeter, "32 pegs")
        visit(player, address, **GAME)
        play(player, "e1-e3")
        expect_pegs(player, 29)
        press(greeter, "Continue my game")
        expect_status(greeter, "29 pegs")
        watcher.reload()
        expect(watcher.get_by_role("slider")).to_have_value("1")


def test_a_solution_that_was_closed_stays_closed(page, address):
    page.goto(address)
    press(page, "Play")
    choose(page, "solutions", "Quick")
    press(page, "Back to my game")
    expect(page.locator("#playing")).to_be_visible()
    page.goto("about:blank")
    page.goto(address)
    press(page, "Continue my game")
    expect_status(page, "can be won")
    expect(page.locator("#watching")).to_be_hidden()


def test_a_damaged_solution_leaves_its_game(page, address):
    page.goto(address)
    record = {"format": 1, "address": link_to("", **GAME), "watched": {"steps": [{}], "jumps": 1}}
    page.evaluate("(text) => localStorage.setItem(`pegsol ${location.pathname}`, text)", json.dumps(record))
    page.reload()
    press(page, "Continue my game")
    expect_status(page, "30 pegs. This can be won")
    expect(page.locator("#error")).to_be_hidden()


def test_the_game_that_1_2_0_kept_for_a_home_screen_is_offered(page, address):
    page.goto(address)
    page.evaluate("(game) => localStorage.setItem(location.pathname, game)", link_to("", **GAME))
    page.reload()
    press(page, "Continue my game")
    expect_pegs(page, 30)


def test_a_solution_and_the_place_in_it_outlast_a_reload_and_a_closed_tab(page, address):
    visit(page, address, **GAME)
    choose(page, "solutions", "Quick")
    for _ in range(3):
        press(page, "Next")
    caption, entries = page.locator(".caption").text_content(), page.evaluate("history.length")
    page.reload()
    expect(page.locator(".caption")).to_have_text(caption)
    expect_status(page, "30 pegs")
    assert page.evaluate("history.length") == entries
    page.goto("about:blank")
    page.goto(address)
    press(page, "Continue my game")
    expect(page.get_by_role("slider")).to_have_value("3")
    press(page, "Back to my game")
    expect(page.locator("#playing")).to_be_visible()
    expect_pegs(page, 30)


def test_a_link_to_a_game_can_be_pasted(page, address):
    page.goto(address)
    paste(page, f"Try this: {link_to('https://example.invalid/pegs/', **GAME)} and tell me")
    expect_pegs(page, 30)
    press(page, "Undo")
    expect_pegs(page, 31)
    paste(page, page.url)
    expect(page.locator("#text")).to_be_hidden()
    paste(page, "https://example.invalid/pegs/")
    expect(page.locator("#text")).to_contain_text("This link holds no game")


def test_pegsol_play_takes_a_link_with_its_jumps(page):
    with serving(link_to("https://example.invalid/", **GAME)) as address:
        page.goto(address)
        press(page, "Undo")
        expect_pegs(page, 31)
