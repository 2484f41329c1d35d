"""Every figure in the printed rules is the one that the resolver uses.

Each phrase below is filled in from what the resolver does, never from the code that prints. A page
passes only if those phrases cover every digit on it, so a wrong or a new figure fails.
"""

import re

import pdfs
import pytest

from critprint.model.attack import DAMAGE_TYPES, SIZES, Attack
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.model.effects import phrasebook
from critprint.model.table import Entry, Table
from critprint.readers.creatures.arming import typed_attack
from critprint.readers.notation.wielder import Wielder
from critprint.rules.outcome import LEAST_DAMAGE
from critprint.rules.situation import Defender, Situation
from critprint.rules.sources import D20, TableDice
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables
from critprint.tables.toml_file import built_in_bytes

AXE = Dice.parse("1d8+4")
SWING = "You swing a battleaxe +9 (1d8+4/×3) at AC 18 and roll a natural"
ON_REQUEST = {"severity": "summary,wounds-1,wounds-2,mishaps,players"}
FOOTER = r"(\d+ of \d+ · )?(house-ruled |conditions )*\b[0-9A-F]{6}\b( R\d\d)?"
FIXED = [
    *("natural 20", "natural 1", "A natural 20 or 1", "A 20 that falls short", "d20", "Roll d100"),
    *(
        "Every melee attacker gains +2",
        "On anyone else, 1 round",
        "On you, 1 round",
        "On the d8, 1 is",
        "Natural 1",
        "Pathfinder 1e",
    ),
    *(f"{title} ({number})" for title in ("Terms", "Phrases") for number in (1, 2, 3, 4)),
]
METHODS = {  # by the least face that spares the second attack of +9/+4 against AC 18
    9: "Roll again, with that weapon’s highest bonus this turn. If that misses too, you fumble.",
    14: "Roll again, with the same bonus. If that misses too, you fumble.",
    None: "You fumble at once, with no second roll.",
}
# Each gets a value that no other has, so that none can stand in for another.
HOUSE_RULES = {
    "core": {
        "critical_focus = 4": "critical_focus = 13",
        "keen_factor = 2": "keen_factor = 4",
        "spellstrike_multiplier = 2": "spellstrike_multiplier = 5",
        "too_small_to_move = 2": "too_small_to_move = 3",
        "drain_multiplier = 2": "drain_multiplier = 6",
        "critical_feat_dc = 10": "critical_feat_dc = 11",
        "critical_mastery = 2": "critical_mastery = 7",
        "light = 25": "light = 15",
        "heavy = 75": "heavy = 80",
        "die = 10": "die = 12",
        "die = 8": "die = 4",
        "dc = 14": "dc = 17",
        "1d4+1 rounds": "2d4 rounds",
        ".fortification = 50": ".fortification = 40",
    },
    "horowitz": {
        "multiplier_step = 5": "multiplier_step = 3",
        '"crit", bonus = 20': '"crit", bonus = 17',
        '"crit", bonus = 0': '"crit", bonus = 2',
        '"fumble", bonus = 40': '"fumble", bonus = 35',
        '"fumble", bonus = 20': '"fumble", bonus = 19',
        '"fumble", bonus = 0': '"fumble", bonus = 1',
        '"Str", "Dex", ': "",
    },
    "severity": {
        "multiplier_step = 4": "multiplier_step = 5",
        "size_step = 2": "size_step = 3",
        "# size_cap = 4": "size_cap = 7",
        '"1d6"': '"2d8"',
        "mishap_dc = 20": "mishap_dc = 16",
        "threshold = 20, dc = 20": "threshold = 18, dc = 14",
        "threshold = 30, dc = 25": "threshold = 27, dc = 22",
        "threshold = 40, dc = 30": "threshold = 36, dc = 29",
    },
    "critgen": {
        "fewer_cards = 1": "fewer_cards = 0",
        "fallback_multiplier = 2": "fallback_multiplier = 3",
        "scale_with_weapon = false": "scale_with_weapon = true",
        "fumble_method = 1": "fumble_method = 2",
        "weapon_focus_draws = 2": "weapon_focus_draws = 4",
        "greater_weapon_focus_draws = 3": "greater_weapon_focus_draws = 5",
        "not_proficient_range = [2]": "not_proficient_range = [3]",
    },
}


