"""Whole games from a file and from the server, in Firefox and in WebKit, with real keys and clicks."""

import os
import subprocess
import time
from contextlib import contextmanager

import pytest
from browser_programs import find_program, import_driver
from serving_fixture import live_server  # noqa: F401

from guesstree.companion import Companion
from guesstree.player import load_tree

pytestmark = pytest.mark.linux

CSS, ENTER = "css selector", "\ue007"
PATIENCE = 60
# With no names to look up and no proxy, Firefox can reach only the loopback address that it is given.
FIREFOX_SETTINGS = {
    "marionette.port": "0",
    "network.dns.disabled": "true",
    "network.proxy.type": "0",
    "network.trr.mode": "5",
}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """Gives the driver, and its way to open an address."""
    program = find_program("firefox-esr", "firefox")
    marionette = import_driver("marionette_driver.marionette")
    settings = (f'user_pref("{name}", {value});\n' for name, value in FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("".join(settings))
    port = folder / "MarionetteActivePort"
    flags = "--headless", "--marionette", "--no-remote", "--profile", folder
    with running(program, *flags, env=os.environ | {"HOME": str(folder)}):
        driver = marionette.Marionette("127.0.0.1", int(wait_for(lambda: port.exists() and port.read_text())))
        driver.start_session()
        yield driver, driver.navigate
        driver.delete_session()


@contextmanager
def webkit(folder):
    program, screen = find_program("WebKitWebDriver"), find_program("Xvfb")
    webdriver = import_driver("selenium.webdriver")
    with running(screen, "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True) as server:
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "HOME": str(folder)}
        environment = os.environ | display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program, env=environment)) as driver:
            yield driver, driver.get


class Tab:
    """The few WebDriver calls that the two drivers spell alike."""

    def __init__(self, driver, visit):
        self.driver, self.visit = driver, visit

    def read(self, selector, value="textContent"):
        nodes = f"[...document.querySelectorAll({selector!r})]"
        return self.driver.execute_script(f"return {nodes}.map(node => node.{value})")

    def find(self, selector):
        wait_for(lambda: self.read(selector))
        return self.driver.find_element(CSS, selector)

    def back(self):
        self.driver.execute_script("history.back()")


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as started:
        yield Tab(*started)


def play_out(tab):
    """A game that leaves the tree at once, in which the page must advise as Python does."""
    tree, rows = load_tree("wordle"), ".played .move"
    companion, replies, guess = Companion(tree), [], "adieu"
    tab.find('.picker[data-guess="salet"]')
    tab.find('input[aria-label="Your own guess"]').send_keys(guess + ENTER)
    while guess:
        replies.append(tree.game.reply(guess, "crane"))
        keys = "22222" if replies[-1] == "win" else replies[-1]
        tab.find(f'.picker[data-guess="{guess}"]').send_keys(keys + ENTER)
        wait_for(lambda: tab.read(rows, "dataset.reply") == replies)
        companion.play(guess, replies[-1])
        guess = None if companion.over else companion.advice().guess
    assert tab.read("#banners") == [""]  # The search ran in the browser.
    assert f"Solved in {len(replies)} guesses" in tab.read("main")[0]
    tab.back()
    wait_for(lambda: tab.read(rows, "dataset.reply") == replies[:-1])


def explore(tab, average, total):
    tab.find("[data-view=explore]").click()
    tab.find(".parts button").click()
    wait_for(lambda: tab.read(".crumbs .move", "dataset.reply") == ["00000"])
    tab.driver.refresh()
    wait_for(lambda: tab.read(".crumbs .move", "dataset.reply") == ["00000"])
    assert tab.read(".figures dd") == [average, "5", total, "2,315"]


def test_the_exported_page(tab, run, tmp_path):
    assert run("export", "wordle", "--format", "html", "-o", "page.html").status == 0
    tab.visit((tmp_path / "page.html").as_uri())
    play_out(tab)
    explore(tab, "3.4220", "7,922")


def test_the_served_page(tab, live_server):  # noqa: F811
    tab.visit(f"{live_server}/?game=wordle")
    play_out(tab)
    explore(tab, "3.4212", "7,920")
