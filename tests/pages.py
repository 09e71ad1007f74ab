"""What the tests of the pages do in a browser."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote, unquote

from playwright.sync_api import expect

import pegsol

LOST_GAME = {"board": "english", "played": ["d2-d4", "d5-d3", "b4-d4", "e4-c4", "g4-e4", "d7-d5"]}
GIVE = """([way, bytes]) => {
    const transfer = new DataTransfer(), input = document.getElementById("image");
    transfer.items.add(new File([new Uint8Array(bytes)], "shot"));
    input.files = transfer.files;
    if (way === "file") return input.dispatchEvent(new Event("change"));
    dispatchEvent(Object.assign(new Event(way), { clipboardData: transfer, dataTransfer: transfer }));
}"""


@contextmanager
def serving(*arguments, port=0):
    """The address of a running `pegsol play`."""
    command = [sys.executable, "-m", "pegsol", "play", *arguments, "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[1]


class StaticHost(ThreadingHTTPServer):
    """Serves a folder under a path of its own, with no special headers. It notes what was asked for."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _StaticFiles)
        self.folder, self.asked, self.refuses = folder, [], lambda path: False
        self.address = f"http://127.0.0.1:{self.server_port}/some/path/"
        Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client):
        """A browser that closes leaves downloads unfinished."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _StaticFiles(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = path.removeprefix("/some/path/")
        self.server.asked.append(name)
        return str(self.server.folder / ("refused" if self.server.refuses(name) else name or "index.html"))

    def log_message(self, *_):
        pass


def new_page(browser, width, height, **settings):
    return browser.new_page(viewport={"width": width, "height": height}, **settings)


def hole(page, name):
    return page.locator(f'[data-hole="{name}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, dialog, *buttons):
    """Opens a dialog, and presses buttons in it."""
    page.locator(f'[data-opens="{dialog}"]:visible').last.click()
    for name in buttons:
        page.locator("dialog[open]").get_by_role("button", name=name).click()


def set_rule(page, menu, value):
    choose(page, "rules")
    page.locator(f"#{menu}").select_option(value)
    expect(page.locator("#rules")).to_be_hidden()


def centre(page, name):
    box = hole(page, name).locator(".touch").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=2)
    page.mouse.up()


def play(page, *jumps):
    for jump in jumps:
        for name in jump.split("-"):
            hole(page, name).click()


def back(page):
    page.evaluate("history.back()")


def expect_holes(page, count):
    expect(page.locator("#board .spot:not(.absent)")).to_have_count(count)


def expect_pegs(page, count):
    expect(page.locator("#board .full")).to_have_count(count)


def expect_status(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def link_to(address, **game):
    return f"{address.partition('#')[0]}#{quote(json.dumps(game))}"


def visit(page, address, **game):
    page.goto(link_to(address, **game))


def start_of(page):
    return pegsol.load(json.loads(unquote(page.evaluate("location.hash")[1:])))


def paste(page, text, symbols=None):
    choose(page, "mine", "Paste text")
    if symbols:
        page.get_by_label("your symbols").fill(symbols)
    page.get_by_label("The board, as text").fill(text)
    press(page, "Read it")


def give_picture(page, data, way="file"):
    """The way is "file", "paste" or "drop"."""
    page.evaluate(GIVE, [way, list(data)])


def hold_back(page, name):
    """The next download of this file waits, until the function that this gives is called."""
    held = []
    page.context.route(f"**/{name}", lambda route: held.append(route), times=1)

    def release():
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()

    return release
