"""The job that prints the guide, alone or as part of the kit."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from critprint import limits
from critprint.api.cards import kit_decks
from critprint.api.deck import file_names, how_to_print_cards, sheets_for
from critprint.api.inputs import open_party, system_names
from critprint.api.jobs import GuideJob
from critprint.api.output import Stage, Written, pdf_path, staged
from critprint.api.screen import choice_of
from critprint.errors import option, warn
from critprint.model.creature import Creature
from critprint.model.words import counted
from critprint.press.card import CardArt
from critprint.press.paper import print_on
from critprint.products.guide import Guide, SheetCounts, print_guide
from critprint.products.proof import printable
from critprint.products.screen.inserts import inserts
from critprint.rules.even_fight import SAMPLE_HERO, EvenFight
from critprint.systems import SHARED_DECKS


def guide(*systems: str, **options: Any) -> Written:
    """Print one page on these systems, or on them all, that counts what `kit` would print."""
    job, chosen = GuideJob(options), system_names(systems)
    party, choice = open_party(job.party, job, job.who), choice_of(job, chosen)
    panels = {
        name: len(inserts(job.tables.rulebook([name]), job.insert_size, job.style.fonts, choice))
        for name in chosen
    }
    path = pdf_path(job.output, "guide")
    with staged(path.parent) as stage:
        made = write_guide(stage, path.name, panels, kit_decks(job, chosen), party, job)
    return Written(stage.paths, made, f"Print {print_on(job.insert_size)}.")


def write_guide(
    stage: Stage,
    name: str,
    panels: Mapping[str, int],
    decks: Mapping[str, Sequence[CardArt]],
    party: Sequence[Creature],
    job: GuideJob,
) -> str:
    """`panels` counts those of each system's screen."""

    def files(names: Iterable[str]) -> SheetCounts:
        return {
            " and ".join(file_names(f"deck-{it}.pdf", job)): sheets_for(decks[it], job)
            for it in names
            if it in decks
        }

    systems = []
    for system, count in panels.items():
        ruleset = job.tables.ruleset(system)
        screen = {f"screen-{system}.pdf": count} if count else {}
        systems.append((ruleset, screen | files(it.name for it in ruleset.system.decks)))
    content = Guide(systems, files(SHARED_DECKS), how_to_print_cards(job), _fight(party, job))
    pdf, pages = print_guide(content, job.insert_size, job.style)
    return f"{stage.write(name, pdf)}: {counted(pages, 'page')}, to read first"


def _fight(party: Sequence[Creature], job: GuideJob) -> EvenFight:
    armed = [each for each in party if each.attacks]
    if len(armed) > limits.GUIDE_HEROES:
        first = f"the first {limits.GUIDE_HEROES} of {len(armed)} characters"
        warn(f"the guide's odds are for {first}. Choose others with {option('who')}.")
    return EvenFight(printable(armed[: limits.GUIDE_HEROES], job.style.fonts) or [SAMPLE_HERO])