def play(ruleset, *d20, multiplier=2, bonus=9, ac=18, card=None, **situation):
    attack = Attack("axe", (bonus,), AXE, multiplier=multiplier, types=("slashing",))
    dice = TableDice(d20, [card] if card else [], seed=0)
    return ruleset.resolve(Situation(attack, ac, **situation), dice)


def quote(reached):
    return f"“{reached.entry.text.removesuffix('.')}.”"


def core_phrases(tables, ruleset):
    core = tables.core

    def typed(text, *feats):
        hero = Creature("", feats=feats, bab=0)
        return Wielder(hero, tables.weapons, core).complete(
            typed_attack(text, tables.weapons, core)
        )

    def burst(quality, multiplier):
        return typed(f"{quality} axe +0 (1d8/x{multiplier})").on_critical[0].dice

    def unmoved(size):
        return (
            "force"
            in ruleset.with_shared_rulings(
                Situation(Attack("", ()), 0, size="Fine", target_size=size)
            ).target.lacks
        )

    def repeats(number):
        return {2: "twice"}.get(number, f"{number} times")

    if (unconfirmed := play(ruleset, 20, 2).damage).maximums:
        yield f"For 1d8+4, that is {unconfirmed.of(AXE)}."
    yield f"damage below {LEAST_DAMAGE}, it deals {LEAST_DAMAGE} nonlethal"
    yield f"range {repeats(21 - typed('keen axe +0 (1d8/x2)').threat)} as wide"
    sizes_larger = next(index for index, size in enumerate(SIZES) if unmoved(size))
    yield f"target {sizes_larger} or more sizes larger"
    fire = [burst("flaming burst", multiplier) for multiplier in (2, 3, 4)]
    yield "Add {} for a ×2 weapon, {} for ×3 and {} for ×4, even".format(*fire)
    yield f"thundering weapon rolls d{burst('thundering', 2).groups[0][1]}s"
    grades = [core.fortification[grade] for grade in ("light", "moderate", "heavy")]
    yield "Light is {}%, moderate is {}% and heavy is {}%".format(*grades)
    yield "Protean Fortified {0}% Fortified {0}%".format(core.traits["protean"].fortification)
    master = typed("thundering axe +0 (1d8)", "Critical Mastery", *core.critical_feats)
    yield f"Critical Mastery allows {master.feats_at_once} feats"
    for critical_effect in core.with_critical_effects(
        Attack("thundering", (), types=("slashing",), bab=0), {*map(str.lower, core.critical_feats)}
    ).critical_effects:
        source = critical_effect.name if critical_effect.feat else f"{critical_effect.name} weapon"
        yield f"{source} {critical_effect.effect}."
        if critical_effect.if_saved:
            yield (
                f"{critical_effect.effect}. A {critical_effect.save} save lessens that "
                f"to “{critical_effect.if_saved}.”"
            )
        if critical_effect.dc:
            yield (
                f"DC is {critical_effect.dc} + your base"
                if critical_effect.feat
                else f"A DC {critical_effect.dc} {critical_effect.save} save"
            )
    if ruleset.name != "severity":
        yield f"Critical Focus: Add +{typed('axe +0 (1d8)', 'Critical Focus').confirm_bonus} to"
        magus = typed("axe +0 (1d8 plus 1d6 spellstrike plus energy drain)")
        critical = play(ruleset, 20, 20, card="C01")
        damage = critical.damage or critical.reached[0].damage
        yield f"spellstrike’s dice {repeats(damage.extra_rolls(magus)[0][1])}."
        levels = damage.of_drain(magus.drains[0]).maximum
        yield f"or drain {repeats(levels)}, so 1d4 becomes {levels}d4 at"


