"""Printing only the cards and panels that a group's house rules change, for `kit` and `check`."""

from collections.abc import Iterator, Sequence

from critprint.api.job import Job
from critprint.api.jobs.cards import chosen_cards, how_to_print_cards, warn_of_offset, write_cards
from critprint.api.jobs.screen import panel_choice
from critprint.api.output import Made, Written, folder_path, staged
from critprint.errors import CritprintError, Problem, first_few, if_offered, option, typed_option
from critprint.model.words import counted, listed
from critprint.press.card import CardArt
from critprint.press.paper import print_on
from critprint.press.pdf import Pdf
from critprint.products.cards.decks import select
from critprint.products.differences import changed_cards, changed_inserts
from critprint.products.screen import Insert, PanelChoice
from critprint.systems import SYSTEMS, deck_names

# The options that a suggested `kit` command takes over from the `check` that suggests it.
_PRINT_OPTIONS = ("data", "encoding", "theme", "font", "paper", "orientation", "card_size")
_MOST_REFS = 30  # to list in the report; any more are only counted


def write_changed(job: Job, systems: Sequence[str]) -> Written:
    """Write a PDF of the cards, and one of the screen panels, that the house rules change.

    The option `only` prints the cards that it names instead, changed or not, and no panels unless
    `panels` names some. If there is nothing to print, that is an error.
    """
    if job.only:  # cards that are picked by hand are printed, whether they changed or not
        decks = chosen_cards(deck_names(systems), job, systems)
    else:
        decks = select([_changed_cards(job, systems)], (), job.copies)
    cards = [card for deck in decks for card in deck]
    panels: list[Insert] = []
    if job.panels or not job.only:
        choice = panel_choice(job, systems)
        panels = [insert for system in systems for insert in _changed_inserts(job, system, choice)]
    take_out = "" if job.only else _cards_to_take_out(job, systems)
    if not (cards or panels):
        raise CritprintError(_nothing_to_print(job, systems, take_out))

    lines: list[Made | str] = []
    with staged(folder_path(job.output)) as stage:
        if cards:
            lines.append(write_cards(stage, "changed-cards.pdf", cards, job))
            refs = list(dict.fromkeys(card.ref for card in cards))
            lines.append(f"Cards: {first_few(refs, _MOST_REFS)}.")
            lines.append(how_to_print_cards(job))
            warn_of_offset(job)
        if panels:
            path = stage.write("changed-panels.pdf", _print_panels(panels, job))
            lines.append(Made([path], counted(len(panels), "panel")))
            lines.append(f"Panels: {'; '.join(insert.bookmark for insert in panels)}.")
            lines.append(f"Print panels {print_on(job.insert_size)}, one-sided.")
    return Written(stage.paths, *lines, take_out, job.ink_advice)


def reprint_commands(job: Job) -> Iterator[str]:
    """A `critprint kit SYSTEM --changed` command for each system with changed cards or panels.

    Each repeats those of this job's options that affect the print, such as the paper.
    """
    given = job.given | ({"data": job.data} if job.data else {})
    options = [typed_option(name, given[name]) for name in _PRINT_OPTIONS if name in given]
    for system in SYSTEMS:
        if _changed_inserts(job, system, PanelChoice()) or _changed_cards(job, [system]):
            yield " ".join(["critprint kit", system, typed_option("changed"), *options])


def _changed_cards(job: Job, systems: Sequence[str]) -> list[CardArt]:
    """The cards of these systems that print differently under the house rules, or are new."""
    ours = job.tables.rulebook(SYSTEMS)
    usual = job.tables.usual.rulebook(SYSTEMS)
    return changed_cards(ours, usual, systems, job.card_size, job.style)


def _changed_inserts(job: Job, system: str, choice: PanelChoice) -> list[Insert]:
    """The screen panels of one system, among those chosen, that the house rules change."""
    ours = job.tables.rulebook([system])
    usual = job.tables.usual.rulebook([system])
    return changed_inserts(ours, usual, system, choice, job.insert_size, job.style)


def _print_panels(panels: Sequence[Insert], job: Job) -> bytes:
    pdf = Pdf("GM screen: changed panels", job.insert_size, job.style)
    for side, bookmark in panels:
        side.print(pdf, bookmark)
    return pdf.finish()


def _cards_to_take_out(job: Job, systems: Sequence[str]) -> str:
    """A sentence with the refs of the built-in cards that the group has removed, or else ''."""
    ours = job.tables
    usual = job.tables.usual
    removed: list[str] = []
    for system in systems:
        for kind in SYSTEMS[system].decks:
            kept = {card.ref for card in ours.ruleset(system).table(kind.name).cards}
            built_in = usual.ruleset(system).table(kind.name).cards
            removed += (card.ref for card in built_in if card.ref not in kept)
    kept_conditions = dict(ours.conditions.by_ref())
    removed += (ref for ref in dict(usual.conditions.by_ref()) if ref not in kept_conditions)
    return f"Take out of your decks: {first_few(removed, _MOST_REFS)}." if removed else ""


def _nothing_to_print(job: Job, systems: Sequence[str], cards_to_take_out: str) -> Problem:
    """The problem to raise when the house rules change no card or panel of these systems.

    Its hint is the sentence `cards_to_take_out` or, if no house file was read, how to name their
    folder.
    """
    titles = listed([SYSTEMS[system].title for system in systems], "or")
    what = f"they change no card or panel of {titles}, so there is nothing to print"
    if job.tables.house_files:
        hint = cards_to_take_out
    else:
        hint = if_offered("data", f"Name their folder with {option('data')}.")
    return Problem("House rules", what, hint)
