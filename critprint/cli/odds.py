"""`odds`: what a system does to one attack, exactly."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from critprint.cli import options, values
from critprint.cli.command import Command
from critprint.cli.console import say, say_json, say_table
from critprint.cli.output import pdf_path, staged
from critprint.cli.situation import Described, described, refuse_critgen_options
from critprint.model.words import attack_text, minus, percent
from critprint.press.paper import Size
from critprint.rules.core import Situation
from critprint.rules.odds import Odds, assumptions
from critprint.rules.odds import odds as exact_odds
from critprint.rules.systems import CORE, System, system_of
from critprint.tables.house import SYSTEMS, Tables

if TYPE_CHECKING:
    from critprint.press.pen import Style


@click.command(
    cls=Command,
    epilog=options.example('odds all "scythe +11 (2d4+7/x4)" --ac 12-30 -o scythe.pdf'),
)
@click.argument("system", type=values.one_of([*SYSTEMS, "all"]), metavar="SYSTEM")
@click.option("--ac", "acs", type=values.AC_RANGE, required=True, help="One AC, or a range.")
@options.output("Also plot the odds in this PDF.")
@described
@options.paper
@options.style
@options.tables
@options.as_json
def odds(
    system: str,
    acs: range,
    output: Path | None,
    described: Described,
    paper: Size,
    style: "Style",
    tables: Tables,
    as_json: bool,
) -> None:
    """Work out the exact odds of one attack.

    SYSTEM is horowitz, severity or critgen, or all to set the three beside the core rule.
    ATTACK is written as in a stat block.
    """
    refuse_critgen_options(system)
    stamps = {name: tables.stamp(name) for name in SYSTEMS if system in (name, "all")}
    chosen = [system_of(tables.rules(name)) for name in stamps]
    situation = described.situation(acs[0], tables)
    codes = " · ".join(f"{name}: {stamp}" for name, stamp in stamps.items())
    if output:
        _plot(pdf_path(output, "odds"), [CORE, *chosen], situation, acs, codes, paper, style)
    systems = [CORE, *chosen] if system == "all" else chosen
    results = [(it, ac, exact_odds(it, replace(situation, ac=ac))) for ac in acs for it in systems]
    if as_json:
        found = [_result_json(*result) for result in results]
        used = {name: stamp.code for name, stamp in stamps.items()}
        say_json({"results": found, "tables": used, "assumes": assumptions(situation)})
        return
    say(f"{attack_text(situation.attack)}\n{codes}")
    for each in systems:
        say()
        _say_outcomes(each, [(ac, it) for owner, ac, it in results if owner is each])
    if system == "all":
        say()
        _say_comparison(results)
    say(f"\n{assumptions(situation)}")


def _plot(
    path: Path,
    systems: Sequence[System],
    situation: Situation,
    acs: range,
    codes: str,
    paper: Size,
    style: "Style",
) -> None:
    from critprint.products.odds_page import print_odds

    if len(acs) == 1:  # a plot needs a range
        acs = range(acs[0] - 10, acs[0] + 11)
    with staged(path.parent) as stage:
        stage.write(path.name, print_odds(systems, situation, acs, codes, paper, style))
    say(f"{path}: plots for AC {acs[0]} to {acs[-1]}", err=True)


def _result_json(system: System, ac: int, odds: Odds) -> dict[str, object]:
    return {
        "system": system.name,
        "ac": ac,
        "categories": {key: str(chance) for key, chance in odds.categories.items()},
        "effect_on_target": str(odds.effect_on_target),
        "effect_on_attacker": str(odds.effect_on_attacker),
        "mean_damage": None if odds.mean_damage is None else str(odds.mean_damage),
    }


def _chances(system: System, odds: Odds) -> dict[str, Fraction]:
    named = {system.categories[key]: chance for key, chance in odds.categories.items()}
    effects = {"Effect on foe": odds.effect_on_target, "Effect on you": odds.effect_on_attacker}
    return named if system is CORE else named | effects


def _mean_text(odds: Odds) -> str:
    return "—" if odds.mean_damage is None else f"{float(odds.mean_damage):.2f}"


def _say_outcomes(system: System, by_ac: Sequence[tuple[int, Odds]]) -> None:
    """For one AC, a row for each outcome with its fraction; for several, a row for each AC."""
    ac, first = by_ac[0]
    if len(by_ac) == 1:
        rows = [(name, percent(it), str(it)) for name, it in _chances(system, first).items()]
        rows.append(("Mean damage", _mean_text(first), str(first.mean_damage or "")))
        say_table([f"{system.name}, AC {ac}", "", "exactly"], rows, figures=True)
        return
    heads = ["AC", *_chances(system, first), "Mean damage"]
    lines = [
        (str(ac), *map(percent, _chances(system, it).values()), _mean_text(it)) for ac, it in by_ac
    ]
    say_table([head.replace(" ", "\n", 1) for head in heads], lines, system.name, figures=True)


def _say_comparison(results: Sequence[tuple[System, int, Odds]]) -> None:
    core = {ac: odds.mean_damage for system, ac, odds in results if system is CORE}
    cells: dict[int, list[str]] = {ac: [str(ac)] for ac in core}
    for system, ac, odds in results:
        mean, base = odds.mean_damage, core[ac]
        change = f" ({float(mean / base - 1):+.0%})" if mean and base and system is not CORE else ""
        cells[ac].append(_mean_text(odds) + minus(change))
    if any(core.values()):
        heads = ["AC", *dict.fromkeys(system.name for system, _, _ in results)]
        say_table(heads, cells.values(), "Mean damage, beside the core rule", figures=True)
