import os
import shutil

import pytest
from pages import StaticHost, new_page, serving
from playwright.sync_api import expect

PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}


expect.set_options(timeout=20_000)  # the solver may have to load first


@pytest.fixture(scope="session", params=["server", "site"])
def address(request):
    """The page, with each of its two back ends."""
    if request.param == "server":
        with serving() as found:
            yield found
    else:
        with StaticHost(request.getfixturevalue("site")) as host:
            yield host.address


@pytest.fixture(scope="session", params=os.environ.get("PEGSOL_BROWSERS", "chromium").split())
def browser(request):
    """Those that PEGSOL_BROWSERS names must be there. Otherwise it is Chromium, if that is."""
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if program is None:
        (pytest.fail if "PEGSOL_BROWSERS" in os.environ else pytest.skip)(
            f"there is no {request.param} on the PATH"
        )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        channel = "moz-firefox" if request.param == "firefox" else None  # a stock build, by WebDriver BiDi
        yield getattr(playwright, request.param).launch(executable_path=program, channel=channel)


@pytest.fixture
def page(browser):
    page, errors = new_page(browser, 375, 800), []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_default_timeout(20_000)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()
    assert errors == []
