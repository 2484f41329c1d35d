"""Paper and resolver agree: with the built-in tables, and whatever is changed in them."""

import re
from itertools import product

import pdfs
import pytest

from critprint.model.attack import DAMAGE_TYPES, KINDS, Attack
from critprint.rules.situation import Situation
from critprint.rules.sources import D20, TableDice
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables
from critprint.tables.toml_file import built_in_bytes

SEVERITY_FACES = {"light": 1, "moderate": 10, "severe": 20}


def tight(text):
    return text.replace(" ", "")


def reached(ruleset, d20, margin=0, card=None, damage_type=None, kind="melee"):
    """The first row or card that the resolver reaches."""
    situation = Situation(Attack("", (margin,), kind=kind), 0, damage_type=damage_type)
    dice = TableDice(d20, [card] if card else [], seed=0)
    return next(iter(ruleset.resolve(situation, dice).reached), None)


def wounds(tables, ref):
    return [
        reached(tables.ruleset("severity"), [20, face], card=ref)
        for face in SEVERITY_FACES.values()
    ]


def rule(wound):
    """Without its save, which a chart names once for the row."""
    return wound.entry.text.removesuffix(f" {wound.entry.mechanics.save.text}.")


def fumbles(ruleset, ref):
    return [reached(ruleset, [1, 1], card=ref, kind=kind) for kind in KINDS]


def horowitz_rows(tables, natural):
    rolls = product(range(-25, 11), (1, 19, 20), D20)
    effects = (
        reached(tables.ruleset("horowitz"), [natural, *faces], margin) for margin, *faces in rolls
    )
    return {tight(effect.entry.ref): tight(effect.entry.text) for effect in effects if effect}


def assert_horowitz_inserts_agree(tables, folder):
    for page, natural in ((1, 20), (2, 1)):
        printed = pdfs.numbered_rows(folder / "screen-horowitz.pdf", page)
        assert printed == horowitz_rows(tables, natural)


def assert_summary_agrees(cli, tables, *options):
    cli.ok("screen", "horowitz", "--pockets", 1, "-o", "summary.pdf", *options)
    effects = pdfs.numbered_rows("summary.pdf", 0, above="Fumble roll:")
    fumbles = pdfs.numbered_rows("summary.pdf", 0, below="Fumble roll:")
    assert effects == horowitz_rows(tables, 20)
    assert fumbles == horowitz_rows(tables, 1)


def assert_severity_inserts_agree(tables, folder):
    for page, letter in enumerate("BPSMXX", start=1):
        expected = {}
        for face in range(1, 13):
            ref = f"{letter}{face:02}"
            if letter == "X":
                every_kind = fumbles(tables.ruleset("severity"), ref)
                kinds = every_kind[:2] if page == 5 else every_kind[2:]  # two kinds to a panel
                row = [f"{kind.entry.title}.{kind.entry.text}" for kind in kinds]
            else:
                tiers = wounds(tables, ref)
                row = [tiers[0].entry.title, tiers[0].entry.mechanics.save.text, *map(rule, tiers)]
            expected[f"{face}{ref}"] = tight("".join(row))
        assert pdfs.numbered_rows(folder / "screen-severity.pdf", page) == expected


def in_order(parts, card):
    return re.search(
        ".*".join(re.escape(tight(part)) for part in parts), tight(card), re.IGNORECASE
    )


def assert_cards_agree(tables, folder):
    def panels(results):
        results = list(results)
        rules = [
            part
            for result in results
            for part in (result.entry.type, result.entry.title, result.entry.text)
        ]
        return [rules, [f"×{result.multiplier}" for result in results if result.multiplier]]

    def crit(ref):
        critgen = tables.ruleset("critgen")
        return panels(
            reached(critgen, [20, 20], 0, ref, damage_type) for damage_type in DAMAGE_TYPES
        )

    def wound(ref):
        tiers = wounds(tables, ref)
        rules = [part for wound in tiers for part in (wound.entry.tier, rule(wound))]
        return [[tiers[0].entry.title, *rules], [f"DC {wound.save.dc}" for wound in tiers]]

    decks = {
        "crit": ("critgen", 52, crit),
        "fumble": ("critgen", 52, lambda ref: panels(fumbles(tables.ruleset("critgen"), ref))),
        "wounds": ("severity", 48, wound),
        "mishaps": ("severity", 12, lambda ref: panels(fumbles(tables.ruleset("severity"), ref))),
    }
    for name, (system, count, expected) in decks.items():
        printed = pdfs.cards(folder / f"deck-{name}.pdf")
        refs = [card.split()[-1] for card in printed]
        assert len(set(refs)) == count
        for ref, card in zip(refs, printed, strict=True):
            assert all(in_order(parts, card) for parts in expected(ref)), card
            assert card.endswith(f"{tables.ruleset(system).stamp.printed_code} {ref}")


@pytest.mark.parametrize("options", [(), ("--paper", "a4", "--orientation", "portrait")])
@pytest.mark.parametrize(
    "assert_agreement",
    [assert_horowitz_inserts_agree, assert_severity_inserts_agree, assert_cards_agree],
)
def test_every_row_and_card_beside_its_number_is_what_the_resolver_gives(
    kit, tables, options, assert_agreement
):
    assert_agreement(tables, kit(*options))


