import pytest
from parties import read_party_text

from critprint.errors import CritprintError, CritprintWarning


def attacks(text, name="note.md"):
    party = read_party_text(text, name)
    return {each.name: [attack.name for attack in each.attacks] for each in party}


def fenced(yaml):
    return f"# Notes\n```statblock\n{yaml}\n```\n"


@pytest.mark.parametrize("name", ["note.md", "note.txt"])
def test_links_are_read_as_their_words(name):
    text = "> # [[Wren]]\n> **Melee** _+1 [keen](a/b_(c)) sai_ +7 (1d4) or [[Axe (x)|axe]] +6 (1d6)"
    assert attacks(text, name) == {"Wren": ["+1 keen sai", "axe"]}


def test_front_matter_fences_and_text_in_one_note():
    front = '---\nstatblock: true\nname: Imp\nmelee: "[[sting]] +2 (1d4)"\n---\n'
    fence = fenced("name: Blob\nmelee:\n  - name: slam\n    desc: +4 (1d6)")
    text = "\n| Orc | CR 1 |\n|---|---|\n| **Melee** | axe +5 (1d12) |"
    assert attacks(front + fence + text) == {"Imp": ["sting"], "Blob": ["slam"], "Orc": ["axe"]}


def test_a_statblock_that_only_names_a_monster_is_pointed_out():
    with pytest.warns(CritprintWarning, match="line 2: ignored the statblock 'Goblin'"):
        assert attacks(fenced("monster: Goblin") + "Orc\nMelee axe +5") == {"Orc": ["axe"]}


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("name: Imp\nmelee: sting: +2", "line 4: the statblock is not valid YAML"),
        ("name: &a Imp\nmelee: [*a, *a]", "alias"),
        ("name: " + "[" * 100 + "]" * 100, "30 levels of nesting"),
        ("name: " + "[" * 2000, "not valid YAML|nesting"),
        ("name: " + "a" * 50_000, "past the limit of 50,000 characters"),
    ],
    ids=["colon", "alias", "deep", "deeper", "long"],
)
def test_yaml_that_is_refused(yaml, message):
    with pytest.raises(CritprintError, match=message):
        attacks(fenced(yaml))


def test_a_saved_page_s_menus_are_no_creatures():
    menu = "<ul><li>CR 1</li><li>CR 2</li><li>Feats</li><li>Melee Weapons</li><li>Combat</li></ul>"
    block = "<p>Newt<span>CR 1/8</span></p><p>N Tiny animal<br><b>Melee </b>bite +1 (1d2)</p>"
    assert attacks(menu + block + menu, "newt.html") == {"Newt": ["bite"]}


def test_attacks_listed_as_actions():
    actions = "- name: Melee\n  desc: slam +4 (1d4)\n- name: Gaze\n  desc: DC 12"
    [wight] = read_party_text(fenced(f"name: Wight\nac: 15\nactions:\n{actions}"), "note.md")
    assert [it.name for it in wight.attacks] == ["slam"]
    assert [it.text for it in wight.skipped] == ["Gaze DC 12"]


@pytest.mark.parametrize(
    "block",
    [
        "## Wolf\nMedium animal, CR 1\nAC 14\n\nMelee bite +2 (1d6)",
        "> [!info]- Wolf\n> AC 14\n> Melee bite +2 (1d6)",
        "## Wolf\n| AC | HP |\n|-|-|\n| 14 | 13 |\n\nMelee bite +2 (1d6)",
        "## Wolf\n- AC 14<sup>1</sup>\n- **Melee:**\n  - bite<sup>B2</sup> +2 (1d6)",
    ],
    ids=["type and CR", "callout", "table", "raised marks"],
)
def test_home_made_layouts(block):
    [wolf] = read_party_text(f"{block}\n\n| Name | Level |\n|-|-|\n| Al | 3 |", "note.md")
    assert (wolf.name, wolf.defenses.ac, wolf.attacks[0].name) == ("Wolf", 14, "bite")
