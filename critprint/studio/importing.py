"""A creature from any kind of file, as the rows that say the same in party.csv."""

from collections.abc import Sequence

from msgspec.structs import replace

from critprint.errors import Problem, quote, refuse, warn
from critprint.model.attack import Attack, Skipped
from critprint.model.creature import Creature
from critprint.model.words import attack_text, bonuses_text, crit_text, damage_text
from critprint.readers.creatures.building import build_creature
from critprint.readers.creatures.hands import take_grip
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.rows import row_attacks
from critprint.readers.grid.records import Record
from critprint.readers.grid.worksheet import without_text_mark
from critprint.readers.layouts import PARTY
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.notation.wielder import Wielder
from critprint.readers.source import Source
from critprint.studio.hero_form import ATTACK_COLUMNS
from critprint.tables.house import Tables

Cells = dict[str, str]  # by column

_TO_KEYBOARD_SIGNS = str.maketrans("−–×", "--x")


def rows_of(profile: Profile, source: Source, tables: Tables) -> list[Cells]:
    """A creature's rows for party.csv.

    The first holds its own figures and its first attack. A creature that has a template, or a
    mistake in its rows, is refused.
    """
    if profile.templates:
        what = "has a template, which the party's form cannot hold"
        refuse([Problem(quote(profile.name), what, "Paste its whole stat block instead.")])
    stated = {label: text for label, text in profile.fields.items() if label in PARTY.columns}
    creature = build_creature(profile, tables.weapons, tables.core)
    refuse([problem for record in profile.rows for problem in record.problems])
    wielder = Wielder(creature, tables.weapons, tables.core)
    rows = _attack_rows(profile.attacks, creature)
    for record in profile.rows:
        rows += _record_rows(record.cells | _extra_cells(record, source), record, wielder)
    first, *others = rows or [{}]
    return [stated | _class_cells(stated, creature) | first, *others]


def _class_cells(stated: Cells, creature: Creature) -> Cells:
    """The form's class and level, from a stat block's line such as 'Male human paladin 7'.

    There are none without class levels. A creature with a CR gets a level only if it states one.
    """
    if not (stated.get("class") and creature.class_levels):
        return {}
    levels = {
        creature.class_with_archetypes(name): level for name, level in creature.class_levels.items()
    }
    classes = "/".join(f"{name} {level}" for name, level in levels.items())
    if creature.defenses.cr and not stated.get("level"):
        return {"class": classes}
    # A lone class follows the level, so that a hero who gains one has only that to change.
    is_lone = len(levels) == 1 and creature.level in levels.values()
    return {"class": next(iter(levels)) if is_lone else classes, "level": str(creature.level)}


def _attack_rows(written: Sequence[Attack | Skipped], creature: Creature) -> list[Cells]:
    """A row for each attack, or one for a whole full attack where rows could not show it.

    The attacks that could not be read come last.
    """
    full_attacks: list[list[Attack]] = []
    skipped: list[Cells] = []
    for attack in written:
        if isinstance(attack, Skipped):
            skipped.append(_attack_cells(attack))
        elif full_attacks and attack.link == "and":
            full_attacks[-1].append(attack)
        else:
            full_attacks.append([attack])
    rows: list[Cells] = []
    for attacks in full_attacks:
        built = [_as_built(attack, creature) for attack in attacks]
        # In rows, an off-hand weapon joins the one above, and all natural attacks go together.
        others_are_off_hand = all(_hands_cell(attack) == "off" for attack in built[1:])
        is_other_choice = attacks[0].link == "or" and built[0].kind == "natural"
        if others_are_off_hand and not is_other_choice:
            for attack, hand in zip(attacks, map(_hands_cell, built), strict=True):
                rows.append(_attack_cells(attack) | ({"hands": hand} if hand else {}))
        else:
            line = ", ".join(map(_stat_block_text, attacks))
            rows.append({"attack": f"or {line}" if is_other_choice else line})
    return rows + skipped


def _as_built(written: Attack, creature: Creature) -> Attack:
    """The creature's finished attack for one as it was written, or that one if none matches.

    Only the finished attack knows whether it is melee, ranged or natural, and in which hands.
    """
    figures = (written.name, written.bonuses, written.damage)
    for built in creature.attacks:
        if (built.name, built.bonuses, built.damage) == figures:
            return built
    return written


