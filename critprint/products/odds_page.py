"""A page of plots: what each system does to one attack, across a range of ACs."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from critprint.model.words import attack_text
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.pen import Style
from critprint.press.plot import Key, plot
from critprint.press.text import Text
from critprint.products.fight.parts import FLOOR
from critprint.products.page import Margins, Page, print_page
from critprint.products.system_pages import pages_of
from critprint.products.widgets import STRIPE, Note, bands, columns_across, footnotes
from critprint.rules.odds import CORE_SYSTEM, ExactOdds, assumptions, core_rule
from critprint.rules.situation import Situation
from critprint.rules.system import AnyRuleset

Results = dict[Key, Sequence[ExactOdds]]  # for each system, the core rule among them, at each AC

_CORE_KEY = Key("neutral", 12, (1.5, 2))


def print_odds(
    rulesets: Sequence[AnyRuleset],
    odds: Callable[[str, int], ExactOdds],
    situation: Situation,
    acs: range,
    size: Size,
    style: Style,
) -> bytes:
    """A PDF that plots one attack's damage and chances of effects, by AC, under each system.

    `odds` gives the odds for a system's name and an AC. The core rule is plotted beside the
    systems.
    """
    attack = situation.attack
    assumed = assumptions(situation)
    by_key = {_CORE_KEY: core_rule(rulesets[0].core)}
    by_key |= {pages_of(ruleset).plot_key: ruleset for ruleset in rulesets}
    results: Results = {}
    for key, ruleset in by_key.items():
        results[key] = [odds(ruleset.name, ac) for ac in acs]
    legend = [_legend(key, ruleset) for key, ruleset in by_key.items()]

    def sections(room: Size) -> list[Section]:
        return [
            Section([Text(attack_text(attack), size=1.25, face="bold")], grow=0),
            bands(legend, columns_across(room, 110, most=4), grow=0, gap=0.4),
            bands(list(_plots(acs, results)), columns_across(room, 230, most=2)),
            footnotes([Note("Exact odds for one attack", assumed)], room),
        ]

    page = Page("The Odds", "critical", sections, FLOOR, largest=11)
    codes = " · ".join(f"{ruleset.name} {ruleset.stamp.printed_code}" for ruleset in rulesets)
    margins = Margins(f"AC {acs[0]} to {acs[-1]}", "critprint", codes)
    return print_page(f"Odds: {attack_text(attack)}", page, margins, size, style).finish()


def _legend(key: Key, ruleset: AnyRuleset) -> Flow:
    """A system's entry in the legend: a sample of its line, beside its name."""
    text = Text("core rule" if ruleset.system is CORE_SYSTEM else ruleset.name, face="bold")
    return Box(Row([key.sample(), text], [Ems(3), 1], gap=0.6), STRIPE)


def _plots(acs: range, results: Results) -> Iterator[Flow]:
    """Plots of the chances of effects, after plots of damage if the attack deals any."""

    def titled_plot(
        title: str,
        value: Callable[[ExactOdds, ExactOdds], Fraction],
        unit: str,
        with_core: bool = False,
    ) -> Flow:
        """One plot. `value` takes a system's odds at an AC, and the core rule's at the same."""
        series = {}
        for key, odds_by_ac in results.items():
            if with_core or key != _CORE_KEY:
                beside_core = zip(odds_by_ac, results[_CORE_KEY], strict=True)
                series[key] = [float(value(odds, core)) for odds, core in beside_core]
        heading = Text(title, size=1.1, face="bold", ink="accent")
        return Stack([heading, plot(acs, "Target’s AC", series, unit)], gap=0.3, grow=[0, 1])

    def mean(odds: ExactOdds) -> Fraction:
        return odds.mean_damage or Fraction(0)

    def gain(odds: ExactOdds, core: ExactOdds) -> Fraction:
        return 100 * (mean(odds) / mean(core) - 1)

    def on_foe(odds: ExactOdds, core: ExactOdds) -> Fraction:
        return 100 * odds.effect_on_target

    def on_you(odds: ExactOdds, core: ExactOdds) -> Fraction:
        return 100 * odds.effect_on_attacker

    if all(mean(odds) for odds in results[_CORE_KEY]):
        yield titled_plot("Mean damage", lambda odds, core: mean(odds), "", with_core=True)
        yield titled_plot("Mean damage, against the core rule", gain, "%", with_core=True)
    yield titled_plot("Chance of an effect on the foe", on_foe, "%")
    yield titled_plot("Chance of an effect on you", on_you, "%")
