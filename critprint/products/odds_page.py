"""A page of plots: what each system does to one attack, across a range of ACs."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from critprint.model.words import attack_text
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.press.plot import Key, plot
from critprint.press.text import Text
from critprint.products.handouts.weapon import FLOOR
from critprint.products.page import Margins, Page, fit_or_suggest_paper, lay_out, print_sheet
from critprint.products.widgets.bands import across, bands, footnotes
from critprint.products.widgets.parts import STRIPE, Note
from critprint.rules.core import Situation
from critprint.rules.odds import Odds, assumptions, odds
from critprint.rules.systems import System

Results = dict[str, Sequence[Odds]]  # for each system, the core rule among them, at each AC

_KEYS = {
    "core": Key("stone", 12, (1.5, 2)),
    "horowitz": Key("red", 4),
    "severity": Key("slate", 3, (6, 2)),
    "critgen": Key("amber", 6, (3, 1.5)),
}


def print_odds(
    systems: Sequence[System],
    situation: Situation,
    acs: range,
    codes: str,
    size: Size,
    style: Style,
) -> bytes:
    attack, assumed = situation.attack, assumptions(situation)
    results: Results = {
        it.name: [odds(it, replace(situation, ac=ac)) for ac in acs] for it in systems
    }

    def sections(room: Size) -> list[Section]:
        return [
            Section([Text(attack_text(attack), 1.25, "bold")], grow=0),
            bands([_legend(name) for name in results], across(room, 110, 4), grow=0, gap=0.4),
            bands(list(_plots(acs, results)), across(room, 230, 2)),
            footnotes([Note("Exact odds for one attack", assumed)], room),
        ]

    page = Page("The Odds", "red", sections, FLOOR, 11)
    margins = Margins(f"AC {acs[0]} to {acs[-1]}", "critprint", codes)
    pdf = Pdf(f"Odds: {attack_text(attack)}", size, style)
    for body in fit_or_suggest_paper(size, partial(lay_out, page, margins, fonts=style.fonts)):
        print_sheet(pdf, page, margins, body, size, page.title)
    return pdf.finish()


def _legend(name: str) -> Flow:
    text = Text("core rule" if name == "core" else name, face="bold")
    return Box(Row([_KEYS[name].sample(), text], [Ems(3), 1], gap=0.6), STRIPE)


def _plots(acs: range, results: Results) -> Iterator[Flow]:
    def titled(title: str, value: Callable[[Odds, Odds], Fraction], unit: str, core: bool) -> Flow:
        series = {
            _KEYS[name]: [float(value(*pair)) for pair in zip(each, results["core"], strict=True)]
            for name, each in results.items()
            if core or name != "core"
        }
        heading = Text(title, 1.1, "bold", "accent")
        return Stack([heading, plot(acs, "Target’s AC", series, unit)], 0.3, grow=[0, 1])

    def mean(odds: Odds) -> Fraction:
        return odds.mean_damage or Fraction(0)

    if all(map(mean, results["core"])):
        yield titled("Mean damage", lambda it, _: mean(it), "", True)
        yield titled(
            "Mean damage, against the core rule",
            lambda it, core: 100 * (mean(it) / mean(core) - 1),
            "%",
            True,
        )
    yield titled(
        "Chance of an effect on the foe", lambda it, _: 100 * it.effect_on_target, "%", False
    )
    yield titled(
        "Chance of an effect on you", lambda it, _: 100 * it.effect_on_attacker, "%", False
    )
