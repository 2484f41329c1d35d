import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


class Phone:
    """One page, at the size of a small phone."""

    def __init__(self, page):
        self.page = page

    def visible(self, selector, text=None):
        return self.page.locator(selector, has_text=text).locator("visible=true")

    def tap(self, selector, text=None):
        self.visible(selector, text).first.tap()

    def tab(self, title):
        self.tap("nav a", title)

    def dial(self, name, reading):
        self.visible(f'select[name="{name}"]').select_option(label=reading)

    def type(self, faces):
        self.visible("input").fill(faces)

    def results(self, selector="> section"):
        return self.visible(f".results {selector}").all_text_contents()


@pytest.fixture(scope="module")
def browser():
    if not (program := next(filter(None, map(shutil.which, NAMES)), None)):
        give_up = pytest.fail if os.environ.get("CRITPRINT_NEEDS_CHROMIUM") else pytest.skip
        give_up("Chromium is not on the PATH, so the web page is untested.")
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture
def phone(browser, cli):
    """Exports and opens a page. No test may see an error in it, or a request leave it."""
    contexts, faults = [], []

    def opened(*arguments, scripts=True):
        cli.ok("export", "web", *arguments)
        address = Path("output/web/index.html").resolve().as_uri()
        context = browser.new_context(
            viewport={"width": 360, "height": 640},
            is_mobile=True,
            has_touch=True,
            offline=True,
            reduced_motion="reduce",
            java_script_enabled=scripts,
        )
        contexts.append(context)
        page = context.new_page()
        page.on(
            "request", lambda it: it.url.startswith((address, "data:")) or faults.append(it.url)
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.goto(address)
        return Phone(page)

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
