"""What protects a foe or a hero, as the encounter sheet shows it."""

from collections.abc import Iterator, Sequence

from critprint.model.attack import Attack
from critprint.model.core import CoreRules
from critprint.model.creature import Creature, Defenses
from critprint.model.words import SAVE_LABELS, listed, minus, signed
from critprint.press.fonts import Typeface
from critprint.press.layout import Ems, Flow, Row, Stack
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Tone
from critprint.products.fight.briefing import Briefing
from critprint.products.widgets import core_notes
from critprint.products.widgets.bands import run_on
from critprint.products.widgets.icons import icon
from critprint.products.widgets.ours import OURS
from critprint.products.widgets.parts import Note, formula
from critprint.products.widgets.shapes import at_top, medallion, pill, shield

SHIELD = Ems(2.3)  # wide

_GHOST_TOUCH = Attack("ghost touch", (0,))
_BLANK = "____"
# A condition keeps its name, which is the word that the GM will meet in an effect.
_IN_PLAIN_WORDS = core_notes.IMMUNITY_WORDS | {"physical ability damage": "Str/Dex/Con damage"}


def foe_profile(foe: Creature) -> Flow:
    """Its name and saves, then its AC and touch AC on shields."""
    it = foe.defenses
    facts = [f"{foe.size} {it.type or ''}".strip(), f"CR\N{NO-BREAK SPACE}{it.cr}" if it.cr else ""]
    words = Stack([_name(foe), _muted(" · ".join(filter(None, facts))), *_saves(it)])
    shields = Row([_shield(it.ac, Tone("encounter")), _shield(it.touch_ac, Tone("neutral", 0.7))])
    hp = Text(f"hp {_figure(it.hp) or _BLANK}", 0.9, "bold", align="centre", leading=1.12)
    parts = [medallion(icon(it.type or "", "melee"), size=2.5), words, Stack([shields, hp], 0.06)]
    top = Row([*map(at_top, parts)], [Ems(2.5), 1, Ems(2 * SHIELD + 0.4)], gap=0.4)
    return Stack([top, *map(pill, warnings(it))], 0.12)


def hero_profile(hero: Creature) -> Flow:
    it = hero.defenses
    now = f"touch {_figure(it.touch_ac) or _BLANK} · {formula(f'AC now {_BLANK}')}"
    size = "" if hero.size == "Medium" else f" ({hero.size})"
    words = [_name(hero, size), _muted(now), *_saves(it)]
    parts = [_shield(it.ac, Tone("critical")), Stack(words)]
    top = Row([*map(at_top, parts)], [SHIELD, 1], gap=0.35)
    ignored = [run_on(notes)] if (notes := [*immunities(it)]) else []
    return at_top(Stack([top, *map(pill, warnings(it)), *ignored], 0.12))


def warnings(defenses: Defenses) -> Iterator[str]:
    """What stops a critical or a sneak attack, and whether ghost touch gets past it."""
    stopped = [
        ("criticals", defenses.crit_immune, defenses.stops_criticals(_GHOST_TOUCH)),
        ("sneak attack", defenses.precision_immune, defenses.stops_precision(_GHOST_TOUCH)),
    ]
    for always, ending in ((True, ""), (False, f", {formula('except by ghost touch')}")):
        if names := [name for name, immune, holds in stopped if immune and holds == always]:
            yield f"No {' or '.join(names)}{ending}"
    if defenses.fortification:
        yield f"Fortification {defenses.fortification}%"


def immunities(defenses: Defenses) -> Iterator[Note]:
    if defenses.incorporeal:
        yield Note("Incorporeal", "only magic hurts it, for half.")
    if names := defenses.immunities:
        yield Note("Immune", f"{', '.join(_IN_PLAIN_WORDS.get(it, it) for it in names)}.")


def defense_notes(
    everyone: Sequence[Creature], briefing: Briefing, core: CoreRules
) -> Iterator[Note]:
    """The rules for those defences that someone in this fight has."""
    defenses = [it.defenses for it in everyone]
    fortified = {it.fortification for it in defenses} - {0}
    if any(attack.touch for it in everyone for attack in it.attacks):
        yield Note("A touch attack", "Use the touch AC wherever these rules say AC.")
    if fortified:
        most = "its percentage" if len(fortified) > 1 else max(fortified)
        rule = (
            f"Roll one d100 for any critical or sneak attack. On {most} or less, both are stopped."
        )
        yield Note("Fortification", rule + OURS)
    bursts = any(attack.on_critical for it in everyone for attack in it.attacks)
    if bursts or fortified or any(it.crit_immune for it in defenses):
        yield Note("No critical", briefing.no_critical("burst dice" if bursts else ""))
    if named := {name for it in defenses for name in it.immunities}:
        said = ["Skip just that part of an effect."]
        for name in sorted(named & {"fear", "mind-affecting"} & core.covers.keys()):
            said.append(f"{name.capitalize()} means only {listed(core.covers[name] or [name])}.")
        if "fortitude" in named:
            said.append("Immunity to Fortitude effects passes that save with no roll.")
        yield Note("Immune", f"{' '.join(said)}{OURS}")


def _name(creature: Creature, after: str = "") -> Text:
    runs: Runs = [(creature.name, "heading"), (after, "text")]
    return Text(runs, 1.1, leading=1.1, shrink=True, where=creature.name)


def _muted(text: str) -> Text:
    return Text(text, 0.9, ink="muted", leading=1.12)


def _saves(defenses: Defenses) -> list[Text]:
    runs: list[tuple[str, Typeface]] = []
    for save, bonus in defenses.saves.items():
        runs += [(f"{SAVE_LABELS[save]}\N{NO-BREAK SPACE}", "text"), (f"{signed(bonus)} ", "bold")]
    return [Text([*runs[:-1], (runs[-1][0].strip(), "bold")], 0.9, leading=1.12)] if runs else []


def _shield(ac: int | None, tone: Tone) -> Flow:
    """One that is not known is left pale and empty, for a pencil."""
    return shield(_figure(ac), tone._replace(depth=0) if ac is None else tone, size=2.35)


def _figure(number: int | None) -> str:
    return "" if number is None else minus(number)
