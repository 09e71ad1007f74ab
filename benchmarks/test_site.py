"""The static site in Chromium, from a local host. PEGSOL_SITE names the folder that `tools/site` built."""

import gzip
import os
import random
import shutil
import statistics
import time
from pathlib import Path

import pytest
from pages import StaticHost, hole, press
from playwright.sync_api import sync_playwright

import pegsol

pytestmark = pytest.mark.skipif("PEGSOL_SITE" not in os.environ, reason="PEGSOL_SITE names no built site")
# Presses Hint, and gives the seconds until the page shows an arrow or says that the game is lost.
TIME_A_HINT = """async () => {
  const began = performance.now(), remark = document.querySelector("#remark");
  document.querySelector("#hint").click();
  do await new Promise((wake) => setTimeout(wake, 1));
  while (!document.querySelector("#board [data-jump]") && !remark.textContent.includes("lost"));
  return (performance.now() - began) / 1000;
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def host():
    with StaticHost(Path(os.environ["PEGSOL_SITE"])) as found:
        yield found


def test_cold_start(measure, browser, host):
    pages = [browser.new_page() for _ in range(3)]  # each has caches of its own

    def first_solution():
        page, began = pages.pop(), time.perf_counter()
        host.asked.clear()
        page.goto(host.address, wait_until="commit")
        page.wait_for_selector("#board .peg")
        drawn = time.perf_counter() - began
        press(page, "Play")
        press(page, "Hint")
        page.wait_for_selector("#board [data-jump]", state="attached")
        fetched = list(host.asked)
        page.close()
        return drawn, fetched

    def note(answer):
        files = [host.folder / (name or "index.html") for name in answer[1]]
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files if path.exists())
        return f"The board is drawn after {answer[0]:.2f} s. {size / 1e6:.1f} MB are fetched, gzipped"

    assert measure("From a cold start to the first solution", first_solution, rounds=3, note=note)[1]


@pytest.mark.parametrize("careless_from", [31, 0], ids=["following the hints", "at random"])
def test_hints(measure, browser, host, careless_from):
    """A careless player soon loses, and each hint after that needs a proof."""
    page, dice = browser.new_page(), random.Random(1)
    page.goto(host.address)
    press(page, "Play")
    page.wait_for_selector("#status:has-text('can be won')")

    def play():
        puzzle, times = pegsol.load("english"), []
        while jumps := puzzle.legal_jumps():
            times.append(page.evaluate(TIME_A_HINT))
            jump = dice.choice(jumps) if len(times) > careless_from else pegsol.solve(puzzle).jumps[0]
            puzzle = puzzle.apply(jump)
            for name in str(jump).split("-"):
                hole(page, name).click()
            page.wait_for_function(f"document.querySelectorAll('#board .full').length == {len(puzzle.pegs)}")
        return times

    def note(times):
        return f"A hint takes {statistics.median(times):.3f} s at the median, and {max(times):.2f} s at worst"

    label = f"An English game, {'following the hints' if careless_from else 'played at random'}"
    assert len(measure(label, play, rounds=1, note=note)) > 10
    page.close()
