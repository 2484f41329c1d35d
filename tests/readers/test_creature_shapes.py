"""Creatures written out in each shape that critprint reads, and read back."""

import csv
import json
import re
from html import escape
from io import StringIO
from random import Random
from string import digits

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from parties import TABLES, read_party_text

from critprint.model.abilities import AbilityUse
from critprint.model.attack import SIZES, Attack, Extra
from critprint.model.creature import SAVE_NAMES, Creature, Defenses
from critprint.model.dice import Dice
from critprint.model.words import attack_text, bonuses_text, crit_text, damage_text, extras_text

dice = st.builds(Dice, st.tuples(st.tuples(st.integers(1, 9), st.sampled_from([4, 6, 12]))))


def attacks(kind, *names):
    return st.builds(
        Attack,
        name=st.sampled_from(names),
        bonuses=st.lists(st.integers(-4, 35), min_size=1, max_size=3).map(tuple),
        damage=st.builds(Dice.__add__, dice, st.builds(Dice, st.just(()), st.integers(-3, 30))),
        threat=st.integers(15, 20),
        multiplier=st.integers(2, 4),
        extra=st.just(()) | st.tuples(st.builds(Extra, dice, st.just("fire"))),
        kind=st.just(kind),
    ).map(TABLES.weapons.classify)


def with_own_threat(attack):
    """The attack, with the weapon's own threat range noted where the attack's is wider."""
    own_threat = 18 if "rapier" in attack.name else 20
    return replace(attack, unwidened_threat=own_threat if attack.threat < own_threat else None)


def completed(creature):
    """The creature, with the figures that follow from its other figures."""
    defenses = creature.defenses
    level = 1 if "/" in defenses.cr else int(defenses.cr)
    melee, ranged = creature.attacks
    use = AbilityUse(aim="dex", strength_rating=0 if ranged.family == "bow" else None)
    attacks = (with_own_threat(melee), with_own_threat(replace(ranged, ability_use=use)))
    return replace(creature, level=level, attacks=attacks, full_attacks=((0,), (1,)))


creatures = st.builds(
    Creature,
    name=st.sampled_from(["Ulf", "Reed Ghoul", "Zoë d'Arc", "Imp, Bog", "Tom & Co", "山田"]),
    size=st.sampled_from(SIZES),
    attacks=st.tuples(
        attacks("melee", "+1 keen rapier", "mwk axe"), attacks("ranged", "longbow", "sling")
    ),
    defenses=st.builds(
        Defenses,
        ac=st.integers(1, 50),
        touch_ac=st.integers(0, 30),
        flat_footed_ac=st.just(10),
        energy_immunities=st.just(("cold",)),
        hp=st.integers(1, 900),
        cr=st.sampled_from(["1/3", "1", "17"]),
        type=st.sampled_from(["fey", "monstrous humanoid"]),
        saves=st.fixed_dictionaries(dict.fromkeys(SAVE_NAMES, st.integers(-5, 30))),
        crit_immune=st.booleans(),
        fortification=st.sampled_from([0, 25, 75]),
        immunities=st.sampled_from([(), ("bleed",), ("fear", "stunned")]),
    ),
).map(completed)
parties = st.lists(creatures, min_size=1, max_size=3, unique_by=lambda creature: creature.name)


def fields(creature):
    defenses = creature.defenses
    critical_hits = ["critical hits"] if defenses.crit_immune else []
    return {
        "name": creature.name,
        "CR": defenses.cr,
        "size": creature.size,
        "type": defenses.type,
        "AC": f"{defenses.ac}, touch {defenses.touch_ac}, flat-footed 10",
        "hp": str(defenses.hp),
        **{
            label: f"{defenses.saves[save]:+}"
            for label, save in zip(SAVES, SAVE_NAMES, strict=True)
        },
        "Defensive Abilities": f"fortification ({defenses.fortification}%)",
        "Immune": ", ".join(["cold", *defenses.immunities, *critical_hits]),
        "Melee": attack_text(creature.attacks[0]),
        "Ranged": attack_text(creature.attacks[1]),
    }


