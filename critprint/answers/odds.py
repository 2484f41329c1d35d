"""What the systems do to one attack, exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from critprint.answers.answer import ABSENT, Answer, Named, text_table
from critprint.answers.roll import target_lines
from critprint.model.creature import Creature
from critprint.model.words import attack_text, percent, with_minus_sign
from critprint.rules import odds as exact
from critprint.rules.odds import CORE_SYSTEM, assumptions
from critprint.rules.situation import Situation
from critprint.rules.system import AnyRuleset


class OddsAtAc(Answer):
    system: str
    ac: int
    categories: Named[Fraction]
    effect_on_target: Fraction
    effect_on_attacker: Fraction
    mean_damage: Fraction | None
    finishing_blow: Fraction | None


class Odds(Answer):
    results: tuple[OddsAtAc, ...]
    tables: Named[str]
    decks: Named[str] | None
    target: str | None
    assumes: str


def odds_answer(
    situation: Situation,
    results: Sequence[tuple[AnyRuleset, int, exact.ExactOdds]],
    target: Creature | None = None,
) -> Odds:
    rulesets = {ruleset.name: ruleset for ruleset, _, _ in results}
    stamped = [ruleset for ruleset in rulesets.values() if ruleset.system is not CORE_SYSTEM]

    def lines() -> Iterator[str]:
        yield attack_text(situation.attack)
        yield from target_lines(target)
        yield from (f"Deck {deck.name}, {deck.stamp}" for deck in situation.decks)
        yield " · ".join(f"{ruleset.name}: {ruleset.stamp}" for ruleset in stamped) + "\n"
        for ruleset in rulesets.values():
            by_ac = [(ac, odds) for owner, ac, odds in results if owner is ruleset]
            yield _outcomes_table(ruleset, by_ac) + "\n"
        if CORE_SYSTEM.name in rulesets and situation.attack.damage:
            yield _comparison(results) + "\n"
        yield assumptions(situation)

    return Odds(
        results=tuple(_at_ac(ruleset, ac, odds) for ruleset, ac, odds in results),
        tables=Named({ruleset.name: ruleset.stamp.code for ruleset in stamped}),
        decks=Named({deck.name: deck.stamp.code for deck in situation.decks}) or ABSENT,
        target=target.name if target else ABSENT,
        assumes=assumptions(situation),
    ).worded(lines)


def _at_ac(ruleset: AnyRuleset, ac: int, odds: exact.ExactOdds) -> OddsAtAc:
    return OddsAtAc(
        system=ruleset.name,
        ac=ac,
        categories=Named(odds.categories),
        effect_on_target=odds.effect_on_target,
        effect_on_attacker=odds.effect_on_attacker,
        mean_damage=odds.mean_damage,
        finishing_blow=ABSENT if odds.finishing_blow is None else odds.finishing_blow,
    )


def _chances(ruleset: AnyRuleset, odds: exact.ExactOdds) -> dict[str, Fraction]:
    named = {ruleset.categories[key]: chance for key, chance in odds.categories.items()}
    effects = {"Effect on foe": odds.effect_on_target, "Effect on you": odds.effect_on_attacker}
    if odds.finishing_blow is not None:
        effects["Finishing blow"] = odds.finishing_blow
    return named if ruleset.system is CORE_SYSTEM else named | effects


def _mean_text(odds: exact.ExactOdds) -> str:
    return "—" if odds.mean_damage is None else f"{float(odds.mean_damage):.2f}"


def _outcomes_table(ruleset: AnyRuleset, by_ac: Sequence[tuple[int, exact.ExactOdds]]) -> str:
    """A system's table of chances.

    It has a row for each outcome if there is one AC, and otherwise a row for each AC.
    """
    ac, first = by_ac[0]
    if len(by_ac) == 1:
        rows = [
            (name, percent(chance), str(chance))
            for name, chance in _chances(ruleset, first).items()
        ]
        rows.append(("Mean damage", _mean_text(first), str(first.mean_damage or "")))
        return text_table([f"{ruleset.name}, AC {ac}", "", "exactly"], rows, figures=True)
    heads = ["AC", *_chances(ruleset, first), "Mean damage"]
    lines = [
        (str(ac), *map(percent, _chances(ruleset, odds).values()), _mean_text(odds))
        for ac, odds in by_ac
    ]
    table = text_table([head.replace(" ", "\n", 1) for head in heads], lines, figures=True)
    return f"{ruleset.name}\n{table}"


def _comparison(results: Sequence[tuple[AnyRuleset, int, exact.ExactOdds]]) -> str:
    core_means = {
        ac: odds.mean_damage for ruleset, ac, odds in results if ruleset.system is CORE_SYSTEM
    }
    cells: dict[int, list[str]] = {ac: [str(ac)] for ac in core_means}
    for ruleset, ac, odds in results:
        text = _mean_text(odds)
        mean = odds.mean_damage
        core_mean = core_means[ac]
        if mean and core_mean and ruleset.system is not CORE_SYSTEM:
            text += with_minus_sign(f" ({float(mean / core_mean - 1):+.0%})")
        cells[ac].append(text)
    heads = ["AC", *dict.fromkeys(ruleset.name for ruleset, _, _ in results)]
    return f"Mean damage, beside the core rule\n{text_table(heads, cells.values(), figures=True)}"