def horowitz_phrases(ruleset, text):
    def added(*d20, multiplier=2):
        return play(ruleset, *d20, 10, multiplier=multiplier).reached[0].total - (10 + 9 - 18)

    rolls = [play(ruleset, 20, 12, multiplier=multiplier).damage.rolls for multiplier in (2, 3, 4)]
    smash = "Deal maximum damage plus {} damage roll ({} for a ×3 weapon and {} for ×4).".format(
        *rolls
    )
    assert [
        play(ruleset, 20, 20, multiplier=multiplier).damage.maximums for multiplier in (2, 3, 4)
    ] == [2, 3, 4]
    for attack, name in ((20, "an effect"), (1, "a fumble")):
        for second in (20, 12, 5, 1):
            outcome = play(ruleset, attack, second, 10)
            category = ruleset.categories[outcome.category]
            if second in (1, 20):
                yield f"{second} {category}"
            said = {
                "Critical Smash": "Deal maximum damage times the weapon’s multiplier.",
                "Smash": smash,
            }.get(category, "")
            if outcome.reached and added(attack, second):
                yield f"{category} {said} Make {name} roll at +{added(attack, second)}."
                yield f"+{added(attack, second)} for a {category}"
            elif said:
                yield f"{category} {said} Make {name} roll."
    for multiplier in (3, 4):
        yield f"+{added(20, 12, multiplier=multiplier) - added(20, 12)} for a ×{multiplier} weapon"
    yield f"two 20s are a {ruleset.categories[play(ruleset, 20, 20, ac=40).category]},"
    yield f"two 1s are a {ruleset.categories[play(ruleset, 1, 1, ac=0).category]},"
    *faces, last = (
        f"{number} is {ability}" for number, ability in enumerate(ruleset.rules.abilities, start=1)
    )
    yield f"Roll d{len(faces) + 1}, where {', '.join(faces)} and {last}."
    for attack, second, face, verdict in ((20, 12, 17, "hits"), (1, 5, 18, "misses")):
        outcome = play(ruleset, attack, second, face, multiplier=3)
        name, [row] = ruleset.categories[outcome.category], outcome.reached
        yield f"{SWING} {attack}. Your second roll is {second} + 9 = {second + 9}, which {verdict}."
        if damage := outcome.damage:
            yield f"{name}: maximum damage plus {damage.rolls} damage rolls, or {damage.of(AXE)}"
        bonus = added(attack, second)
        more = [(bonus, name), (added(attack, second, multiplier=3) - bonus, "weapon")]
        more = "".join(f" + {amount} ({why})" for amount, why in more if amount)
        yield f"roll is {face} + 9 (attack) − 18 (AC){more} = {row.total}: {quote(row)}"
    for table in (ruleset.rules.crit, ruleset.rules.fumble):
        yield from (f"{row.ref} {row.text}" for row in table.entries)


