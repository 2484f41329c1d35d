"""The jobs that play from the tables: one attack, its exact odds, or a draw with no attack."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Unpack

from msgspec.structs import replace

from critprint.answers.odds import Odds, odds_answer
from critprint.answers.roll import Drawn, Roll, draw_answer, roll_answer
from critprint.api import values
from critprint.api.inputs import (
    named_file,
    open_table,
    system_for_own_decks,
    system_names,
    warn_if_table_option_ignored,
)
from critprint.api.job import Job, mention, public
from critprint.api.jobs.lookup import shared_deck
from critprint.api.options import DRAW_OPTIONS, File, Options, SystemOptions
from critprint.api.output import pdf_path, write_alone
from critprint.api.situation import situation_of
from critprint.errors import OptionError, option, quote, warn
from critprint.model.stamp import Stamp
from critprint.model.table import ANY_TYPE, Table, ref_key
from critprint.rules import odds as exact
from critprint.rules.drawing import Draw, draw_from
from critprint.rules.outcome import Outcome
from critprint.rules.rolling import play
from critprint.rules.situation import Situation
from critprint.rules.sources import TableDice
from critprint.rules.system import AnyRuleset, SystemRules
from critprint.systems import SYSTEMS, deck_names, owners

_PLOT_REACH = 10  # the ACs that a plot shows on either side of a single one


@public
def roll(
    job: Job,
    system: str,
    attack: str,
    *,
    ac: Options.OneAc = None,
    d20: Options.D20 = None,
    card: Options.Card = None,
    d100: Options.D100 = None,
    seed: Options.Seed = None,
    party: Options.Party = None,
    target: Options.Target = None,
    target_size: Options.TargetSize = None,
    immune: Options.Immune = False,
    fortification: Options.Fortification = None,
    flying: Options.Flying = False,
    type: Options.Type = None,
    kind: Options.Kind = None,
    size: Options.Size = None,
    level: Options.Level = None,
    stance: Options.Stance = None,
    plus: Options.Plus = None,
    precision: Options.Precision = False,
    no_precision: Options.NoPrecision = False,
    iterative: Options.Iterative = None,
    later: Options.Later = False,
    confirm_bonus: Options.ConfirmBonus = None,
    own_ac: Options.OwnAc = None,
    own_flying: Options.OwnFlying = False,
    save_bonus: Options.SaveBonus = None,
    deck: Options.Deck = None,
    table: Options.Table = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
    **system_options: Unpack[SystemOptions],
) -> Roll:
    """Resolve one attack in a system, with the dice and cards that are given and random ones after.

    `attack` is written as in a stat block, or is CREATURE/WEAPON.
    """
    system = values.read_choice("system", system, SYSTEMS)
    situation = situation_of(job, [system], attack)
    ruleset = job.tables.ruleset(system)
    cards = _refs_in_decks(job.card, ruleset.decks_in_play(situation.decks))
    dice = TableDice(job.d20, cards, job.seed, job.d100)
    result = play(ruleset.resolve(situation, dice), situation, dice, ruleset.rules)
    return roll_answer(ruleset, situation, result, job.target_creature)


@public
def odds(
    job: Job,
    system: str,
    attack: str,
    *,
    ac: Options.Ac = None,
    party: Options.Party = None,
    target: Options.Target = None,
    target_size: Options.TargetSize = None,
    immune: Options.Immune = False,
    fortification: Options.Fortification = None,
    flying: Options.Flying = False,
    type: Options.Type = None,
    kind: Options.Kind = None,
    size: Options.Size = None,
    level: Options.Level = None,
    stance: Options.Stance = None,
    plus: Options.Plus = None,
    precision: Options.Precision = False,
    no_precision: Options.NoPrecision = False,
    iterative: Options.Iterative = None,
    later: Options.Later = False,
    confirm_bonus: Options.ConfirmBonus = None,
    own_ac: Options.OwnAc = None,
    own_flying: Options.OwnFlying = False,
    save_bonus: Options.SaveBonus = None,
    deck: Options.Deck = None,
    table: Options.Table = None,
    output: Options.Plot = None,
    paper: Options.Paper = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
    **system_options: Unpack[SystemOptions],
) -> Odds:
    """The exact odds of one attack in a system, against one AC or each of a range.

    The system 'all' sets every system beside the core rule. With `output`, the odds are also
    plotted in a PDF.
    """
    names = system_names([system])
    situation = situation_of(job, names, attack)
    rulesets = [job.tables.ruleset(name) for name in names]
    acs = job.ac or range(situation.ac, situation.ac + 1)
    with_core_rule = [exact.core_rule(job.tables.core), *rulesets]
    by_name = {ruleset.name: ruleset for ruleset in with_core_rule}

    @cache
    def odds_at(name: str, ac: int) -> exact.ExactOdds:
        return exact.odds(by_name[name], replace(situation, ac=ac))

    if job.output is not None:
        _write_plot(rulesets, odds_at, situation, acs, job)
    shown = with_core_rule if len(names) > 1 else rulesets
    results = [(ruleset, ac, odds_at(ruleset.name, ac)) for ac in acs for ruleset in shown]
    return odds_answer(situation, results, job.target_creature)


@public
def draw(
    job: Job,
    table: File,
    column: str | None = None,
    *,
    multiplier: Options.Multiplier = None,
    focus: Options.Focus = None,
    tier: Options.Tier = None,
    modifier: Options.Modifier = None,
    level: Options.Level = None,
    roll: Options.Roll = None,
    seed: Options.Seed = None,
    table_name: Options.Table = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Drawn:
    """Draw from a deck, or roll on a table: a built-in one by name, or a group's own file.

    `column` picks a damage type or a kind of attack, such as 'slashing' or 'melee'. Without it, the
    answer has the whole card.
    """
    path = named_file(table, dict.fromkeys([*owners(), *deck_names()]))
    warn_if_table_option_ignored([table], job)
    drawable = _own_drawable(path, job) if path else _built_in_drawable(str(table).lower(), job)
    for name in job.given:
        if name in DRAW_OPTIONS and name not in drawable.options:
            warn(f"{option(name)} was ignored: {drawable.table.name} has no use for it.")
    request = Draw(
        drawable.table,
        column=_column_named(column, drawable.table) if column else column,
        multiplier=job.multiplier,
        focus=job.focus or 0,
        tier=_tier_named(job.tier, drawable.table) if job.tier else None,
        modifier=job.modifier,
        rolls=job.roll,
        level=job.level,
    )
    dice = TableDice(seed=job.seed)
    result = play(drawable.draw(request, dice), request.situation, dice, drawable.rules)
    return draw_answer(drawable.table.name, drawable.stamp, result)


def _refs_in_decks(typed: Sequence[str], decks: Sequence[Table]) -> list[str]:
    """The refs of the option `card`, as the decks spell them: C07 for c7.

    A card is refused if it is unknown, has 0 copies, or is named twice.
    """
    drawable_refs = {
        ref_key(card.ref): card.ref for deck in decks for card in deck.cards if card.copies
    }
    left_out = {ref_key(card.ref) for deck in decks for card in deck.cards} - drawable_refs.keys()
    if typed and not decks:
        raise OptionError(
            "card", f"This system draws no cards. Give its dice with {option('d20')}."
        )
    for ref in typed:
        if ref_key(ref) in left_out:
            raise OptionError("card", f"{quote(ref)} has 0 copies, so it cannot be drawn.")
        if ref_key(ref) not in drawable_refs:
            spans = " and ".join(f"{deck.cards[0].ref} to {deck.cards[-1].ref}" for deck in decks)
            raise OptionError("card", f"{quote(ref)} is not in this system's decks: {spans}.")
    if len(set(map(ref_key, typed))) < len(typed):
        raise OptionError("card", "It names a card twice, but the cards drawn are all different.")
    return [drawable_refs[ref_key(ref)] for ref in typed]


def _write_plot(
    rulesets: Sequence[AnyRuleset],
    odds_at: Callable[[str, int], exact.ExactOdds],
    situation: Situation,
    acs: range,
    job: Job,
) -> None:
    """Plot each system's odds by AC in a PDF at the option `output`, and tell the user so.

    `odds_at` takes a system's name and an AC. A single AC is widened to a range around it.
    """
    from critprint.products.odds_page import print_odds  # late, as it needs ReportLab

    if len(acs) == 1:  # a plot needs a range
        acs = range(acs[0] - _PLOT_REACH, acs[0] + _PLOT_REACH + 1)
    path = pdf_path(job.output, "odds")
    pdf = print_odds(rulesets, odds_at, situation, acs, job.paper, job.style)
    write_alone(path, pdf, job.output)
    mention(f"{path}: plots for AC {acs[0]} to {acs[-1]}")


class _Drawable(NamedTuple):
    """A table to draw from, with the options that it has a use for and the way to draw."""

    table: Table
    stamp: Stamp
    options: Collection[str]
    draw: Callable[[Draw, TableDice], Outcome]
    rules: SystemRules = SystemRules()


def _built_in_drawable(name: str, job: Job) -> _Drawable:
    """How to draw from a system's deck or chart, or else from the conditions or reference deck."""
    if system := owners().get(name):
        ruleset = job.tables.ruleset(system.name)
        options = system.tables[name].draw_options
        return _Drawable(ruleset.table(name), ruleset.stamp, options, ruleset.draw, ruleset.rules)
    stamps, entries = zip(*shared_deck(job.tables, name), strict=True)
    return _Drawable(Table(name, entries), stamps[0], (), draw_from)


