"""Real Chromium for the page tests."""

from urllib.parse import urlsplit

import pytest
from browser_programs import find_program, import_driver

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def is_local(url):
    parts = urlsplit(url)
    return parts.scheme in ("file", "data", "blob") or parts.hostname in ("127.0.0.1", "localhost", "::1")


@pytest.fixture(scope="session")
def browser():
    program = find_program(*BROWSERS)
    with import_driver("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A fresh tab. An uncaught error, a breach of the page's policy or an outside request fails the test."""
    faults = []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def read_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context = browser.new_context(viewport={"width": 1100, "height": 800})
    context.set_default_timeout(15_000)
    context.route(lambda url: not is_local(url), refuse)
    context.on("weberror", lambda error: faults.append(f"page error: {error.error}"))
    context.on("console", read_console)
    yield context.new_page()
    context.close()
    assert not faults
