"""What only the static site does: it loads the solver, keeps itself for use offline, and has limits."""

import json
import re
import shutil

import pytest
from pages import StaticHost, expect_pegs, expect_status, hole, play, press, visit
from playwright.sync_api import expect
from samples import LOST

HARD = {"board": "wiegleb", "vacancy": "e1", "goal": "e1"}  # no search decides it in the page's time


@pytest.fixture
def host(site):
    with StaticHost(site) as found:
        yield found


def wait_until_kept(page):
    page.wait_for_function("navigator.serviceWorker.controller", timeout=30_000)


def test_a_jump_made_while_the_solver_loads_is_kept(page, host):
    held = []
    page.context.route("**/pegsol.zip", lambda route: held.append(route))
    page.goto(host.address)
    hole(page, "d2").click()
    hole(page, "d4").click()
    expect_pegs(page, 31)
    expect(page.locator("#loading")).to_be_visible()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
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
        held = []
        page.goto("about:blank")
        page.context.route("**/pegsol.zip", lambda route, _, held=held: held.append(route), times=1)
        visit(page, host.address, format=1, board=["oo."], **{} if expected == "#won" else drawing)
        act()
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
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
