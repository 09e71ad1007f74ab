"""The page says all that the command line says, in a player's words."""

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
    paste,
    play,
    press,
    set_rule,
    start_of,
    visit,
)
from playwright.sync_api import expect

import pegsol

pytestmark = pytest.mark.thorough
CODE = re.compile(r"--[a-z]|`|lattice|legend|bytes|json|pegsol|line \d+ column|traceback", re.IGNORECASE)


@pytest.mark.parametrize("text", [".####/oo###/ooo##/oooo#/ooooo", "011111111111111"])
def test_a_question_about_the_rules_is_answered_by_a_tap(page, address, text):
    page.goto(address)
    paste(page, text)
    page.locator("#text .pictures button").first.click()
    expect_status(page, "can be won")
    assert start_of(page) == pegsol.load("triangle:5")


def test_an_ambiguous_board_shows_its_readings(page, address):
    page.goto(address)
    paste(page, "XXO\nOXO")
    page.get_by_role("button", name="'X' is a peg").click()
    expect(page.locator("#text")).to_be_hidden()
    assert str(start_of(page)) == "oo.\n.o."


def test_no_word_of_the_code_appears(page, address):
    visit(page, address, board="english")
    english = "  XXX/  XXX/XXXXXXX/XXX_XXX/XXXXXXX/  XXX/  XXX"
    for text in ('{"board": ', "frenchish", "oo.\n\noo.o", "o" * 30_000, "XXXX", english, "1 1 0\n1 1 1"):
        paste(page, text)
        expect(
            page.locator("#text[open] .warning, main:has(~ #text:not([open])) #status").first
        ).to_be_visible()
        assert not CODE.search(page.locator("body").inner_text())
        page.keyboard.press("Escape")
    choose(page, "rules")
    assert not CODE.search(page.locator("body").inner_text())


def test_what_works_instead_is_a_tap_away(page, address):
    def take(name):
        press(page, "Why?")
        page.locator("#advice").get_by_role("button", name=name).first.click()
        expect_status(page, "can be won")
        return start_of(page)

    visit(page, address, board="cracker-barrel", goal="b3")
    assert take("13") == pegsol.load("cracker-barrel", goal=13)
    visit(page, address, board="french", vacancy="d4")
    assert take("d2") == pegsol.load("french", vacancy="d2")
    visit(page, address, board="o##/#o#/##.")
    assert take("Diagonally too") == pegsol.load("o##/#o#/##.", lattice="diagonal")
    visit(page, address, board="french", vacancy="d4", goal="d4")
    assert pegsol.solve(take("and end in")).status == "solved"


def test_slanting_jumps_are_offered_unasked_and_a_proof_is_in_view(page, address):
    visit(page, address, board="french", vacancy="d4")
    press(page, "Why?")
    expect(page.locator("#proof img").first).to_be_in_viewport(ratio=0.9)
    press(page, "Close")
    visit(page, address, board="o##/#o#/##.")
    press(page, "It can be, with slanting jumps")
    expect_status(page, "can be won")


def test_what_was_said_of_the_goal_goes_when_it_changes(page, address):
    page.goto(address)
    choose(page, "new")
    page.get_by_label("Difficulty").select_option("easy")
    press(page, "On this board")
    expect(page.locator("#notes")).to_contain_text("may end anywhere")
    expect(page.locator("#task")).to_have_text("Leave one peg")
    set_rule(page, "goal", "d4")
    expect(page.locator("#notes")).to_be_hidden()
    choose(page, "rules")
    expect(page.locator("#vacancy")).to_be_hidden()  # it would fill the other holes of this level


def test_the_goal_can_follow_the_empty_hole(page, address):
    visit(page, address, board="english", goal="any")
    expect_status(page, "can be won")
    set_rule(page, "goal", "complement")
    page.reload()
    expect_status(page, "can be won")
    set_rule(page, "vacancy", "c1")
    assert start_of(page) == pegsol.load("english", vacancy="c1", goal="c1")


def test_long_searches_show_what_they_have_so_far(page, address):
    played = "c5-e5 a5-c5 d7-d5 f7-d7 f9-f7 d8-f8 d9-f9 f6-d6 d5-b5 d3-d5 c6-e6 a6-c6"
    visit(page, address, board="wiegleb", goal="e5", played=played.split())
    page.locator("#rescue").click()
    expect_status(page, "This can be won")
    page.get_by_label("Show the jumps that win").check()
    expect(page.locator("#board:has(.arrow.wins):has(.arrow.unknown) ~ #busy.waiting")).to_be_attached()
    expect(page.locator("#key")).to_be_visible()


def test_a_refusal_says_why_and_hides_nothing(page, address):
    visit(page, address, **LOST_GAME)
    expect_status(page, "This is lost")
    hole(page, "d4").click()
    expect(page.locator("#remark")).to_contain_text("That hole is empty")
    play(page, "d1-d4")
    expect(page.locator("#remark")).to_contain_text("they are not two holes apart")
    drag(page, centre(page, "c1"), centre(page, "c3"))
    expect(page.locator("#remark")).to_contain_text("c3 is not empty")
    expect_status(page, "This is lost")


def test_a_peg_that_is_dropped_near_its_hole_goes_in(page, address):
    visit(page, address, board="english")
    expect_status(page, "can be won")
    x, y = centre(page, "d4")
    for right, down in ((20, 20), (-20, 20), (20, -20), (-20, -20)):
        drag(page, centre(page, "d2"), (x + right, y + down))
        expect_pegs(page, 31)
        press(page, "Undo")
        expect_pegs(page, 32)


def test_a_game_is_shared_by_its_link(page, address):
    page.add_init_script("(navigator.clipboard ?? {}).writeText = async (text) => (window.copied = text)")
    visit(page, address, **LOST_GAME)
    expect_pegs(page, 26)
    press(page, "Share")
    expect(page.locator("#remark")).to_contain_text("copied")
    link = page.evaluate("copied")
    page.goto("about:blank")
    page.goto(link)
    expect_pegs(page, 26)


def test_share_says_that_a_won_game_goes_unplayed_and_when_it_fails(page, address):
    page.add_init_script("(navigator.clipboard ?? {}).writeText = async (text) => (window.copied = text)")
    visit(page, address, board="oo.", played=["a1-c1"])
    expect_status(page, "You won")
    press(page, "Share")
    expect(page.locator("#remark")).to_contain_text("this puzzle, unplayed")
    assert pegsol.load(page.evaluate("copied")) == pegsol.load("oo.")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    press(page, "Share")
    expect(page.locator("#remark")).to_contain_text("could not be copied")


@pytest.mark.parametrize(
    ("text", "symbols", "words"),
    [
        ("XXO", "XXO", "a symbol of their own, not 'XXO'. Type your symbols in the box"),
        ("XXO/-XO", "XO", "Row 2 has the unknown symbol '-'"),
        ("oo./-o.", "o . #", "Row 2 has the unknown symbol '-'"),
    ],
)
def test_wrong_symbols_get_a_cause_and_a_remedy(page, address, text, symbols, words):
    page.goto(address)
    paste(page, text, symbols)
    expect(page.locator("#text .warning")).to_contain_text(words)
    assert not CODE.search(page.locator("body").inner_text())


def test_symbols_serve_one_text(page, address):
    page.goto(address)
    paste(page, "..o", ".o")
    expect_pegs(page, 2)
    paste(page, "ooo.")
    expect_pegs(page, 3)
