"""What the systems do to one attack, exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from critprint.answers.answer import ABSENT, Answer, Named, text_table
from critprint.answers.roll import deck_codes, target_and_deck_lines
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


class _Result(NamedTuple):
    """One system's odds against one AC."""

    ruleset: AnyRuleset
    ac: int
    odds: exact.ExactOdds

    @property
    def is_core(self) -> bool:
        return self.ruleset.system is CORE_SYSTEM


def odds_answer(
    situation: Situation,
    odds_by_system_and_ac: Sequence[tuple[AnyRuleset, int, exact.ExactOdds]],
    target: Creature | None = None,
) -> Odds:
    """The answer of `odds`, from odds that are worked out already: a table for each system.

    If the core rule is among them and the attack has damage, the text also compares their mean
    damage. `target` is the creature that was named as the target, if one was.
    """
    results = [_Result(ruleset, ac, odds) for ruleset, ac, odds in odds_by_system_and_ac]
    rulesets = {result.ruleset.name: result.ruleset for result in results}
    critical_systems = [
        ruleset for ruleset in rulesets.values() if ruleset.system is not CORE_SYSTEM
    ]

    def lines() -> Iterator[str]:
        yield attack_text(situation.attack)
        yield from target_and_deck_lines(target, situation)
        yield " · ".join(f"{ruleset.name}: {ruleset.stamp}" for ruleset in critical_systems) + "\n"
        for ruleset in rulesets.values():
            by_ac = [result for result in results if result.ruleset is ruleset]
            table = _table_for_one_ac(by_ac[0]) if len(by_ac) == 1 else _table_by_ac(by_ac)
            yield table + "\n"
        if CORE_SYSTEM.name in rulesets and situation.attack.damage:
            yield _comparison(results) + "\n"
        yield assumptions(situation)

    return Odds(
        results=tuple(map(_result_json, results)),
        tables=Named({ruleset.name: ruleset.stamp.code for ruleset in critical_systems}),
        decks=deck_codes(situation) or ABSENT,
        target=target.name if target else ABSENT,
        assumes=assumptions(situation),
    ).worded(lines)


def _result_json(result: _Result) -> OddsAtAc:
    """One system's odds against one AC, as the JSON has them."""
    odds = result.odds
    return OddsAtAc(
        system=result.ruleset.name,
        ac=result.ac,
        categories=Named(odds.categories),
        effect_on_target=odds.effect_on_target,
        effect_on_attacker=odds.effect_on_attacker,
        mean_damage=odds.mean_damage,
        finishing_blow=ABSENT if odds.finishing_blow is None else odds.finishing_blow,
    )


def _chances(result: _Result) -> dict[str, Fraction]:
    """The chance of each outcome, such as a miss, by its label in the table.

    Any system but the core rule also has the chances of an effect on each side and, if it has them,
    of a finishing blow.
    """
    odds = result.odds
    chances = {result.ruleset.categories[key]: chance for key, chance in odds.categories.items()}
    if result.is_core:
        return chances
    chances["Effect on foe"] = odds.effect_on_target
    chances["Effect on you"] = odds.effect_on_attacker
    if odds.finishing_blow is not None:
        chances["Finishing blow"] = odds.finishing_blow
    return chances


def _mean_text(odds: exact.ExactOdds) -> str:
    """The mean damage to two decimal places, or a dash if it is unknown."""
    return "—" if odds.mean_damage is None else f"{float(odds.mean_damage):.2f}"


def _table_for_one_ac(result: _Result) -> str:
    """A system's chances with a row for each outcome, both rounded and as a fraction."""
    rows = [[name, percent(chance), str(chance)] for name, chance in _chances(result).items()]
    rows.append(["Mean damage", _mean_text(result.odds), str(result.odds.mean_damage or "")])
    return text_table([f"{result.ruleset.name}, AC {result.ac}", "", "exactly"], rows, figures=True)


def _table_by_ac(results: Sequence[_Result]) -> str:
    """One system's chances with a row for each AC."""
    heads = ["AC", *_chances(results[0]), "Mean damage"]
    two_line_heads = [head.replace(" ", "\n", 1) for head in heads]
    rows = [
        [str(result.ac), *map(percent, _chances(result).values()), _mean_text(result.odds)]
        for result in results
    ]
    return f"{results[0].ruleset.name}\n{text_table(two_line_heads, rows, figures=True)}"


def _comparison(results: Sequence[_Result]) -> str:
    """A table of each system's mean damage, and how far that is from the core rule's."""
    core_means = {result.ac: result.odds.mean_damage for result in results if result.is_core}
    rows = {ac: [str(ac)] for ac in core_means}
    for result in results:
        text = _mean_text(result.odds)
        mean = result.odds.mean_damage
        core_mean = core_means[result.ac]
        if mean and core_mean and not result.is_core:
            text += with_minus_sign(f" ({float(mean / core_mean - 1):+.0%})")
        rows[result.ac].append(text)
    heads = ["AC", *dict.fromkeys(result.ruleset.name for result in results)]
    return f"Mean damage, beside the core rule\n{text_table(heads, rows.values(), figures=True)}"
