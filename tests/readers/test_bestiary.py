"""The built-in creatures: all of them load, and each can be found."""

import re
from fractions import Fraction
from importlib.resources import files

import pytest
from parties import roster

from critprint.readers.creatures import bestiary


@pytest.fixture(scope="module")
def creatures():
    """A warning is an error in these tests."""
    return roster([listing.profile() for listing in bestiary.listings()]).creatures()


def creature(name):
    return roster([]).target(name)


def test_every_creature_has_its_figures(creatures):
    assert len(creatures) == 1781
    for creature in creatures:
        defenses = creature.defenses
        figures = (
            defenses.ac,
            defenses.touch_ac,
            defenses.flat_footed_ac,
            defenses.hp,
            defenses.type,
            creature.bab,
        )
        assert None not in figures, creature.name
        assert len(defenses.saves) == 3, creature.name


def test_only_the_attacks_of_swarms_are_skipped(creatures):
    skipped = {creature.name: skipped.why for creature in creatures for skipped in creature.skipped}
    swarms = {creature.name for creature in creatures if creature.name.endswith(" Swarm")}
    assert skipped == dict.fromkeys(swarms, "it has no attack roll")
    unarmed = [
        creature.name for creature in creatures if not creature.attacks and not creature.skipped
    ]
    assert unarmed == ["Demilich", "Poltergeist", "Toad"]


def test_every_creature_is_found_by_the_name_that_lists_it():
    assert [
        listing.name
        for listing in bestiary.listings()
        if bestiary.find(listing.name_to_type) != listing
    ] == []


def test_the_text_is_clean_and_has_no_proper_name():
    text = (files("critprint.data") / "bestiary.tsv").read_text("utf-8")
    assert re.findall(r"[<&]\w+|\) or\w+| or\t|Cthulhu|Pazuzu|Leng\b", text) == []
    assert [listing.name for listing in bestiary.listings() if "," in listing.name] == []


def test_a_dragon_has_the_figures_of_its_book():
    dragon = creature("young red dragon")
    defenses = dragon.defenses
    assert (dragon.size, dragon.level, dragon.bab, dragon.source) == ("Large", 10, 11, "Bestiary")
    assert (defenses.ac, defenses.touch_ac, defenses.flat_footed_ac) == (22, 10, 21)
    assert (defenses.hp, defenses.cmd) == (115, 30)
    assert (defenses.energy_immunities, defenses.vulnerabilities) == (("fire",), ("cold",))
    assert creature("adult red dragon").defenses.sr == 25
    assert [(attack.name, str(attack.damage)) for attack in dragon.attacks][:2] == [
        ("bite", "2d6+10"),
        ("2 claws", "1d8+7"),
    ]


def test_what_matters_to_a_critical_is_kept_wherever_the_book_has_it():
    assert creature("galvo").defenses.crit_immune  # a special ability
    assert creature("carnivorous blob").defenses.dr == "10/—"
    assert creature("castaway").defenses.fortification == 25  # its armor
    assert "mind-affecting" in creature("giant spider").defenses.immunities  # no Intelligence
    assert str(creature("vampire").attacks[0].drains[0].dice) == "2"
    assert creature("babau").special_attacks == ("sneak attack +2d6",)


@pytest.mark.parametrize(
    ("name", "critical"), [("fire giant", (19, 2)), ("frost giant", (20, 3)), ("skeleton", (20, 2))]
)
def test_a_weapon_printed_with_no_critical_has_its_usual_one_unless_it_is_broken(name, critical):
    weapon = creature(name).attacks[0]
    assert (weapon.threat, weapon.multiplier) == critical


def test_search_takes_words_a_range_and_a_type():
    def names(text="", cr=None, types=()):
        return [
            listing.name for listing in bestiary.with_cr_and_type(bestiary.search(text), cr, types)
        ]

    assert names("wolves", bestiary.cr_range("1-5"), ["animal"]) == ["Dire Wolf", "Wolf"]
    assert names("demon", bestiary.cr_range("20+")) == ["Balor"]
    assert "Giant Ant" in names("ant")
    assert "Hill Giant" not in names("ant")
    assert len(names()) == len(bestiary.listings())


def test_a_range_of_ratings():
    assert bestiary.cr_range("1/3 - 2") == (Fraction(1, 3), 2)
    assert bestiary.cr_range("4") == (4, 4)
    with pytest.raises(ValueError, match="is not a CR or a range"):
        bestiary.cr_range("1/0")
