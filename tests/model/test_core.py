import pytest
from parties import TABLES

from critprint.model.attack import Attack, Extra
from critprint.model.dice import Dice
from critprint.model.words import labelled

CORE = TABLES.core


@pytest.mark.parametrize(
    ("name", "multiplier", "dice"),
    [
        ("+1 flaming burst greataxe", 3, ["2d10 fire"]),
        ("Icy-Burst sword", 2, ["1d10 cold"]),
        ("thundering shocking burst scythe", 4, ["3d10 electricity", "3d8 sonic"]),
        ("flaming greataxe", 3, []),
    ],
)
def test_a_burst_weapon_adds_dice_to_a_critical(name, multiplier, dice):
    attack = CORE.with_critical_dice(Attack(name, (5,), multiplier=multiplier))
    assert [labelled(each.dice, each.label) for each in attack.on_critical] == dice


def test_an_attack_s_own_critical_dice_replace_the_burst():
    attack = Attack("flaming burst axe", (5,), on_critical=(Extra(Dice.parse("1d4")),))
    assert CORE.with_critical_dice(attack) == attack


@pytest.mark.parametrize(
    ("label", "precision", "spellstrike"),
    [("Sneak Attack", True, False), ("cold spellstrike", False, True), ("fire", False, False)],
)
def test_an_extra_s_label_tells_its_kind(label, precision, spellstrike):
    extra = Extra(Dice.parse("1d6"), label)
    assert (extra.precision, extra.spellstrike) == (precision, spellstrike)
