import os
import shutil
import signal
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def address():
    """That of a running `pegsol play`."""
    command = [sys.executable, "-m", "pegsol", "play", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[1]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        (pytest.fail if os.environ.get("PEGSOL_NEED_BROWSER") else pytest.skip)(
            "there is no Chromium on the PATH"
        )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 375, "height": 800}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_default_timeout(15_000)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()
    assert errors == []