@pytest.mark.parametrize("options", [(), ("--paper", "a4", "--orientation", "portrait")])
def test_every_row_of_the_summary_is_what_the_resolver_gives(cli, tables, options):
    assert_summary_agrees(cli, tables, *options)


@pytest.mark.parametrize("deck", ["reference", "conditions"])
def test_show_gives_what_the_other_cards_say(cli, kit, deck):
    cards = pdfs.cards(kit() / f"deck-{deck}.pdf")
    for card in cards:
        if card.startswith("Bleed ("):  # `show` gives every system's
            continue
        shown = cli.json("show", card.split()[-1])
        [entry] = shown["entries"]
        words = re.findall(r"[\w+−×]+", f"{entry['title']} {entry['text']}".lower())
        assert tight("".join(words)) in "".join(re.findall(r"[\w+−×]+", card.lower()))
        assert card.endswith(f"{shown['tables']} {entry['ref']}")


def test_the_wounds_in_brief_are_what_the_resolver_gives(cli, tables):
    cli.ok("screen", "severity", "--panels", "wounds-1,wounds-2", "-o", "s.pdf")
    for page, letters in zip(pdfs.pages("s.pdf"), ("BP", "SM"), strict=True):
        charts = (
            [wounds(tables, f"{letter}{face:02}") for face in range(1, 13)] for letter in letters
        )
        for chart, printed in zip(charts, re.split(r"\w+: d12", page)[1:], strict=True):
            rows = (
                [
                    str(row[0].total),
                    row[0].entry.mechanics.save.text.replace(" save", ""),
                    *map(rule, row),
                ]
                for row in chart
            )
            assert tight("".join(part for row in rows for part in row)) in tight(printed)


def test_changing_every_number_in_every_entry_changes_both(cli, tables, tmp_path):
    """Each entry is compared by itself, so one run shows what a run for each would."""

    def bumped(entry):
        return re.sub(r"(?<![a-z\d])\d+", lambda found: str(int(found[0]) + 1), entry[0])

    entries = r'(?:text|light|moderate|severe) = ".*?"|multiplier = \d'
    for name in ("horowitz", "crit", "fumble", "wounds", "mishaps"):
        text = re.sub(entries, bumped, built_in_bytes(f"{name}.toml").decode())
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    cli.ok("kit", "--data", ".")
    changed, folder = Tables(SYSTEMS, tmp_path), tmp_path / "output"
    assert changed.ruleset("horowitz").rules.crit.at(6).text == "Dazed for 2 round"
    for old, new in zip(
        tables.ruleset("critgen").rules.crit.cards,
        changed.ruleset("critgen").rules.crit.cards,
        strict=True,
    ):
        assert [panel.multiplier + 1 for panel in old.panels] == [
            panel.multiplier for panel in new.panels
        ]
    assert_horowitz_inserts_agree(changed, folder)
    assert_summary_agrees(cli, changed, "--data", ".")
    assert_severity_inserts_agree(changed, folder)
    assert_cards_agree(changed, folder)


def test_moving_every_row_changes_both(cli, tmp_path):
    text = built_in_bytes("horowitz.toml").decode()
    moved = re.sub(
        r"(roll|low|high) = (\d+)", lambda match: f"{match[1]} = {int(match[2]) + 1}", text
    )
    (tmp_path / "horowitz.toml").write_text(moved, encoding="utf-8")
    cli.ok("kit", "horowitz", "--data", ".")
    assert (
        cli.json("show", "horowitz-crit", 7, "--data", ".")["entries"][0]["text"]
        == "Dazed for 1 round"
    )
    assert_horowitz_inserts_agree(Tables(SYSTEMS, tmp_path), tmp_path / "output")


def test_rows_can_be_merged_and_cards_added_and_removed(cli, house):
    house("horowitz.toml", '  { roll = 5, text = "−2 AC for 1 round" },\n', "")
    data = house(
        "horowitz.toml",
        '{ roll = 6, text = "Dazed for 1 round" }',
        '{ low = 5, high = 6, text = "Winded" }',
    )
    mishaps = built_in_bytes("mishaps.toml").decode()
    house("mishaps.toml", mishaps[mishaps.rindex("[cards.X12]") :], "")
    house("crit.toml", "[cards.C52]", "[cards.Joker]")
    cli.ok("kit", *data)
    assert pdfs.numbered_rows("output/screen-horowitz.pdf", 1)["5–6"] == "Winded"
    rolled = cli.json("roll", "horowitz", "+0", "--ac", 10, "--d20", "20,10,15", *data)
    assert (rolled["effects"][0]["ref"], rolled["effects"][0]["text"]) == ("5–6", "Winded")
    assert "d12 (reroll above 11)" in pdfs.text("output/screen-severity.pdf")
    assert len(pdfs.cards("output/deck-mishaps.pdf")) == 11
    assert (
        cli.json("show", "joker", *data)["entries"][0]["text"]
        in pdfs.cards("output/deck-crit.pdf")[-1]
    )
