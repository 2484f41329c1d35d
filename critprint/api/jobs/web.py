"""The part of `export` that writes the phone page, and may serve it."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import segno

from critprint.api.inputs import (
    armed_heroes,
    conditions_for_own_tables,
    open_table,
    open_tables,
    refuse_a_large_party,
    system_for_own_decks,
    systems_and_files,
    warn_if_table_option_ignored,
)
from critprint.api.job import Job
from critprint.api.license import license_text
from critprint.api.output import Written, folder_path, write_alone
from critprint.errors import CritprintError, Problem, option, warn
from critprint.exports.web.page import web_page
from critprint.exports.web.serve import PageServer
from critprint.model.creature import Creature
from critprint.model.words import listed
from critprint.products.phone import Tab, own_tab, system_tab

_COMFORTABLE_BYTES = 1_000_000  # a larger page may be slow on a phone


def write_page(names: Sequence[str | Path], job: Job) -> Written:
    """Write the phone page for these systems and files, and serve it if the job asks."""
    tabs = list(_tabs(names, job))
    heroes = _heroes(job)
    if heroes and not any(tab.rules.script for tab in tabs):
        warn(f"{option('party')} was ignored: only a system's tab settles attacks.")
        heroes = []
    tables = [pile.table for tab in tabs for pile in tab.piles]
    if any(entry.image for table in tables for entry in table.entries):
        warn("a deck's pictures are left off the web page, to keep it small.")
    if "port" in job.given and not job.serve:
        warn(f"{option('port')} was ignored: it is only for {option('serve')}.")
    page = web_page(tabs, heroes, job.tables.core, job.style, license_text())
    if len(page) > _COMFORTABLE_BYTES:
        warn(f"the page is {len(page) / 10**6:.1f} MB, and may be slow on a phone.")
    path = _page_path(job.output)
    write_alone(path, page, job.output)
    whom = f" for {listed([hero.name for hero in heroes])}" if heroes else ""
    titles = listed([tab.title for tab in tabs])
    made = f"{path}: {titles}{whom}, in {len(page) // 1000:,} kB."
    if job.serve:
        _serve(path.read_bytes(), job.port)
        return Written([path], made)
    how = f"Add {option('serve')} to open it on any phone on your Wi-Fi, or put it on a web host."
    return Written([path], made, how)


def _page_path(output: str | None) -> Path:
    """Where the page goes: to the HTML file that `output` names, or else into that folder."""
    if output and output.lower().endswith((".html", ".htm")):
        return Path(output)
    return folder_path(output, "web") / "index.html"


def _tabs(names: Sequence[str | Path], job: Job) -> Iterator[Tab]:
    """The phone page's tabs: one for each named system, and one for each table in the named files.

    With no names, every system gets a tab.
    """
    systems_and_paths = systems_and_files(names)
    warn_if_table_option_ignored([*systems_and_paths, *job.deck], job)
    deck_system = system_for_own_decks()
    if job.deck and deck_system not in systems_and_paths:
        warn(f"{option('deck')} was ignored: it is only for {deck_system}.")
    decks = [open_table(path, job, only_deck=True) for path in job.deck]
    for name in systems_and_paths:
        if isinstance(name, str):
            yield system_tab(job.tables.ruleset(name), job.tables.conditions, decks)
            continue
        for table in open_tables(name, job):
            yield own_tab(
                table,
                conditions_for_own_tables(systems_and_paths, job),
                job.tables.ruleset(deck_system),
            )


def _heroes(job: Job) -> list[Creature]:
    """The heroes to put on the phone page: those of the party who have an attack that can crit.

    Each of the others gets a warning, and too large a party is refused.
    """
    party = job.roster.creatures() if job.party else []
    refuse_a_large_party(party, "the page")
    return armed_heroes(party, "is not on the page")


def _serve(page: bytes, port: int) -> None:
    """Serve the page until Ctrl-C.

    This prints even for a Python caller, as no one could guess the address.
    """
    try:
        server = PageServer(page, port)
    except OSError as error:
        what = "is already in use" if error.errno == errno.EADDRINUSE else str(error.strerror)
        hint = f"Stop the program that has it, or choose another with {option('port')}."
        raise CritprintError(Problem(f"port {port}", what, hint)) from None
    with server, suppress(KeyboardInterrupt):
        _say_how_to_reach(server)
        print("Press Ctrl-C to stop.", flush=True)
        server.serve_forever()


def _say_how_to_reach(server: PageServer) -> None:
    """Print the page's address and its QR code or, if no address was found, how to find one."""
    if server.urls:
        url, *others = server.urls
        print(f"On a phone on the same Wi-Fi, open {url} or scan this code.")
        segno.make_qr(url).terminal(compact=True)
        if others:
            print(f"If that fails, try {listed(others, 'or')}")
        return
    port = server.server_address[1]
    warn("no network address was found for this computer, so there is no code to scan.")
    print(
        "If it is on Wi-Fi, find its IP address in its network settings. "
        f"On a phone, open http://ADDRESS:{port}/ with that address."
    )
    print(f"On this computer only, the page is at http://127.0.0.1:{port}/")
