"""A handout for each character: every weapon worked out, for every AC that it will meet."""

from collections.abc import Callable, Iterator, Sequence

from critprint.errors import refuse
from critprint.model.attack import Attack, Character
from critprint.press.panels import Section
from critprint.press.paper import Size
from critprint.press.pdf import Pdf, Style
from critprint.products.handout_weapon import FLOOR, Weapon
from critprint.products.insert_parts import footnotes
from critprint.products.page import Margins, Page, lay_out, print_sheet
from critprint.products.parts import Note
from critprint.products.proof import proof_party
from critprint.products.systems import PRINTED
from critprint.readers.tables import SystemName, Tables
from critprint.rules.core import Situation
from critprint.rules.odds import odds
from critprint.rules.systems import system_of

_ROWS = 20
_LOWEST_AC = 5
_CHANCES = Note("Bars", "The exact chance, for each attack, of an effect on you and on the foe.")


def ac_range(attack: Attack) -> range:
    """From where only a 1 misses to where only a 20 hits, leaving out ACs that no foe has."""
    low = max(_LOWEST_AC, attack.bonuses[0] + 1)
    return range(low, low + _ROWS)


def print_handouts(
    party: Sequence[Character],
    tables: Tables,
    system: SystemName,
    acs: range | None,
    size: Size,
    style: Style,
) -> Iterator[bytes]:
    """A PDF for each character in turn, and last the one that holds them all."""
    printed, stamp = PRINTED[system], tables.stamp(system)
    name = f"{printed.title}, house-ruled" if stamp.house_ruled else printed.title
    refuse(proof_party(party, style.fonts))
    everyone = Pdf(f"Party handouts: {name}", size, style)
    for character in party:
        own = Pdf(f"{character.name}: {name} handout", size, style)
        page = Page(character.name, "red", _sections(character, tables, system, acs), FLOOR, 12.5)
        corner = " · ".join(filter(None, [character.player, character.size, name]))
        margins = Margins(corner, printed.credit, str(stamp))
        for number, body in enumerate(lay_out(page, margins, size, style.fonts)):
            for pdf in (own, everyone):
                print_sheet(pdf, page, margins, body, size, "" if number else character.name)
        yield own.finish()
    yield everyone.finish()


def _sections(
    character: Character, tables: Tables, system: SystemName, acs: range | None
) -> Callable[[Size], list[Section]]:
    printed, rules = PRINTED[system], tables.rules(system)
    weapons = []
    for attack in character.attacks:
        rows = [Situation(attack, ac, size=character.size) for ac in acs or ac_range(attack)]
        chances = [odds(system_of(rules), row) for row in rows]
        weapons.append(
            Weapon(printed.briefing(rules, rows[0]), list(zip(rows, chances, strict=True)))
        )
    skipped = [Note("Left out", f"{each.text}: {each.why}.") for each in character.skipped]
    notes = [*printed.settings(rules), _CHANCES, *skipped]
    return lambda room: [*(it.section(room) for it in weapons), footnotes(notes)]
