"""The static site's main ways in WebKit, which is the engine of Safari and of every browser on an iPhone.

Playwright drives only its own build of WebKit, so these tests use WebDriver. `.ci/release webkit` runs them.
"""

import os
import shutil
from contextlib import contextmanager

import pytest
from pages import LOST_GAME, StaticHost, link_to
from samples import LOST
from screenshots import screenshot

pytestmark = [
    pytest.mark.skipif("PEGSOL_WEBKIT" not in os.environ, reason="PEGSOL_WEBKIT names no MiniBrowser"),
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium warns of its own code
]


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait_for(self, script, *arguments):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 60, 0.1).until(lambda _: self.driver.execute_script(script, *arguments))

    def expect_text(self, selector, text):
        self.wait_for(
            "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])", selector, text
        )

    def expect_pegs(self, count):
        self.wait_for("return document.querySelectorAll('#board .full').length === arguments[0]", count)

    def press(self, *selectors):
        for selector in selectors:
            self.wait_for("return document.querySelector(arguments[0])?.offsetParent", selector)
            self.find(selector).click()

    def touch(self, first, last=None):
        """Presses on one hole, and lets go on the same or on another."""
        from selenium.webdriver import ActionChains

        first, last = (self.find(f'[data-hole="{name}"] .touch') for name in (first, last or first))
        ActionChains(self.driver).click_and_hold(first).move_to_element(last).release().perform()


@contextmanager
def new_tab(**environment):
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    options = WebKitGTKOptions()
    options.binary_location = os.environ["PEGSOL_WEBKIT"]
    options.add_argument("--automation")
    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | environment)
    with WebKitGTK(options, service) as driver:
        yield Tab(driver)


@pytest.fixture
def host(site):
    with StaticHost(site) as found:
        yield found


@pytest.fixture
def tab():
    with new_tab() as found:
        yield found


def test_a_game_is_played_kept_and_solved(tab, host):
    tab.open(host.address)
    tab.expect_text("#status", "can be won")
    tab.touch("d2", "d4")
    tab.expect_pegs(31)
    tab.touch("f3")
    tab.touch("d3")
    tab.expect_text("#status", "30 pegs. This can be won")
    tab.press("#hint")
    tab.expect_text("#remark", "Try ")
    tab.open(host.address)
    tab.press("#continue")
    tab.expect_pegs(30)
    tab.press("#solve", "[data-kind=quick]", "#player .row:last-child button:last-child")
    tab.driver.refresh()
    tab.expect_text(".caption", "1 peg left")
    tab.press("#take-over")
    tab.expect_text("#status", "You won")


def test_a_lost_game_has_its_way_back_and_its_proof(tab, host):
    tab.open(link_to(host.address, **LOST_GAME))
    tab.press("#rescue")
    tab.expect_pegs(27)
    tab.open(link_to(host.address, board=LOST[0], goal=LOST[1]))
    tab.expect_text("#status", "cannot be won")
    assert any(name.endswith("highs.wasm") for name in host.asked)
    assert not tab.find("#missing").is_displayed()
    tab.press("#why")
    tab.wait_for("return document.querySelector('#lost[open] #proof img')?.naturalWidth")


def test_a_search_gives_way_to_the_next_jump(tab, host):
    tab.open(link_to(host.address, board="wiegleb", vacancy="e1", goal="e1"))
    tab.expect_text("#status", "Still looking")
    tab.touch("e3", "e1")
    tab.expect_pegs(43)
    assert "no time" not in tab.find("#status").text


def test_a_picture_is_read(tab, host, tmp_path):
    shot = screenshot(3, board="english", start=False, photo=False)
    (tmp_path / "shot.png").write_bytes(shot.data)
    tab.open(host.address)
    tab.press("#welcome [data-opens=mine]")
    tab.find("#image").send_keys(str(tmp_path / "shot.png"))
    tab.expect_text("#task", "Check the board")
    tab.expect_pegs(len(shot.pegs))
    tab.press("#done")
    tab.expect_text("#task", "Leave one peg")
    tab.expect_pegs(len(shot.pegs))


def test_it_works_offline(tab, host):
    tab.open(host.address)
    tab.expect_text("#remark", "now works offline")
    host.refuses = lambda path: True
    tab.open(link_to(host.address, board="cracker-barrel"))
    tab.expect_text("#status", "14 pegs. This can be won")


def test_without_webassembly_the_page_says_so_and_can_be_played(host):
    with new_tab(JSC_useWasm="0") as tab:
        tab.open(host.address)
        tab.expect_text("#error", "has no WebAssembly")
        tab.touch("d2", "d4")
        tab.expect_pegs(31)