def _own_drawable(path: Path, job: Job) -> _Drawable:
    """How to draw from the table in a group's file.

    A roll table is simply rolled on. A deck is drawn from by the rules of the system that plays
    groups' own decks.
    """
    table = open_table(path, job)
    if not table.is_deck:
        return _Drawable(table, table.stamp, ["modifier"], draw_from)
    ruleset = job.tables.ruleset(system_for_own_decks())
    options = ["multiplier"] if table.holds_crits else ["focus"]
    return _Drawable(table, table.stamp, options, ruleset.draw)


def _tier_named(typed: str, table: Table) -> str | None:
    """The tier of a wound, such as 'light', that was typed in full or by a unique start.

    It is None if the table has no tiers.
    """
    tiers = dict.fromkeys(entry.tier for entry in table.entries if entry.tier)
    return values.read_choice("tier", typed, tiers, or_start=True) if tiers else None


def _column_named(typed: str, table: Table) -> str | None:
    """The table's column, such as 'slashing', that was typed in full or by a unique start.

    Any other word is refused, unless the table is a deck with panels for any type. Those serve
    every column, so the word is then returned as it was typed.
    """
    labels = dict.fromkeys(entry.type or "" for entry in table.entries)
    named = [label for label in labels if label.lower() not in ANY_TYPE or not table.is_deck]
    try:
        if not any(named):
            raise OptionError("column", f"{table.name} has no columns. Leave it out.")
        return values.read_choice("column", typed, named, or_start=True)
    except OptionError:
        has_any_panels = len(named) < len(labels)
        if not has_any_panels:
            raise
        return typed
