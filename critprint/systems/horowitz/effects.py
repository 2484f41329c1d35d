"""A roll on one of the two tables, with its follow-ups and self-hits."""

from collections.abc import Iterator

from msgspec.structs import replace

from critprint.errors import option
from critprint.model.words import check_text, d20_plus, minus
from critprint.rules.core import Situation
from critprint.rules.defender import Defender
from critprint.rules.defenses import roll_saves, stated_save
from critprint.rules.outcome import Effect, Outcome, Victim
from critprint.rules.sources import D20, DiceSource
from critprint.systems.horowitz.formulas import damage, modifier
from critprint.systems.horowitz.model import EffectRow, EffectTable, Horowitz, TableKey


def roll_table(
    rules: Horowitz,
    key: TableKey,
    plus: int,
    dc: int | None,
    situation: Situation,
    source: DiceSource,
) -> Outcome:
    """One roll at `plus`, with all that follows from it. `dc` is for a save that gives none."""
    victim: Victim = "target" if key == "crit" else "attacker"
    effects = tuple(_effects(rules, rules.table(key), plus, dc, victim, situation, source))
    notes = (note for it in effects for note in _left_to_player(rules, situation, it))
    return Outcome(key, effects=effects, notes=tuple(dict.fromkeys(notes)))


def _effects(
    rules: Horowitz,
    table: EffectTable,
    plus: int,
    dc: int | None,
    victim: Victim,
    situation: Situation,
    source: DiceSource,
) -> Iterator[Effect]:
    defender = situation.defender(victim)
    for total in _totals(table, plus, defender, source):
        row = table.row_at(total)
        [save] = roll_saves([stated_save(row.text, dc)], victim, situation, source)
        harmless = row.harmless or defender.ignores_all(row.text)
        effect = Effect(table.name, row.ref, row.text, victim, total, save=save, harmless=harmless)
        if not row.self_hit or (save and save.saved and save.escapes):
            yield effect
            continue
        yield replace(effect, self_damage=damage(rules, row.self_hit, situation.attack.multiplier))
        if (hit := rules.categories[row.self_hit]).table and situation.own_ac is not None:
            on_self = modifier(rules, hit, situation, situation.own_ac)
            yield from _effects(rules, rules.crit, on_self, dc, "attacker", situation, source)


def _totals(table: EffectTable, plus: int, defender: Defender, source: DiceSource) -> Iterator[int]:
    """One roll on a table, then its follow-ups, which never roll again themselves."""

    def reported(label: str, face: int) -> int:
        source.report(label, f"{check_text(face, plus)} on {table.name}")
        return face + plus

    def stakes(face: int) -> object:
        row = table.row_at(face + plus)
        return row.harmless, defender.exposure(row.text)

    first = reported("Effect", source.d20(stakes))
    yield first
    if not (again := table.row_at(first).again):
        return
    if faces := follow_up_faces(table, plus):
        for _ in range(again):
            yield reported("Follow-up", source.d20_among(faces))
    else:
        totals = nearest_ordinary(table, first, again)
        source.report("Follow-up", f"no face can end it, so take {minus(totals).strip('[]')}")
        yield from totals


def follow_up_faces(table: EffectTable, plus: int) -> list[int]:
    return [face for face in D20 if not table.row_at(face + plus).again]


def nearest_ordinary(table: EffectTable, total: int, count: int) -> list[int]:
    """A total on each of the `count` nearest rows that do not roll again."""

    def nearest(row: EffectRow) -> int:
        return int(min(max(total, row.bottom), row.top))

    totals = (nearest(row) for row in table.rows if not row.again)
    return sorted(totals, key=lambda near: abs(near - total))[:count]


def _left_to_player(rules: Horowitz, situation: Situation, effect: Effect) -> Iterator[str]:
    """The effect roll of a self-hit needs the attacker's own AC, and a draw lacks the bonus too."""
    assert effect.total is not None
    key = rules.fumble.row_at(effect.total).self_hit if effect.victim == "attacker" else None
    if situation.own_ac is not None or not (key and effect.lands and rules.categories[key].table):
        return
    hit, against = rules.categories[key], f"your own AC on {rules.crit.name}"
    if situation.attack.bonuses:
        plus = d20_plus(modifier(rules, hit, situation, ac=0))
        yield f"{hit.name} on yourself: roll {plus} − {against}, or give {option('own_ac')}."
    else:
        yield f"{hit.name} on yourself: make its effect roll too, against {against}."
