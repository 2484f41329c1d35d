"""The job that gives the exact odds of one attack, and plots them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Unpack

from msgspec.structs import replace

from critprint.answers.odds import Odds, odds_answer
from critprint.api.inputs import (
    system_names,
)
from critprint.api.job import Job, mention, public
from critprint.api.options import Options, SystemOptions
from critprint.api.output import pdf_path, write_alone
from critprint.api.situation import situation_of
from critprint.rules import odds as exact
from critprint.rules.situation import Situation
from critprint.rules.system import AnyRuleset

_PLOT_REACH = 10  # the ACs that a plot shows on either side of a single one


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