SAVES = ("Fort", "Ref", "Will")
BLOCK = """{name} CR {CR}
N {size} {type}
<AC> {AC}
<hp> {hp} (3d8)
<Fort> {Fort}, <Ref> {Ref}, <Will> {Will}
<Defensive Abilities> {Defensive Abilities}; <Immune> {Immune}
<Melee> {Melee}
<Ranged> {Ranged}
"""


def blocks(party, label=r"\1", dress=str):
    block = re.sub("<(.*?)>", label, BLOCK)
    return "\n".join(
        block.format(**{key: dress(value) for key, value in fields(creature).items()})
        for creature in party
    )


def table(rows):
    writer = csv.DictWriter(out := StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def damage(attack):
    return " plus ".join(filter(None, [damage_text(attack), extras_text(attack)]))


def weapon_rows(creature):
    own = {key: text for key, text in fields(creature).items() if key not in ("Melee", "Ranged")}
    for attack in creature.attacks:
        figures = {
            "attack": bonuses_text(attack),
            "threat": attack.threat,
            "multiplier": attack.multiplier,
        }
        yield own | {"weapon": attack.name, "damage": damage(attack)} | figures


def obsidian(creature):
    lines = (
        f"{key.replace(' ', '_')}: {json.dumps(value)}" for key, value in fields(creature).items()
    )
    return "```statblock\n" + "\n".join(lines) + "\n```\n"


def hero_lab(creature):
    defenses = creature.defenses
    own = fields(creature)
    melee, ranged = (
        f'<weapon name="{attack.name}" attack="{bonuses_text(attack)}" crit="{crit_text(attack)}" '
        f'damage="{damage(attack)}"/>'
        for attack in creature.attacks
    )
    saves = "".join(f'<save abbr="{save}" save="{own[save]}"/>' for save in SAVES)
    immune = "".join(
        f'<special name="Immunity to {immunity}"/>' for immunity in own["Immune"].split(", ")
    )
    return f"""<character name="{escape(creature.name)}"><size name="{creature.size}"/>
        <armorclass ac="{defenses.ac}" touch="{defenses.touch_ac}" flatfooted="10"/>
        <health hitpoints="{defenses.hp}"/>
        <challengerating text="CR {defenses.cr}"/>
        <types><type name="{defenses.type}" active="yes"/></types>
        <saves>{saves}</saves><immunities>{immune}</immunities>
        <defensive><special name="{own["Defensive Abilities"]}"/></defensive>
        <melee>{melee}</melee><ranged>{ranged}</ranged></character>"""


SHAPES = {
    "blocks.txt": blocks,
    "blocks.md": lambda party: blocks(party, r"**\1**"),
    "page.html": lambda party: blocks(party, r"<b>\1</b>", escape).replace("\n", "<br>"),
    "obsidian.md": lambda party: "".join(map(obsidian, party)),
    "database.csv": lambda party: table([fields(creature) for creature in party]),
    "weapons.csv": lambda party: table(
        [row for creature in party for row in weapon_rows(creature)]
    ),
    "hero-lab.xml": lambda party: f"<document>{''.join(map(hero_lab, party))}</document>",
}


@settings(max_examples=25)
@given(parties)
def test_creatures_read_back_equal(party):
    for name, shape in SHAPES.items():
        read = read_party_text(shape(party), name)
        # Only some of the shapes give Hit Dice.
        assert [replace(creature, hit_dice=None) for creature in read] == party, name


@settings(max_examples=30)
@given(creatures, st.sampled_from(["Melee", "Ranged"]))
def test_a_damaged_attack_line_is_never_dropped_in_silence(creature, label):
    line, intact = fields(creature)[label], creature.attacks[label == "Melee"]
    random = Random(line)
    for _ in range(10):
        start, end = sorted(random.choices(range(1, len(line) + 1), k=2))
        slip = "".join(random.choices(digits + "+-/()., dxa", k=random.randint(0, 3)))
        damaged = line[:start] + slip + line[end:]
        [read] = read_party_text(blocks([creature]).replace(line, damaged))
        assert intact in read.attacks
        assert len(read.attacks) + len(read.skipped) >= 2, damaged
