"""Browsing and editing house rules, in every shape that a group's files may have."""

import random
from pathlib import Path

import pytest

from critprint.api.house_rules import HouseRules, file_names
from critprint.errors import OPTIONS_NOT_OFFERED, CritprintError
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables
from critprint.tables.starter_files import starter_file
from critprint.tables.toml_file import built_in_bytes
from critprint.tables.toml_text import comments_in

STORED = Path(__file__).parents[1] / "stored"
AWKWARD = "A \"b\" \\n ''' # [c] = {d},\n\t\x00\x1b\x7f\ufeff é 🎲 e"
CHART = "horowitz-crit"


class Group:
    """A group's files, which each edit is saved to."""

    def __init__(self, system, **texts):
        self.system = system
        self.files = {f"{stem}.toml": text.encode() for stem, text in texts.items()}

    @classmethod
    def starting_from(cls, start, system):
        group = cls(system)
        for name in file_names(system):
            text = built_in_bytes(name).decode()
            if start == "init":
                group.files[name] = starter_file(name, text).encode()
            elif start == "whole":
                group.files[name] = text.replace("\n", "\r\n").encode()
            elif start != "empty":
                group.files[name] = (STORED / start / name).read_bytes()
        return group

    @property
    def rules(self):
        return HouseRules(self.system, self.files)

    def edit(self, action, *arguments, **options):
        edited = getattr(self.rules, action)(*arguments, **options)
        self.files |= {name: text.encode() for name, text in edited.texts.items()} | edited.copies
        return edited

    def text(self, stem):
        return self.files[f"{stem}.toml"].decode()


def test_the_file_holds_nothing_but_the_changes():
    group = Group("critgen")
    group.edit("remove_card", "crit", "C52")
    assert group.edit("add_card", "crit").ref == "C53"
    group.edit("change", "crit", "c53", "any", {"title": "Toll", "multiplier": "×3"})
    assert group.text("crit") == (
        'format = 2\nremove = ["C52"]\n'
        'cards.C53.any = { title = "Toll", multiplier = 3, text = "No further effect." }\n'
    )
    assert [card.status for card in group.rules.table("crit").cards[-3:]] == [
        "built in",
        "removed",
        "added",
    ]
    group.edit("change", "crit", "C03", "slashing", {"title": "Cut"})
    group.edit("change", "crit", "C03", "slashing", {"title": "In Tatters"})
    group.edit("put_back", "crit", "C52")
    assert group.edit("put_back", "crit", "C53").ref == ""
    assert group.text("crit") == "format = 2\n"


def test_a_change_stands_below_its_commented_line_and_leaves_no_trace():
    group = Group.starting_from("init", "horowitz")
    before = group.text("horowitz")
    group.edit("change", CHART, "6", "", {"text": "Shaken"})
    group.edit("set_notes", ["Ours.", " "])
    assert '"Dazed for 1 round" },\n{ roll = 6, text = "Shaken" },\n' in group.text("horowitz")
    assert '# notes = []\nnotes = ["Ours."]\n' in group.text("horowitz")
    group.edit("put_back", CHART, "6")
    group.edit("set_notes", [])
    assert group.text("horowitz") == before


def test_a_range_says_what_it_swallows_and_gives_back():
    group = Group("horowitz")
    edited = group.edit("change", CHART, "6", "", {"range": "5-6"})
    assert edited.ref == "5–6"
    assert edited.remarks == ("Row 5–6 takes the place of 5 ('−2 AC for 1 round').",)
    with pytest.raises(CritprintError, match="an overlap") as refusal:
        group.edit("add_row", CHART, {"range": "6-7", "text": "Ours"})
    assert refusal.value.problems[0].column == "range"
    edited = group.edit("change", CHART, "5–6", "", {"range": "6"})
    assert edited.remarks == ("The built-in chart applies at 5.",)
    assert group.text("horowitz") == "format = 2\n"


def test_a_whole_chart_refuses_a_gap_but_a_row_can_take_over():
    group = Group.starting_from("format-1", "horowitz")
    with pytest.raises(CritprintError, match="gap") as refusal:
        group.edit("change", CHART, "1–29", "", {"range": "1-20"})
    assert refusal.value.problems[0].column == "range"
    group.edit("change", CHART, "30+", "", {"range": "21+"}, take_over=True)
    assert [row.ref for row in group.rules.table(CHART).cards] == ["≤0", "1–20", "21+"]
    assert "whole = true" in group.text("horowitz")


@pytest.mark.parametrize(
    ("field", "typed"), [("title", " "), ("multiplier", "lots"), ("text", "Bleed 1d0.")]
)
def test_a_mistake_names_its_field(field, typed):
    with pytest.raises(CritprintError) as refusal:
        Group("critgen").edit("change", "crit", "C01", "magic", {field: typed})
    assert [problem.column for problem in refusal.value.problems] == [field]


@pytest.mark.parametrize(
    "shape",
    [
        "cards.c3.magic = { PANEL } # ours",
        "cards = { C03 = { magic = { PANEL } } } # ours",
        "[cards]\nC03.magic = { PANEL } # ours\n",
        "cards.C04.any = { PANEL }\n[cards.'C03'] # ours\nmagic = { PANEL }\n",
        "[cards.C03.magic]\ntitle = '''Hex'''# ours\nmultiplier = 2\ntext = \"\"\"\nDazed.\"\"\"",
    ],
)
def test_any_shape_of_a_card_can_be_edited(shape):
    panel = 'title = "Hex", multiplier = 2, text = "Dazed."'
    group = Group("critgen", crit="\ufeffformat = 2\n" + shape.replace("PANEL", panel))
    for part in ("magic", "piercing"):
        group.edit("change", "crit", "C03", part, {"title": AWKWARD, "flavor": "Ow."})
    group.edit("change", "crit", "C09", "magic", {"text": "Ours."})
    group.edit("copy_card", "crit", "C03")
    assert group.rules.table("crit").card("C53").parts[3].fields["title"] == AWKWARD
    group.edit("remove_card", "crit", "C03")
    assert comments_in(group.text("crit")) == ["# ours"]


