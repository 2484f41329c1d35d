import io
import zipfile

import pytest

from critprint.errors import CritprintError
from critprint.model.attack import Attack, Extra, Skipped
from critprint.model.dice import Dice
from critprint.readers.creatures.portfolio import read_portfolio

HATCHET = """<weapon name="hatchet" typetext="S" attack="+6/+1" crit="×3" damage="1d6+2">
    <rangedattack attack="+8"/></weapon>"""


def document(inside="", name="Tamsin"):
    character = f'<character name="{name}" playername="Jo">{inside}</character>'
    return f"<document><public>{character}</public></document>"


def read(members):
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
        return read_portfolio(archive, "group.por")


def only(inside):
    [character] = read({"statblocks_xml/1_Tamsin.xml": document(inside)})
    return character


def rolls(character):
    return [(attack.name, attack.bonuses, attack.kind) for attack in character.attacks]


def test_a_character_and_a_weapon():
    character = only(
        """<size name="Small"/><melee><weapon name="+1 flaming sword, short" typetext="P/S"
        attack="+7/+2" crit="19-20/×2" damage="1d4+1 plus 1d6 fire"/></melee>"""
    )
    assert (character.name, character.player, character.size) == ("Tamsin", "Jo", "Small")
    assert character.attacks == (
        Attack(
            "+1 flaming sword, short",
            (7, 2),
            Dice.parse("1d4+1"),
            threat=19,
            extra=(Extra(Dice.parse("1d6"), "fire"),),
            types=("piercing", "slashing"),
        ),
    )


@pytest.mark.parametrize("ranged", ["", f"<ranged>{HATCHET}</ranged>"])
def test_a_weapon_that_can_be_thrown_gives_two_attacks(ranged):
    assert rolls(only(f"<melee>{HATCHET}</melee>{ranged}")) == [
        ("hatchet", (6, 1), "melee"),
        ("thrown hatchet", (8,), "ranged"),
    ]


def test_a_ranged_weapon_uses_its_ranged_bonus():
    assert rolls(only(f"<ranged>{HATCHET}</ranged>")) == [("hatchet", (8,), "ranged")]


def test_a_weapon_carried_twice_is_listed_once():
    assert len(only(f"<melee>{HATCHET}{HATCHET}</melee>").attacks) == 2


def test_an_unreadable_weapon_is_skipped():
    character = only(
        f'<melee><weapon name="rod" attack="+2" crit="×2" damage="1d"/>{HATCHET}</melee>'
    )
    assert character.skipped == (Skipped("rod +2 (1d/×2)", "'1d' is not dice such as 1d8+3"),)
    assert len(character.attacks) == 2


def test_a_minion_is_a_character_with_its_own_size_and_attacks():
    minion = f'<character name="Ape"><size name="Large"/><melee>{HATCHET}</melee></character>'
    master, ape = read({"statblocks_xml/1.xml": document(f"<minions>{minion}</minions>")})
    assert (master.size, master.attacks) == ("Medium", ())
    assert (ape.name, ape.size, len(ape.attacks)) == ("Ape", "Large", 2)


def test_members_are_read_in_natural_order_and_others_are_ignored():
    party = read(
        {
            "statblocks_xml/10_Ada.xml": document(name="Ada"),
            "statblocks_xml/2_Bram.xml": document(name="Bram"),
            "statblocks_text/2_Bram.txt": "Bram",
            "index.xml": document(name="Index"),
        }
    )
    assert [character.name for character in party] == ["Bram", "Ada"]


@pytest.mark.parametrize(
    "xml",
    [
        "",
        "<document><public>",
        '<?xml version="1.0" encoding="runic"?><document/>',
        '<!DOCTYPE document [<!ENTITY a "b">]><document>&a;</document>',
    ],
)
def test_bad_xml_names_its_member(xml):
    with pytest.raises(CritprintError, match=r"group\.por, statblocks_xml/1\.xml: not valid XML"):
        read({"statblocks_xml/1.xml": xml})


@pytest.mark.parametrize("members", [{"notes.txt": "hi"}, {"statblocks_xml/1.xml": "<document/>"}])
def test_a_portfolio_with_no_characters(members):
    with pytest.raises(CritprintError, match="no Hero Lab characters"):
        read(members)
