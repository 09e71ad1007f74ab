"""What only the static site does: it loads the solver, keeps itself for use offline, and has limits."""

import json
import re
import shutil

import pytest
from pages import (
    StaticHost,
    choose,
    expect_pegs,
    expect_status,
    give_picture,
    hold_back,
    hole,
    play,
    press,
    set_rule,
    visit,
)
from playwright.sync_api import expect
from samples import LOST
from screenshots import screenshot

HARD = {"board": "wiegleb", "vacancy": "e1", "goal": "e1"}  # no search decides it in the page's time


@pytest.fixture
def host(site):
    with StaticHost(site) as found:
        yield found


def wait_until_kept(page):
    page.wait_for_function("navigator.serviceWorker.controller", timeout=30_000)


def test_a_jump_made_while_the_solver_loads_is_kept(page, host):
    release = hold_back(page, "pegsol.zip")
    page.goto(host.address)
    hole(page, "d2").click()
    hole(page, "d4").click()
    expect_pegs(page, 31)
    expect(page.locator("#loading")).to_be_visible()
    release()
    expect_status(page, "can be won")
    expect_pegs(page, 31)
    expect(page.locator("#loading")).to_be_hidden()
    assert not {"numpy.zip", "highs.wasm"} & {name.split("/")[-1] for name in host.asked}


def test_a_win_and_a_drawing_wait_for_the_solver(page, host):
    for act, expected in (
        (lambda: play(page, "a1-c1"), "#won"),
        (lambda: press(page, "Done"), "#board .kept"),
    ):
        drawing = {"cells": {"0,0": "o", "0,1": "o", "0,2": "."}, "field": [0, 0, 1, 3], "keep": "0,1"}
        drawing = {"drawing": drawing | {"lattice": "square", "rings": [], "kind": "last"}}
        page.goto("about:blank")
        release = hold_back(page, "pegsol.zip")
        visit(page, host.address, format=1, board=["oo."], **{} if expected == "#won" else drawing)
        act()
        release()
        expect_status(page, "won")
        expect(page.locator(expected)).to_be_visible()


def test_it_asks_only_its_own_host_for_files(page, host):
    asked = []
    page.context.on("request", lambda request: asked.append((request.method, request.url)))
    visit(page, host.address, board=LOST[0], goal=LOST[1])
    expect_status(page, "cannot be won")
    expect(page.locator("#missing")).to_be_hidden()
    assert any(url.endswith("highs.wasm") for _, url in asked)
    assert all(method == "GET" and url.startswith((host.address, "blob:", "data:")) for method, url in asked)


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "pyodide.asm.js"])
def test_a_failed_download_says_so_and_can_be_tried_again(page, host, name):
    host.refuses = lambda path: path.endswith(name)
    page.goto(host.address)
    expect(page.locator("#error")).to_contain_text("could not be downloaded")
    host.refuses = lambda path: False
    press(page, "Try again")
    expect_status(page, "can be won")
    expect(page.locator("#error")).to_be_hidden()


def test_a_rule_that_is_changed_while_the_solver_loads_freezes_nothing(page, host):
    release = hold_back(page, "pegsol.zip")
    page.goto(host.address)
    set_rule(page, "goal", "any")
    play(page, "d2-d4")
    expect_pegs(page, 31)
    release()
    expect_status(page, "31 pegs. This can be won")
    expect(page.locator("#task")).to_have_text("Leave one peg")


def test_what_waited_for_the_solver_leaves_later_work_alone(page, host):
    release = hold_back(page, "pegsol.zip")
    page.goto(host.address)
    set_rule(page, "lattice", "diagonal")
    choose(page, "mine", "Draw a board")
    hole(page, "1,1").click()
    press(page, "Done")
    press(page, "Cancel")
    choose(page, "mine", "Draw a board")
    hole(page, "2,2").click()
    choose(page, "boards")
    release()
    expect(page.locator("#gallery button").first).to_be_visible()
    expect(page.locator("#busy")).not_to_have_class("busy waiting")
    press(page, "Close")
    expect_pegs(page, 1)
    press(page, "Undo")
    expect_pegs(page, 0)
    assert "diagonal" not in page.url


def test_a_hint_that_waited_for_the_solver_comes_after_trying_again(page, host):
    host.refuses = lambda path: path.endswith("pegsol.zip")
    page.goto(host.address)
    expect(page.locator("#error")).to_be_visible()
    choose(page, "boards")
    expect(page.locator("#boards")).to_contain_text("could not be downloaded")
    press(page, "Close")
    press(page, "Play")
    press(page, "Hint")
    host.refuses = lambda path: False
    press(page, "Try again")
    expect(page.locator(".arrow.next")).to_have_count(1)


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_picture_waits_for_the_solver_unless_it_is_cancelled(page, host, is_cancelled):
    shot = screenshot(3, board="english", start=False, photo=False)
    host.refuses = lambda path: path.endswith("pegsol.zip")
    page.goto(host.address)
    choose(page, "mine")
    give_picture(page, shot.data)
    expect(page.locator("#mine")).to_contain_text("could not be downloaded")
    expect(page.locator("#mine h2")).to_contain_text("Waiting for the solver")
    host.refuses = lambda path: False
    if is_cancelled:
        press(page, "Close")
    page.locator("#error" if is_cancelled else "#mine").get_by_role("button", name="Try again").click()
    if is_cancelled:
        expect_status(page, "can be won")
    expect_pegs(page, 32 if is_cancelled else len(shot.pegs))
    expect(page.locator("#remark")).not_to_contain_text("Reading")
    assert any(name.endswith("numpy.zip") for name in host.asked) != is_cancelled


