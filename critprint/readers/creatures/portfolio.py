"""Hero Lab's XML: alone, or in a portfolio, which is a zip with a file for each character."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.creatures.portfolio_weapons import attribute, weapon_attacks
from critprint.readers.creatures.profile import Profile
from critprint.readers.files import check_limit, checked_zip, read_bytes

_MEMBER = re.compile(r"statblocks_xml[/\\].+\.xml", re.IGNORECASE)
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<")
_SAVE_AGAIN = "Open the portfolio in Hero Lab and save it again."
_LIMITS = (
    ((b"<",), limits.HERO_LAB_TAGS, "XML tags"),
    ((b"<character", b"<weapon"), limits.HERO_LAB_ENTRIES, "creatures and weapons"),
)

# Each field's elements and attribute. The paths are short, so a minion's are not its master's.
_FIELDS = {
    "size": ("size", "name"),
    "ac": ("armorclass", "ac"),
    "touch": ("armorclass", "touch"),
    "hp": ("health", "hitpoints"),
    "cr": ("challengerating", "text"),
    "fort": ("saves/save[@abbr='Fort']", "save"),
    "ref": ("saves/save[@abbr='Ref']", "save"),
    "will": ("saves/save[@abbr='Will']", "save"),
    "intelligence": ("attributes/attribute[@name='Intelligence']/attrvalue", "text"),
    "creature type": ("types/type[@active='yes']", "name"),
    "subtype": ("subtypes/subtype", "name"),
    "immune": ("immunities/special", "name"),
    "defensive abilities": ("defensive/special", "name"),
    "feats": ("feats/feat", "name"),
}


def portfolio_profiles(path: Path) -> list[Profile]:
    """Every character in the order of the portfolio, each followed by its minions."""
    profiles: list[Profile] = []
    documents = [*_documents(path)]
    for marks, limit, noun in _LIMITS:
        count = sum(xml.count(mark) for xml, _ in documents for mark in marks)
        check_limit(count, limit, noun, path.name)
    for xml, where in documents:
        root = _parse(xml, where)
        if root.find("portfolio/hero") is not None:
            what = "is a portfolio in Hero Lab's old format"
            raise CritprintError(Problem(where, what, _SAVE_AGAIN))
        profiles += map(_profile, root.iter("character"))
    if not profiles:
        hint = f"{_SAVE_AGAIN} From any other program, paste the stat block into a .txt file."
        raise CritprintError(Problem(path.name, "has no Hero Lab characters in it", hint))
    return profiles


def _documents(path: Path) -> Iterator[tuple[bytes, str]]:
    if _XML_START.match(data := read_bytes(path)) or path.suffix.lower() == ".xml":
        yield data, path.name
        return
    with checked_zip(data, path) as archive:
        for member in sorted(filter(_MEMBER.fullmatch, archive.namelist()), key=_natural_order):
            yield archive.read(member), f"{path.name}, {member}"


def _natural_order(member: str) -> str:
    """2_Ada sorts before 10_Bram."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), member)


def _parse(xml: bytes, where: str) -> Element:
    try:
        return fromstring(xml)
    except (ParseError, ValueError, LookupError) as error:  # also entities and unknown encodings
        raise CritprintError(Problem(where, f"not valid XML: {error}", _SAVE_AGAIN)) from None


def _profile(character: Element) -> Profile:
    fields = {
        label: ", ".join(attribute(each, name) for each in character.iterfind(path))
        for label, (path, name) in _FIELDS.items()
    }
    return Profile(
        attribute(character, "name") or "Unnamed",
        attribute(character, "playername"),
        fields,
        weapon_attacks(character),
    )