def severity_phrases(ruleset, text):
    def added(multiplier=2, **sizes):
        return play(ruleset, 20, 1, multiplier=multiplier, bonus=0, ac=20, **sizes).severity - 1

    totals = {}
    for total in range(1, 61):
        outcome = play(ruleset, 20, 1, bonus=total - 1, ac=20, card="S01")
        totals.setdefault(outcome.category, []).append(total)
    assert totals["minor"][0] == 1
    yield f"≤{totals.pop('minor')[-1]} No wound"
    yield f"On {totals['light'][0]} or more"
    spans = {
        tier: f"{tier_totals[0]}–{tier_totals[-1]}"
        if tier_totals[-1] < 60
        else f"{tier_totals[0]}+"
        for tier, tier_totals in totals.items()
    }

    def wound(tier, multiplier=2):
        bonus = totals[tier][0] - 1 - added(multiplier)
        return (
            play(ruleset, 20, 1, multiplier=multiplier, bonus=bonus, ac=20, card="S01")
            .reached[0]
            .save
        )

    dcs = {tier: wound(tier).dc for tier in totals}
    for tier in totals:
        yield f"{spans[tier]} {tier.title()}, save DC {dcs[tier]}"
        yield f"{tier.title()} ({spans[tier]}) · DC {dcs[tier]}"
    yield "is light at {light}, moderate at {moderate} and severe at {severe}.".format_map(spans)
    yield "DC is {light} for light, {moderate} for moderate and {severe} for severe".format_map(dcs)
    dice = [wound("severe", multiplier).trade.bonus for multiplier in (2, 3, 4)]
    yield "Bonus damage is {} for a ×2 weapon, {} for ×3 and {} for ×4.".format(*dice)
    yield f"Add +{added(3)} for a ×3 weapon and +{added(4)} for ×4."
    yield f"Add +{added(size='Large')} for each size that you are above the target"
    yield f"or −{-added(size='Small')} for each size below"
    if (most := added(size="Colossal")) < 4 * added(size="Large"):
        yield f"to at most {most} either way"
    faces = len(ruleset.rules.mishaps.cards)
    yield f"mishap, or roll d{faces} on its chart"
    yield f"damage type, or roll d{len(ruleset.rules.wounds.column('slashing').cards)} on its chart"
    yield f"that it names, at DC {play(ruleset, 1).reached[0].save.dc}."
    yield from ("1 Damage", "2 Check", "3 Wound", "4 Save", "1 Mishap", "2 Save", "at least 1.")
    card = next(entry for entry in ruleset.rules.wounds.entries if f"“{entry.text}”" in text).ref
    outcome = play(ruleset, 20, 16, multiplier=3, card=card)
    [reached] = outcome.reached
    yield (
        f"{SWING} 20, which beats it by 11. You deal {outcome.damage.of(AXE)} damage. Your check "
        f"is 16 + 11 (over AC) + {added(3)} (weapon) = {outcome.severity}, a {outcome.category} "
        f"wound: {quote(reached)} If it saves at DC {reached.save.dc}, "
        f"it takes {reached.save.trade.of(AXE)}"
    )
    [reached] = play(ruleset, 1, card=re.search(r"and draw (X\d\d)", text)[1]).reached
    yield (
        f"draw {reached.entry.ref}. Its melee entry is {quote(reached)} "
        f"If you save at DC {reached.save.dc},"
    )
    # The charts' rows are compared one by one in test_agreement.py.
    for column in DAMAGE_TYPES:
        yield f"{column.title()}: d{len(ruleset.rules.wounds.column(column).cards)}"
    yield f"Roll d{faces} Light"
    for card in (*ruleset.rules.wounds.cards, *ruleset.rules.mishaps.cards):
        first, *_ = card.panels
        yield f"{card.span} {card.ref}"
        save = first.mechanics.save.text
        rules = [
            panel.text.removesuffix(f" {save}.") if panel.tier else panel.text
            for panel in card.panels
        ]
        yield from rules
        if first.tier:
            yield f"{card.span} {save.replace(' save', '')} {rules[0]}"


def critgen_phrases(ruleset, text):
    def cards(*d20, multiplier=2, **options):
        return len(play(ruleset, *d20, multiplier=multiplier, options=options).reached)

    def multiple(multiplier):
        return play(ruleset, 20, 20, multiplier=multiplier, card="C01").reached[0].multiplier

    first, *more = (cards(20, 20, multiplier=multiplier) for multiplier in (2, 3, 4))
    yield "Draw {} card{} for a ×2 weapon, {} for ×3 and {} for ×4.".format(
        first, "s" if first > 1 else "", *more
    )
    if any(raises := [multiple(multiplier) - multiple(2) for multiplier in (3, 4)]):
        yield "rises by {} for a ×3 weapon and {} for ×4.".format(*raises)
    yield f"Weapon Focus: With that weapon, draw {cards(1, 1, focus=1)} fumbles"
    yield f"Greater Weapon Focus: With that weapon, draw {cards(1, 1, focus=2)} fumbles"
    assert [face for face in D20 if cards(face, 1)] == [1]
    [_, clumsy] = (face for face in D20 if cards(face, 1, not_proficient=True))
    yield f"A natural {clumsy} that misses"
    deck = Table("own", (Entry("1", "Stunned for 1 round.", type="slashing", multiplier=1),))
    void = play(ruleset, 20, 20, decks=(deck,), target=Defender().lacking("stunned"))
    lesser = " or ".join(f"×{multiplier}" for multiplier in range(1, void.damage.rolls))
    yield f"and a {lesser} card deals ×{void.damage.rolls}."
    yield "a critical that deals ×2 or more"
    for method in (1, 2, 3):
        later = Situation(Attack("", (9, 4)), 18, iterative=2, options={"fumble_method": method})
        spared = (face for face in D20 if not ruleset.resolve(later, TableDice([1, face])).reached)
        said = METHODS[next(spared, None)]
        if method == ruleset.rules.fumble_method:
            yield f"{said} Do not add Critical Focus or the like."
        else:
            yield f"Method {method}: {said}"
    yield from ("1 Confirm", "2 Draw", "3 Damage", "4 Effect", "3 Effect", "at least 1.")
    hand = play(ruleset, 20, 12, multiplier=3, card=re.search(r"and keep (C\d\d)", text)[1]).reached
    yield (
        f"{SWING} 20. You confirm with 12 + 9 = 21, draw {len(hand)} cards and keep "
        f"{hand[0].entry.ref}. Its slashing entry deals ×{hand[0].multiplier}, which is "
        f"{hand[0].damage.of(AXE)} damage, and says {quote(hand[0])} "
        f"The save is DC {hand[0].save.dc}."
    )
    [reached] = play(ruleset, 1, 5, card=re.search(r"You draw (F\d\d)", text)[1]).reached
    yield (
        f"{SWING} 1. Your second roll, 5 + 9 = 14, misses. You draw {reached.entry.ref}, "
        f"whose melee entry says {quote(reached)} The save is DC {reached.save.dc}."
    )