def test_a_picture_shows_its_download_and_says_when_that_fails(page, host):
    page.goto(host.address)
    expect_status(page, "can be won")
    release = hold_back(page, "numpy.zip")
    choose(page, "mine")
    give_picture(page, screenshot(3, photo=False).data)
    expect(page.locator("#mine h2")).to_have_text("Reading the picture\u2026")
    expect(page.locator("#mine progress[value]")).to_be_visible()
    host.refuses = lambda path: path.endswith("numpy.zip")
    release()
    expect(page.locator("#mine")).to_contain_text("could not be downloaded")
    expect(page.locator("#mine h2")).to_have_text("Solve my board")


def test_a_browser_with_no_webassembly_is_told_so(page, host):
    page.add_init_script("delete window.WebAssembly")
    page.goto(host.address)
    expect(page.locator("#error")).to_contain_text("has no WebAssembly")
    for name in ("OK", "Play", "Hint"):
        press(page, name)
    expect(page.locator("#error")).to_be_visible()
    expect(page.locator("#remark")).to_be_empty()
    expect(page.locator("#loading")).to_be_hidden()


def test_webassembly_that_does_not_start_is_named(page, host, site):
    (whole,) = site.glob("v-*/pyodide.asm.wasm")
    page.context.route(f"**/{whole.name}", lambda route: route.fulfill(body=bytes(whole.stat().st_size)))
    page.goto(host.address)
    expect(page.locator("#error")).to_contain_text("this browser could not start it")
    expect(page.locator("#loading")).to_be_hidden()


def test_an_import_that_stalls_ends_the_wait(page, host):
    hold_back(page, "highs.js")
    page.clock.install()
    page.goto(host.address)
    press(page, "Play")
    expect(page.locator("#loading")).to_be_visible()
    page.clock.run_for(21_000)
    expect(page.locator("#error")).to_contain_text("could not be downloaded")
    expect(page.locator("#loading")).to_be_hidden()


def test_the_worker_knows_of_a_touch_screen(page, host):
    """That is how Pyodide tells an iPad from a Mac."""
    page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    page.goto(host.address)
    expect_status(page, "can be won")
    assert [worker.evaluate("navigator.maxTouchPoints") for worker in page.workers] == [5]


@pytest.mark.parametrize("name", ["numpy.zip", "highs.wasm"])
def test_without_a_heavy_part_the_answer_stays_right(page, host, name):
    host.refuses = lambda path: path.endswith(name)
    visit(page, host.address, board=LOST[0], goal=LOST[1])
    expect_status(page, "cannot be won")
    expect(page.locator("#missing")).to_be_visible()


def test_a_search_gives_way_to_the_next_jump(page, host):
    """The search would run for ten seconds, and a worker can do only one thing at a time."""
    visit(page, host.address, **HARD)
    expect_status(page, "Still looking")
    hole(page, "e3").click()
    hole(page, "e1").click()
    expect(page.locator("#board .full")).to_have_count(43, timeout=5000)


def test_an_offline_copy_that_was_cut_off_is_fetched_again(page, host):
    def refuses_once(path):
        return path.endswith("highs.wasm") and host.asked.count(path) == 1

    host.refuses = refuses_once
    page.goto(host.address)
    expect(page.locator("#remark")).to_have_text("This page now works offline.", timeout=40_000)
    assert sum(path.endswith("highs.wasm") for path in host.asked) == 2
    host.refuses = lambda path: True
    page.reload()
    expect_status(page, "can be won")


def test_it_works_offline_and_a_new_version_replaces_the_old_whole(page, site, tmp_path):
    shutil.copytree(site, folder := tmp_path / "site")
    (old,) = folder.glob("v-*")
    with StaticHost(folder) as host:
        page.goto(host.address)
        wait_until_kept(page)
        host.refuses = lambda path: True
        page.goto("about:blank")
        visit(page, host.address, board=LOST[0], goal=LOST[1])
        expect_status(page, "cannot be won")
        expect(page.locator("#missing")).to_be_hidden()

        old.rename(folder / "v-new")
        for name in ("index.html", "offline.js"):
            (folder / name).write_text((folder / name).read_text("utf-8").replace(old.name, "v-new"), "utf-8")
        for missing, version in (("v-new/numpy.zip", old.name), (None, "v-new")):
            host.refuses = lambda path, missing=missing: path == missing
            page.evaluate(UPDATE)
            page.reload()
            expect_status(page, "cannot be won")
            expect(page.locator("script[src]")).to_have_attribute("src", re.compile(version))


UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing && !["activated", "redundant"].includes(installing.state)) {
    await new Promise((wake) => (installing.onstatechange = wake));
  }
}"""


def test_it_has_a_manifest_and_notices(site):
    (files,) = site.glob("v-*")
    assert f'<link rel="manifest" href="{files.name}/manifest.json">' in (site / "index.html").read_text(
        "utf-8"
    )
    icons = json.loads((files / "manifest.json").read_text())["icons"]
    assert [(files / icon["src"]).read_bytes()[1:4] for icon in icons] == [b"PNG", b"PNG"]
    notices = (files / "notices.txt").read_text("utf-8")
    assert all(
        name in notices for name in ("Pyodide", "Python Software Foundation", "HiGHS", "NumPy Developers")
    )
