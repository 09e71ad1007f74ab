"""Saved pictures and pages, as a browser shows and prints them."""

import pytest
from pages import expect_pegs, new_page, press
from playwright.sync_api import expect

import pegsol


def test_a_saved_page_plays_offline(page, tmp_path):
    pegsol.solve("plus").save(tmp_path / "plus.html")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "plus.html").as_uri())
    press(page, "End")
    expect_pegs(page, 1)
    page.keyboard.press("ArrowLeft")
    expect_pegs(page, 1 + len(pegsol.solve("plus").runs[-1]))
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


@pytest.mark.parametrize("board", ["english", "wiegleb"])
def test_a_sheet_opens_with_text_that_can_be_read(browser, tmp_path, board):
    pegsol.solve(board).save(tmp_path / "sheet.svg")
    page = new_page(browser, 1200, 700)
    page.goto((tmp_path / "sheet.svg").as_uri())
    assert page.evaluate("document.querySelector('text[font-weight=\"600\"]').getScreenCTM().a * 20") >= 12
    if browser.browser_type.name == "chromium":
        assert page.pdf().count(b"/Type /Page\n") > 2
    page.close()


def test_a_proof_can_be_read_on_a_phone(page, tmp_path):
    pegsol.solve("french", vacancy="d4", goal="d4").save(tmp_path / "proof.html")
    page.goto((tmp_path / "proof.html").as_uri())
    assert (
        page.get_by_text("This colouring decides").first.evaluate("text => text.getScreenCTM().a * 20") >= 12
    )


@pytest.mark.thorough
def test_a_saved_proof_is_as_wide_as_a_phone(browser, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium's protocol can pose as a phone")
    pegsol.solve("french", vacancy="d4").save(tmp_path / "proof.svg")
    page = new_page(browser, 375, 667, has_touch=True, is_mobile=True)
    page.goto((tmp_path / "proof.svg").as_uri())
    assert page.evaluate("document.documentElement.getBoundingClientRect().width / innerWidth") > 0.95
    page.close()
