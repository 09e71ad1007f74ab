"""The page says what is true now: no word of work that has ended, and no offer that would fail."""

import pytest
from pages import LOST_GAME, choose, expect_pegs, expect_status, hole, play, press, visit
from playwright.sync_api import expect
from samples import ENDLESS

import pegsol

pytestmark = pytest.mark.thorough


def test_a_search_is_announced_for_as_long_as_it_runs(page, address):
    visit(page, address, **ENDLESS)
    press(page, "Hint")
    choose(page, "solutions")
    press(page, "Close")
    expect(page.locator("#remark")).to_contain_text("no time to find a hint", timeout=40_000)
    choose(page, "solutions", "Quick")
    expect(page.locator("#solutions h2")).to_contain_text("Searching")
    press(page, "Close")
    expect(page.locator("#remark")).to_be_empty()
    choose(page, "solutions")
    expect(page.locator("#solutions h2")).to_have_text("Show a solution")


def test_the_verdict_comes_before_the_arrows_and_a_hint_leaves_them(page, address):
    visit(page, address, board="english")
    page.get_by_label("Show the jumps that win").check()
    expect(page.locator(".arrow.wins")).to_have_count(4)
    play(page, "d2-d4")
    expect_pegs(page, 31)
    expect(page.locator(".arrow.wins").first).to_be_attached()
    assert "can be won" in page.locator("#status").text_content()
    expect(page.locator(".arrow.wins")).to_have_count(3)
    press(page, "Hint")
    expect(page.locator(".arrow.next")).to_have_count(1)
    expect(page.locator(".arrow.wins")).to_have_count(2)


def test_hoppers_offers_only_what_works(page, address):
    visit(page, address, board="hoppers")
    choose(page, "mine", "Change this one")
    press(page, "Done")
    expect_status(page, "can be won")
    expect(page.locator("#notes")).not_to_contain_text("No frog")
    for dialog, offer in (("solutions", "Shortest"), ("new", "On this board")):
        choose(page, dialog)
        expect(page.get_by_role("button", name=offer)).to_be_hidden()
        press(page, "Close")
    play(page, *map(str, pegsol.solve("hoppers").jumps))
    expect(page.locator("#won")).to_be_visible()
    expect(page.locator("#par, #won .outcome")).to_have_text(["", ""])
    choose(page, "new", "On a new board")
    expect_pegs(page, 10)


def test_par_stays_when_its_dialog_is_closed(page, address):
    visit(page, address, board="oo.o.")
    play(page, "a1-c1", "d1-b1")
    press(page, "Close")
    expect_status(page, "Par is 1")


def test_a_new_puzzle_on_a_small_start_uses_its_whole_board(page, address):
    visit(page, address, board="plus")
    choose(page, "new", "On this board")
    expect_pegs(page, 10)


def test_a_hint_that_is_asked_for_during_a_jump_is_given(page, address):
    visit(page, address, board="english")
    expect_status(page, "can be won")
    hole(page, "d2").click()
    page.evaluate(
        """() => {
          const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
          document.querySelector("[data-hole=d4]").dispatchEvent(enter);
          document.getElementById("hint").click();
        }"""
    )
    expect_pegs(page, 31)
    expect(page.locator(".arrow.next")).to_have_count(1)


def test_why_does_not_replace_a_dialog_that_was_opened_meanwhile(page, address):
    visit(page, address, **LOST_GAME)
    expect_status(page, "This is lost")
    page.evaluate("for (const each of ['#why', '[data-opens=rules]']) document.querySelector(each).click()")
    expect(page.locator("#busy")).not_to_have_class("busy waiting")
    expect(page.locator("#rules")).to_be_visible()


def test_a_drawing_that_is_refused_goes_on_saying_why(page, address):
    page.goto(address)
    expect_status(page, "can be won")
    choose(page, "mine", "Draw a board")
    page.get_by_label("Hole", exact=True).check()
    hole(page, "0,0").click()  # on the edge, so the field is about to grow
    press(page, "Done")
    expect(page.locator("#error")).to_be_visible()
    page.wait_for_timeout(1500)
    expect(page.locator("#error")).to_be_visible()


def test_every_picture_of_a_proof_fits_a_phone(page, address):
    visit(page, address, board="french", vacancy="d4")
    press(page, "Why?")
    expect(page.locator("#proof img")).to_have_count(2)
    for picture in page.locator("#proof img").all():
        box = picture.bounding_box()
        assert box["width"] > 150
        assert box["x"] + box["width"] <= 375
