import json
from pathlib import Path

import pytest


def saved(cli, *options):
    cli.ok("export", "tts", "wounds", *options)
    [thing] = json.loads(Path("output/tts/wounds.json").read_text())["ObjectStates"]
    return thing


def test_one_card_is_a_card_with_its_own_sheet(cli):
    card = saved(cli, "--only", "M01")
    assert (card["Name"], card["Nickname"], card["CardID"]) == ("Card", "M01", 100)
    assert not {"DeckIDs", "ContainedObjects"} & set(card)
    assert card["CustomDeck"]["1"]["BackURL"].endswith("/wounds-back-magic.png")


@pytest.mark.parametrize(("size", "scale"), [("poker", 1), ("bridge", 1), ("tarot", 4.75 / 3.5)])
def test_scale_follows_the_cards_height(cli, size, scale):
    deck = saved(cli, "--only", "B01,B02", "--card-size", size)
    assert deck["Name"] == "DeckCustom"
    for thing in (deck, *deck["ContainedObjects"]):
        scales = [thing["Transform"][f"scale{axis}"] for axis in "XYZ"]
        assert scales == pytest.approx([scale, 1, scale], abs=1e-4)
