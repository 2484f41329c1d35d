"""The job that prints the whole kit."""

from collections.abc import Sequence
from typing import Any

from critprint.api.cards import kit_decks
from critprint.api.deck import how_to_print_cards, warn_of_offset, write_cards
from critprint.api.guide import write_guide
from critprint.api.handouts import write_handouts
from critprint.api.inputs import flattened, open_party, system_names
from critprint.api.jobs import KitJob
from critprint.api.output import Written, folder_path, staged
from critprint.api.screen import choice_of, systems_shown, what_is_left
from critprint.model.words import counted
from critprint.products.screen.inserts import print_screen


def kit(*systems: str | Sequence[str], **options: Any) -> Written:
    """Print every insert and deck of these systems, or of them all."""
    job, chosen = KitJob(options), system_names(flattened(systems))
    party, choice = open_party(job.party, job, job.who), choice_of(job, chosen)
    decks = kit_decks(job, chosen)
    panels = dict.fromkeys(chosen, 0)
    made = []
    with staged(folder_path(job.output)) as stage:
        for name in systems_shown(job, chosen, choice):
            book = job.tables.rulebook([name])
            pdf, panels[name] = print_screen(book, job.insert_size, job.style, choice)
            path = stage.write(f"screen-{name}.pdf", pdf)
            made.append(f"{path}: {counted(panels[name], 'panel')}")
        made += (write_cards(stage, f"deck-{name}.pdf", it, job) for name, it in decks.items())
        if party:
            made.append(write_handouts(stage, "handouts/", party, job.system or chosen[0], job))
        made.append(write_guide(stage, "guide.pdf", panels, decks, party, job))
    warn_of_offset(job)
    how = how_to_print_cards(job), "Print the rest one-sided, at actual size too."
    return Written(stage.paths, *made, *what_is_left(job, chosen, choice), *how, job.ink_advice)