@pytest.mark.parametrize(
    "shape",
    [
        "crit = [{ roll = 3, text = 'A' }] # ours",
        "crit = [\n  { roll = 3, text = 'A' } # ours\n]",
        "[[crit]] # ours\nroll = 3\ntext = 'A'",
    ],
)
def test_any_shape_of_a_chart_can_be_edited(shape):
    group = Group("horowitz", horowitz=f"format = 2\n{shape}")
    group.edit("add_row", CHART, {"range": "50+", "text": "B"})
    group.edit("change", CHART, "3", "", {"range": "2-3"})
    group.edit("put_back", CHART, "2–3")
    assert [row.ref for row in group.rules.table(CHART).cards if row.status != "built in"] == [
        "50+"
    ]
    assert comments_in(group.text("horowitz")) == ["# ours"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_option_can_be_set_and_set_back(system):
    group = Group(system)
    for option in group.rules.options():
        assert option.sentence.endswith(".")
        for value in [*option.values, option.built_in]:
            group.edit("set_option", option.name, value)
            assert {view.name: view.value for view in group.rules.options()}[option.name] == value
        assert group.text(system) == "format = 2\n"


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_old_copy_keeps_only_what_the_group_wrote(system, release):
    group = Group.starting_from(f"init-{release}", system)
    group.files = {name: data + b"# ours\n" for name, data in group.files.items()}
    old_files = dict(group.files)
    edited = group.edit("set_notes", ["Ours."])
    assert list(edited.copies.values()) == [old_files[f"{system}.toml"]]
    assert group.text(system) == '# ours\nformat = 2\nnotes = ["Ours."]\n'
    for deck in SYSTEMS[system].decks:
        ref = group.rules.table(deck.name).cards[0].ref
        group.edit("remove_card", deck.name, ref)
        assert group.text(deck.name) == f'# ours\nformat = 2\nremove = ["{ref}"]\n'


def test_an_old_copy_keeps_its_changes_and_removals():
    group = Group.starting_from("init-1.2", "critgen")
    text = group.text("crit").replace('title = "', 'title = "Our ', 1)
    group.files["crit.toml"] = text[: text.index("[cards.C52]")].encode()
    before = group.rules.table("crit").cards
    group.edit("add_card", "crit")
    assert group.rules.table("crit").cards[:-1] == before
    assert (before[0].status, before[-1].status) == ("changed", "removed")
    assert len(group.text("crit").splitlines()) == 4


def test_an_old_copy_of_the_wounds_keeps_a_deleted_flavor_out():
    group = Group.starting_from("init-1.2", "severity")
    text = group.text("wounds").replace("\nflavor = ", "\n# flavor = ", 1)
    group.files["wounds.toml"] = text.encode()
    assert group.edit("add_card", "wounds", "slashing").ref == "S13"
    assert group.rules.table("wounds").card("B01").parts[0].fields["flavor"] == ""


def test_no_hint_names_init_where_it_is_not_offered():
    not_offered = OPTIONS_NOT_OFFERED.set(["init"])
    try:
        with pytest.raises(CritprintError) as refusal:
            Group("critgen", critgen="format = 2\noptional = 3").rules.options()
    finally:
        OPTIONS_NOT_OFFERED.reset(not_offered)
    assert "init" not in str(refusal.value)


def edit_at_random(group, table, chance):
    card = chance.choice([*table.cards[:2], *table.cards[-2:]])
    text = chance.choice([AWKWARD, "Dazed."])
    action = chance.choice(["change", "change", "add", "copy_card", "remove_card", "put_back"])
    if action == "put_back" or card.status == "removed":
        return card.ref, group.edit("put_back", table.name, card.ref)
    if table.is_chart:
        low = chance.randint(-3, 42)
        fields = {"range": f"{low} to {low + chance.randint(1, 4)}", "text": text}
        return card.ref, group.edit("add_row", table.name, fields, take_over=True)
    if action == "add":
        return "", group.edit("add_card", table.name, card.pile)
    if action == "change":
        part = chance.choice([card.parts[-1].name, "any"])
        edited = group.edit("change", table.name, card.ref, part, {"text": text})
        assert group.rules.table(table.name).card(card.ref).parts[-1].fields["text"] == text
        return card.ref, edited
    return card.ref, group.edit(action, table.name, card.ref)


@pytest.mark.parametrize("start", ["empty", "init", "whole", "format-1", "format-2", "init-1.0"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_edits_touch_nothing_else(system, start, tmp_path):
    chance = random.Random(f"{system} {start}")
    group = Group.starting_from(start, system)
    comments = {name: comments_in(data.decode()) for name, data in group.files.items()}
    for _ in range(15):
        table = chance.choice(group.rules.tables())
        try:
            ref, edited = edit_at_random(group, table, chance)
        except CritprintError as error:
            assert "last card" in str(error) or "has 0 rows" in str(error)
            continue
        if not table.is_chart:
            after = group.rules.table(table.name)
            assert all(
                after.card(card.ref) == card
                for card in table.cards
                if card.ref not in (ref, edited.ref)
            )
    for name, data in group.files.items():
        (tmp_path / name).write_bytes(data)
        if name in comments and start != "init-1.0":
            assert comments_in(data.decode()) == comments[name]
        if start == "whole":
            assert data.count(b"\n") == data.count(b"\r\n")
    Tables(SYSTEMS, tmp_path).validate()
