"""The jobs that print the kit: all of it, its screens, and the test sheet."""

from pathlib import Path
from typing import Any

from critprint.api.cards import how_to_print_cards, kit_decks, warn_of_offset, write_cards
from critprint.api.guide import write_guide
from critprint.api.handouts import write_handouts
from critprint.api.inputs import open_party, system_names, systems_and_files
from critprint.api.jobs import CalibrateJob, KitJob, ScreenJob
from critprint.api.output import Written, folder_path, pdf_path, staged
from critprint.api.screens import choice_of, own_tables, systems_shown, what_is_left
from critprint.model.words import counted
from critprint.press.paper import print_on
from critprint.products.calibration import flip_edge, print_calibration
from critprint.products.file_names import file_stem
from critprint.products.screen.inserts import print_screen


def kit(*systems: str, **options: Any) -> Written:
    """Print every insert and deck of these systems, or of them all."""
    job, chosen = KitJob(options), system_names(systems)
    party, choice = open_party(job.party, job, job.who), choice_of(job, chosen)
    decks, panels, made = kit_decks(job, chosen), dict.fromkeys(chosen, 0), []
    with staged(folder_path(job.output)) as stage:
        for name in systems_shown(job, chosen, choice):
            pdf, panels[name] = print_screen(
                job.tables.rulebook([name]), job.insert_size, job.style, choice
            )
            made.append(
                f"{stage.write(f'screen-{name}.pdf', pdf)}: {counted(panels[name], 'panel')}"
            )
        made += (write_cards(stage, f"deck-{name}.pdf", it, job) for name, it in decks.items())
        if party:
            made.append(write_handouts(stage, "handouts/", party, job.system or chosen[0], job))
        made.append(write_guide(stage, "guide.pdf", panels, party, job))
    warn_of_offset(job)
    how = how_to_print_cards(job), "Print the rest one-sided, at actual size too."
    return Written(stage.paths, *made, *what_is_left(job, chosen, choice), *how, job.ink_advice)


def screen(*systems: str | Path, **options: Any) -> Written:
    """Print the inserts of these systems and roll tables, or of every system, in one PDF."""
    job, named = ScreenJob(options), systems_and_files(systems)
    chosen = [it for it in named if isinstance(it, str)]
    own = list(own_tables(named, job))
    stems = (Path(it).stem if Path(it) in named else str(it).lower() for it in systems)
    path = pdf_path(job.output, file_stem(" ".join(["screen", *dict.fromkeys(stems)])))
    choice, book = choice_of(job, chosen), job.tables.rulebook(chosen)
    pdf, panels = print_screen(book, job.insert_size, job.style, choice, own)
    with staged(path.parent) as stage:
        made = f"{stage.write(path.name, pdf)}: {counted(panels, 'panel')}"
    how = f"Print {print_on(job.insert_size)}, one-sided."
    return Written(stage.paths, made, *what_is_left(job, chosen, choice), how, job.ink_advice)


def calibrate(**options: Any) -> Written:
    job = CalibrateJob(options)
    path = pdf_path(job.output, "calibrate")
    with staged(path.parent) as stage:
        stage.write(path.name, print_calibration(job.sheet, job.offset, job.style))
    how = f"{print_on(job.sheet.page)}, two-sided, flipping on the {flip_edge(job.sheet)} edge"
    return Written(stage.paths, f"{path}: 1 sheet", f"Print {how}. Then follow the steps on it.")