PHRASES = {"horowitz": horowitz_phrases, "severity": severity_phrases, "critgen": critgen_phrases}


def tight(text):
    """Without what the layout adds: spaces, and a colon after a title."""
    return re.sub(r"[\s:]", "", text)


def printed_rules(cli, system, folder):
    """The text of each panel and reference card."""
    data, panels = ("--data", folder), ON_REQUEST.get(system, "summary,players")
    cli.ok("screen", system, "-o", "usual.pdf", *data)
    cli.ok("screen", system, "--panels", panels, "-o", "others.pdf", *data)
    cli.ok("deck", "reference", "--backs", "none", "-o", "cards.pdf", *data)
    cards = [card for card in pdfs.cards("cards.pdf", step=1) if SYSTEMS[system].title in card]
    return [*pdfs.pages("usual.pdf"), *pdfs.pages("others.pdf"), *cards]


def expected_phrases(tables, system, text):
    """The sentences that must be printed, and the optional ones that the resolver never uses."""
    ruleset = tables.ruleset(system)
    rules = [*core_phrases(tables, ruleset), *PHRASES[system](ruleset, text)]
    glosses = [phrase.means for phrase in phrasebook().phrases.values()]
    conditions = [condition.text for condition in tables.conditions.in_system(system).conditions]
    return [
        [*filter(None, map(tight, texts))] for texts in (rules, [*FIXED, *glosses, *conditions])
    ]


def stray_figures(page, phrases):
    """Each run of digits that none of the phrases covers, with the words before it."""
    page = tight(re.sub(FOOTER, "", page))
    left = list(page)
    for phrase in phrases:
        for found in re.finditer(f"(?={re.escape(phrase)})", page):
            left[found.start() : found.start() + len(phrase)] = " " * len(phrase)
    return [
        page[max(0, match.start() - 30) : match.end()]
        for match in re.finditer(r"\d+", "".join(left))
    ]


def house_folder(folder, changes):
    folder.mkdir()
    for name, edits in changes.items():
        text = built_in_bytes(f"{name}.toml").decode()
        for old, new in edits.items():
            assert old in text
            text = text.replace(old, new)
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("changes", [{}, HOUSE_RULES], ids=["built in", "every number changed"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_printed_figure_is_the_resolvers(cli, tmp_path, system, changes):
    folder = house_folder(tmp_path / "house", changes)
    pages = printed_rules(cli, system, folder)
    text = " ".join(pages)
    rules, others = expected_phrases(Tables(SYSTEMS, folder), system, text)
    assert [rule for rule in rules if rule not in tight(text)] == []
    assert [figure for page in pages for figure in stray_figures(page, rules + others)] == []


def test_a_wrong_figure_is_a_stray():
    phrases = [tight("Add +4 for a ×3 weapon")]
    assert stray_figures("Add +4 for a ×3 weapon. Severity 1 of 9 · 0A1B2C", phrases) == []
    assert stray_figures("Add +4 for a ×2 weapon.", phrases) == ["Add+4", "Add+4fora×2"]
