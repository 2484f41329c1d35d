import gc
import io
import json
import os
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import settings

from critprint.cli import main
from critprint.systems import SYSTEMS, owners
from critprint.tables.house import Tables
from critprint.tables.toml_file import built_in_bytes

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules and tests last for the whole run, so the collector need not rescan them."""
    gc.freeze()


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Cli:
    """Runs the command line in this process."""

    def __call__(self, *args):
        out, err, status = io.StringIO(), io.StringIO(), 0
        argv = patch.object(sys, "argv", ["critprint", *map(str, args)])
        with argv, redirect_stdout(out), redirect_stderr(err):
            try:
                main()
            except SystemExit as stop:
                status = stop.code
        return Ran(status, out.getvalue(), err.getvalue())

    def ok(self, *args):
        ran = self(*args)
        assert ran.status == 0, ran.err
        return ran.out

    def json(self, *args):
        return json.loads(self.ok(*args, "--json"))

    def fails(self, status, *args):
        ran = self(*args)
        assert (ran.status, ran.out) == (status, ""), ran
        return ran.err


@pytest.fixture(autouse=True)
def _empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CRITPRINT_DATA", raising=False)


@pytest.fixture(scope="session")
def cli():
    return Cli()


@pytest.fixture(scope="session")
def tables():
    return Tables(SYSTEMS)


@pytest.fixture(scope="session")
def card_with(tables):
    """Finds a built-in card by what one of its panels holds, so that no test depends on a ref."""

    def ref(deck, column, wanted):
        cards = tables.ruleset(owners()[deck].name).table(deck).cards
        panels = ((card.ref, panel) for card in cards for panel in card.panels)
        return next(
            ref for ref, panel in panels if column in (panel.type, panel.tier) and wanted(panel)
        )

    return ref


@pytest.fixture(scope="session")
def kit(cli, tmp_path_factory):
    """The folder of a kit printed with these options, made once for all of pytest's workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def printed(*options):
        folder = shared / "_".join(["shared-kit", *options])
        if not folder.exists():
            draft = tmp_path_factory.mktemp("kit")
            cli.ok("kit", "-o", draft, *options)
            with suppress(OSError):  # another worker got there first
                draft.rename(folder)
        return folder

    return printed


@pytest.fixture(scope="session")
def browser():
    """One Chromium, for the phone page and the studio."""
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("CRITPRINT_NEEDS_CHROMIUM") else pytest.skip
        give_up("Chromium is not on the PATH, so the web pages are untested.")
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture
def house(tmp_path):
    """Makes one change to a table file, and returns the option that uses it."""
    folder = tmp_path / "house"

    def change(name, old, new):
        folder.mkdir(exist_ok=True)
        path = folder / name
        text = (path.read_bytes() if path.exists() else built_in_bytes(name)).decode()
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        return "--data", folder

    return change


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return file
