"""The jobs that print the whole kit, and the guide to it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from critprint import limits
from critprint.api.inputs import armed_heroes, flatten, system_names
from critprint.api.job import Job, public
from critprint.api.jobs.cards import (
    chosen_cards,
    file_names,
    how_to_print_cards,
    sheets_for,
    warn_of_offset,
    write_cards,
)
from critprint.api.jobs.fight import buffs_of, write_handouts
from critprint.api.jobs.reprint import write_changed
from critprint.api.jobs.screen import panel_choice, pocket_advice, systems_shown
from critprint.api.license import LICENSE_FILE, write_license
from critprint.api.options import HANDOUT_OPTIONS, Options
from critprint.api.output import Made, Stage, Written, folder_path, pdf_path, staged
from critprint.errors import if_offered, option, warn
from critprint.model.creature import Creature
from critprint.model.words import counted
from critprint.press.card import CardArt
from critprint.press.paper import print_on
from critprint.products.guide import Guide, SheetCounts, print_guide
from critprint.products.preflight import printable
from critprint.products.screen import inserts, print_screen
from critprint.rules.even_fight import SAMPLE_PARTY, EvenFight
from critprint.systems import SHARED_DECKS, deck_names


@public
def kit(
    job: Job,
    *systems: str | Sequence[str],
    changed: Options.Changed = False,
    party: Options.KitParty = None,
    system: Options.KitSystem = None,
    who: Options.Who = None,
    buff: Options.Buff = None,
    ac: Options.AcRows = None,
    output: Options.Output = None,
    paper: Options.Paper = None,
    orientation: Options.Orientation = None,
    pockets: Options.Pockets = None,
    panels: Options.Panels = None,
    card_size: Options.CardSize = None,
    backs: Options.Backs = None,
    bleed: Options.Bleed = None,
    margin: Options.Margin = None,
    offset: Options.Offset = None,
    only: Options.Only = None,
    copies: Options.Copies = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print the screens and decks of these systems, or of them all, with a guide and the license.

    Heroes with attacks get handouts. With `changed`, only the cards and panels that the house
    rules change are printed.
    """
    chosen = system_names(flatten(systems))
    if job.changed:
        for name in HANDOUT_OPTIONS:
            if name in job.given:
                warn(f"{option(name)} was ignored: {option('changed')} prints no handouts.")
        return write_changed(job, chosen)
    heroes = job.roster.creatures(job.who)
    choice = panel_choice(job, chosen)
    decks = _decks(job, chosen)
    buffs = buffs_of(heroes, job)
    armed = armed_heroes(heroes, "gets no handout")
    panel_counts = dict.fromkeys(chosen, 0)
    made = []
    with staged(folder_path(job.output)) as stage:
        for name in systems_shown(job, chosen, choice):
            book = job.tables.rulebook([name])
            pdf, panel_counts[name] = print_screen(book, job.insert_size, job.style, choice)
            path = stage.write(f"screen-{name}.pdf", pdf)
            made.append(Made([path], counted(panel_counts[name], "panel")))
        for name, cards in decks.items():
            made.append(write_cards(stage, f"deck-{name}.pdf", cards, job))
        if armed:
            handouts_system = job.system or chosen[0]
            made.append(write_handouts(stage, "handouts/", armed, buffs, handouts_system, job))
        made.append(_write_guide(stage, "guide.pdf", panel_counts, decks, heroes, job))
        made.append(write_license(stage))
    warn_of_offset(job)
    return Written(
        stage.paths,
        *made,
        *pocket_advice(job, chosen, choice),
        how_to_print_cards(job),
        "Print the rest one-sided, at actual size too.",
        job.ink_advice,
    )


@public
def guide(
    job: Job,
    *systems: str,
    party: Options.GuideParty = None,
    who: Options.Who = None,
    output: Options.Output = None,
    paper: Options.Paper = None,
    orientation: Options.Orientation = None,
    pockets: Options.Pockets = None,
    panels: Options.Panels = None,
    card_size: Options.CardSize = None,
    backs: Options.Backs = None,
    bleed: Options.Bleed = None,
    margin: Options.Margin = None,
    offset: Options.Offset = None,
    only: Options.Only = None,
    copies: Options.Copies = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print a guide to these systems, or to them all, without printing the kit itself.

    It says how each one plays, how often its effects land, and how many sheets each of `kit`'s
    files would take.
    """
    chosen = system_names(systems)
    heroes = job.roster.creatures(job.who)
    choice = panel_choice(job, chosen)
    panel_counts = {
        name: len(inserts(job.tables.rulebook([name]), job.insert_size, job.style.fonts, choice))
        for name in chosen
    }
    path = pdf_path(job.output, "guide")
    with staged(path.parent, job.output) as stage:
        made = _write_guide(stage, path.name, panel_counts, _decks(job, chosen), heroes, job)
    return Written(stage.paths, made, f"Print {print_on(job.insert_size)}.")


def _decks(job: Job, systems: Collection[str]) -> dict[str, list[CardArt]]:
    """The cards of these systems' decks, and of the reference and conditions decks, by deck.

    A deck that the option `only` leaves empty is left out.
    """
    names = deck_names(systems)
    named = zip(names, chosen_cards(names, job, systems), strict=True)
    return {name: cards for name, cards in named if cards}


def _write_guide(
    stage: Stage,
    name: str,
    panel_counts: Mapping[str, int],
    decks: Mapping[str, Sequence[CardArt]],
    party: Sequence[Creature],
    job: Job,
) -> Made:
    """Stage the guide as `name`, and return its line of the job's report.

    `panel_counts` has the number of panels in each system's screen. `decks` gives the sheets to
    count, and `party` the heroes that the odds are for.
    """

    def deck_sheets(names: Iterable[str]) -> SheetCounts:
        """The sheets of paper for each of these decks that is printed, by its files' names."""
        sheets = {}
        for deck in names:
            if deck in decks:
                label = " and ".join(file_names(f"deck-{deck}.pdf", job))
                sheets[label] = sheets_for(decks[deck], job)
        return sheets

    systems = []
    for system, count in panel_counts.items():
        ruleset = job.tables.ruleset(system)
        screen = {f"screen-{system}.pdf": count} if count else {}
        systems.append((ruleset, screen | deck_sheets(kind.name for kind in ruleset.system.decks)))
    content = Guide(
        systems,
        deck_sheets(SHARED_DECKS),
        how_to_print_cards(job),
        _even_fight(party, job),
        license_place=f"in {LICENSE_FILE}",
    )
    pdf, pages = print_guide(content, job.insert_size, job.style)
    return Made([stage.write(name, pdf)], f"{counted(pages, 'page')}, to read first")


def _even_fight(party: Sequence[Creature], job: Job) -> EvenFight:
    """The fight that the guide's odds are for: the heroes who have attacks, or else a sample party.

    Any heroes past `limits.GUIDE_HEROES` are left out, with a warning.
    """
    armed = [hero for hero in party if hero.attacks]
    if len(armed) > limits.GUIDE_HEROES:
        first = f"the first {limits.GUIDE_HEROES} of {len(armed)} characters"
        others = if_offered("who", f" Choose others with {option('who')}.")
        warn(f"the guide's odds are for {first}.{others}")
    return EvenFight(printable(armed[: limits.GUIDE_HEROES], job.style.fonts) or SAMPLE_PARTY)
