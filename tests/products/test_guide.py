"""The guide's figures are those of `odds`, and of the files that `kit` writes."""

import re
from fractions import Fraction

import pdfs
import pytest

from critprint.model.words import percent
from critprint.systems import SYSTEMS


def chances(cli, system, attack, ac, save):
    [odds] = cli.json("odds", system, attack, "--ac", ac, "--save-bonus", save)["results"]
    return [Fraction(odds[f"effect_on_{it}"]) for it in ("target", "attacker")]


def printed_odds(path):
    return re.findall(r"(?:critical|fumble) (\S+%)", pdfs.text(path))


@pytest.mark.parametrize("options", [(), ("--paper", "a4", "--orientation", "portrait")])
def test_the_guide_is_one_page_that_counts_the_kits_sheets(kit, options):
    [text] = pdfs.pages(kit(*options) / "guide.pdf")
    counted = {name: int(n) for name, n in re.findall(r"(\w+- ?\w+\.pdf) \(?(\d+) sheet", text)}
    assert {name.replace(" ", ""): n for name, n in counted.items()} == {
        path.name: len(pdfs.pages(path)) // (2 if path.name.startswith("deck") else 1)
        for path in kit(*options).glob("*-*.pdf")
    }
    assert "Icons made by Lorc" in text


def test_the_command_writes_the_kits_guide(cli, kit):
    cli.ok("guide", "-o", "g.pdf")
    assert pdfs.text("g.pdf") == pdfs.text(kit() / "guide.pdf")


def test_the_odds_are_exact_for_the_sample(cli, kit):
    expected = []
    for system in SYSTEMS:
        hero = chances(cli, system, "longsword +9 (1d8+5/19-20)", 19, 4)
        foe = chances(cli, system, "club +9 (1d6)", 19, 4)
        expected += map(percent, (hero[0], foe[1], foe[0], hero[1]))
    assert printed_odds(kit() / "guide.pdf") == expected


def test_a_partys_odds_are_the_mean_of_its_heroes(cli, write):
    attacks = ["scythe +14 (2d4/x4)", "rapier +10 (1d6/18-20)"]
    party = write("p.csv", f"name,attack,ac\nAda,{attacks[0]},30\nBo,{attacks[1]},\n")
    cli.ok("guide", "horowitz", "--party", party)
    heroes = [chances(cli, "horowitz", it, 22, 6) for it in attacks]
    foes = [chances(cli, "horowitz", "club +12 (1d6)", ac, 6) for ac in (30, 22)]
    pairs = ((heroes, 0), (foes, 1), (foes, 0), (heroes, 1))
    expected = [percent((first[n] + second[n]) / 2) for (first, second), n in pairs]
    assert printed_odds("output/guide.pdf") == expected
    assert "Ada and Bo" in pdfs.text("output/guide.pdf")


def test_the_guide_to_one_system_speaks_of_no_other(kit):
    [text] = pdfs.pages(kit("critgen") / "guide.pdf")
    assert "Playing CritGen" in text
    assert not re.search("horowitz|severity", text, re.IGNORECASE)
