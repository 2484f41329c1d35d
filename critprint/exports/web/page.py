"""The whole page: its template, with its style, data and scripts inside it."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from critprint.exports.web.data import page_data
from critprint.exports.web.look import WebLook
from critprint.model.attack import DAMAGE_TYPES, KINDS, SIZES, CriticalEffect, critical_effects_of
from critprint.model.conditions import Condition, Conditions
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.table import Entry
from critprint.model.words import critical_effect_text
from critprint.press.fonts import Typeface
from critprint.press.icons import ICON_CREDIT, known_icon
from critprint.press.pen import Style
from critprint.products.license import license_parts
from critprint.products.phone import Pile, Tab
from critprint.products.phone_rules import Banner
from critprint.products.widgets import condition_icon, emphasized, icon, role_of

_SCRIPTS = (
    "dice.js",
    "stances.js",
    "attack.js",
    "rules.js",
    "setup.js",
    "stage.js",
    "state.js",
    "page.js",
)
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def web_page(
    tabs: Sequence[Tab],
    heroes: Sequence[Creature],
    core: CoreRules,
    style: Style,
    license_text: str,
) -> bytes:
    """The phone page, as one HTML file that needs nothing from a network."""
    look = WebLook(style)
    script = "\n".join([*map(_packaged_text, _SCRIPTS), *(tab.rules.script for tab in tabs)])
    page = _TEMPLATES.get_template("page.html").render(
        title=style.theme.title or "Criticals and fumbles",
        tabs=tabs,
        heroes=heroes,
        data=page_data(tabs, heroes, core),
        script=script,
        stylesheet=lambda text: look.css(f"{text}{script}") + _packaged_text("page.css"),
        choices={"types": DAMAGE_TYPES, "kinds": KINDS, "sizes": SIZES},
        icon_credit=ICON_CREDIT,
        license_parts=license_parts(license_text),
        look=look,
        banners=_banners,
        cards=_cards,
        condition_icon=condition_icon,
        critical_effects=_critical_effects(heroes, core),
        digest=_digest,
        icon=icon,
        icon_of=_icon_of,
        links_for=_Links,
        role_of=role_of,
    )
    return page.lstrip().encode()


def _banners(tab: Tab) -> dict[str, Banner]:
    """The banner above each result that a tab's system can give, such as a fumble, by its key."""
    names = tab.ruleset.categories if tab.ruleset else {}
    banners = {key: tab.rules.banners.get(key, Banner("neutral", key)) for key in names}
    return {
        key: banner._replace(title=banner.title.format(names[key]))
        for key, banner in banners.items()
    }


class _NumberedEntry(NamedTuple):
    number: int  # its index in the table, from which its id on the page is made
    entry: Entry


def _cards(pile: Pile) -> list[list[_NumberedEntry]]:
    """A deck or chart as the page lists it: a list of panels for each card, or of one row each."""
    entries = [
        _NumberedEntry(number, entry)
        for number, entry in enumerate(pile.table.entries)
        if entry.copies
    ]
    if pile.table.is_deck:
        by_ref = groupby(entries, key=lambda numbered: numbered.entry.ref)
        return [list(panels) for _ref, panels in by_ref]
    if not pile.is_own:
        entries.reverse()  # A built-in chart is listed from its highest total down.
    return [[row] for row in entries]


def _critical_effects(heroes: Sequence[Creature], core: CoreRules) -> list[str]:
    """The words of all that the heroes' feats, weapons and stances can add to a critical hit."""
    effects: list[CriticalEffect] = []
    for hero in heroes:
        for attack_index, attack in enumerate(hero.attacks):
            effects += attack.critical_effects
            effects += critical_effects_of(core.stances.offered(hero, attack_index))
    return sorted({critical_effect_text(effect) for effect in effects})


def _icon_of(entry: Entry) -> str:
    """An entry's own icon, or else that of its type, or else "" for none."""
    if own_icon := known_icon(entry.icon, entry.source):
        return own_icon
    return icon(entry.type) if entry.type else ""


class _Run(NamedTuple):
    """A piece of an entry's text."""

    text: str
    face: Typeface
    condition_ref: str  # empty unless the piece names a condition


class _Links:
    """Links the conditions in one tab's entries, and remembers which were named."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._by_word = {
            word.casefold(): (ref, condition)
            for ref, condition in conditions.by_ref()
            for word in condition.spellings
        }
        self.named: dict[str, Condition] = {}

    def parts(self, entry: Entry) -> Iterator[_Run]:
        """An entry's text in runs, each with its typeface and the ref of any condition it names."""
        for run, face in emphasized(entry, self._conditions):
            for text, ref in self.marked(run):
                yield _Run(text, face, ref)

    def marked(self, words: str) -> Iterator[tuple[str, str]]:
        """The words in runs, each with the ref of the condition that it names, or else "".

        Each such condition is added to `named`, so that the page can explain it.
        """
        for text, _ in self._conditions.marked(words.replace("\N{NO-BREAK SPACE}", " ")):
            ref, condition = self._by_word.get(text.casefold(), ("", None))
            if condition:
                self.named[ref] = condition
            yield text, ref


def _packaged_text(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _digest(text: str) -> str:
    """The hash by which the page's security policy allows its own style and script."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