def _hands_cell(attack: Attack) -> str:
    """The `hands` cell of a melee weapon, such as 'off'.

    It is "" for one hand or any other attack.
    """
    return attack.hands if attack.kind == "melee" and attack.hands != "one" else ""


def _stat_block_text(attack: Attack) -> str:
    """The attack as in a stat block, but with even a critical of 20/x2 written out."""
    text, bonuses = attack_text(attack), bonuses_text(attack)
    if attack.kind == "ranged":
        text = text.replace(f" {bonuses}", f" {bonuses} ranged", 1)
    if attack.damage and (attack.threat, attack.multiplier) == (20, 2):
        damage = f"({damage_text(attack)}"
        text = text.replace(damage, f"{damage}/{crit_text(attack)}", 1)
    return text.translate(_TO_KEYBOARD_SIGNS)


def _record_rows(cells: Cells, record: Record, wielder: Wielder) -> list[Cells]:
    """The party.csv rows for one row of another table, from its `cells`, which this changes.

    A column whose name would mean something else in party.csv is given its plain name. Whole lines
    of attacks, under `melee` or `ranged`, are split into rows.
    """
    lines = [cells.pop(column, "") for column in ("melee", "ranged")]
    absent = set(ATTACK_COLUMNS) - cells.keys()
    if "damage" in cells and len(absent) == 1:  # `attack` heads the weapon or the bonus.
        cells[absent.pop()] = cells.pop("attack", "")
    if {"attack", *ATTACK_COLUMNS} & cells.keys():
        return [cells]
    if kind := cells.pop("type", ""):
        cells["creature type"] = kind
    attacks = row_attacks(record, wielder.usual_crit) if any(lines) else []
    first, *others = _attack_rows(attacks, wielder.creature) or [{}]
    return [cells | first, *others]


def _attack_cells(attack: Attack | Skipped) -> Cells:
    """The cells of one attack, with its critical always written out, as a stat block's is final.

    An attack that could not be read is kept as its text, unless party.csv would then read it as an
    attack. That one gives a warning and no cells.
    """
    if isinstance(attack, Skipped):
        if all(isinstance(reading, Skipped) for reading in parse_attacks(attack.text)):
            return {"attack": attack.text}  # for the form to show, with the reason
        warn(f"{quote(attack.text)} was left out: {attack.why}.")
        return {}
    attack, _grip = take_grip(attack, in_column=False)
    cells = {"damage type": "/".join(attack.types)}
    if attack.kind not in ("melee", "ranged"):
        cells["kind"] = attack.kind
    if attack.confirm_bonus:
        cells["confirm bonus"] = f"{attack.confirm_bonus:+}"
    bonus = bonuses_text(attack) + (" ranged" if attack.kind == "ranged" else "")
    if attack.damage is None:
        return cells | {"attack": _stat_block_text(attack)}
    bare = replace(attack, name="", bonuses=(), touch=False, threat=20, multiplier=2)
    figures = {
        "bonus": bonus,
        "damage": attack_text(bare)[1:-1],  # without its brackets
        "crit": crit_text(attack),
    }
    typed = {column: text.translate(_TO_KEYBOARD_SIGNS) for column, text in figures.items()}
    return cells | {"weapon": attack.name} | typed


def _extra_cells(record: Record, source: Source) -> Cells:
    """A party row's cells in the columns that critprint does not read, such as notes."""
    if source.kind != "party":
        return {}
    for sheet in source.sheets:
        header = PARTY.header(sheet.lines)
        if not (header and PARTY.is_complete(header)):
            continue
        line = next(line for line in sheet.lines if line.number == record.row)
        unread = {}
        for heading, cell in zip(header.cells, line.cells, strict=False):
            if heading and isinstance(heading, str) and isinstance(cell, str):
                unnumbered = heading.rstrip("0123456789 #")  # 'weapon #2' is a known column too.
                if not PARTY.named(unnumbered):
                    unread[heading] = without_text_mark(cell)
        return unread
    return {}
