"""The job that validates the tables, a party or a deck, and says what was understood."""

from pathlib import Path
from typing import Any

from critprint.answers.answer import Answer
from critprint.answers.check import deck_answer, tables_answer
from critprint.answers.party import party_answer
from critprint.api.inputs import open_cards, open_deck, open_party, warn_of_skipped
from critprint.api.jobs import CheckJob
from critprint.errors import refuse, warn, warn_of_many
from critprint.model.entry_text import dice_in
from critprint.press.card import fit_problems
from critprint.products.cards.decks import own_deck
from critprint.products.proof import printable, proof_inserts, proof_party
from critprint.readers.deck import holds_deck
from critprint.systems import SYSTEMS, deck_names
from critprint.tables.themes import holds_theme


def check(file: Path | None = None, **options: Any) -> Answer:
    job = CheckJob(options)
    if file and holds_theme(file):
        job.theme, file = str(file), None
    if file and (file.is_dir() or (file.suffix.lower() == ".toml" and file.exists())):
        job.data, file = file if file.is_dir() else file.parent, None
    if file is None:
        return _tables(job)
    return _deck(file, job) if holds_deck(file, job.encoding) else _party(file, job)


def _tables(job: CheckJob) -> Answer:
    job.tables.validate()
    book, fonts = job.tables.rulebook(SYSTEMS), job.style.fonts
    cards = [card for name in deck_names() for card in open_cards(name, job)]
    unfit = proof_inserts(book, job.insert_size, fonts)
    refuse(fit_problems(cards, job.card_size, fonts) + unfit)
    return tables_answer(book, list(job.tables.house_files), job.card_size, job.insert_size)


def _deck(file: Path, job: CheckJob) -> Answer:
    deck = open_deck(file, job)
    cards = own_deck(deck, file.name, job.tables.conditions)
    refuse(fit_problems(list(dict.fromkeys(cards)), job.card_size, job.style.fonts))
    for panel in (panel for card in deck.cards for panel in card.panels):
        for fault in dice_in(panel.text)[1]:
            warn(f"{panel.source}: {fault}, so `roll` will leave it to you.")
    return deck_answer(deck, job.card_size)


def _party(file: Path, job: CheckJob) -> Answer:
    party = open_party([file], job, job.who)
    warn_of_skipped(party)
    warn_of_many(
        f"{problem.where}: {problem.what}, so handouts cannot print it. {problem.hint}"
        for problem in proof_party(printable(party, job.style.fonts), job.style.fonts)
    )
    return party_answer(party)
