import html
import json
from itertools import pairwise
from pathlib import Path

import pdfs
import pytest
from PIL import Image, ImageChops, ImageStat

DECK = """card,type,title,text,copies
[b]/1,Fire,<i>,a<script> & [[/r 1d6]] @UUID[x],2
back,Fire,Two,Plain.,1"""


def load(path):
    with Image.open(path) as image:
        image.load()
        return image


def read_json(path):
    return json.loads(Path(path).read_text())


def difference(a, b):
    small = [each.resize((100, 140), Image.Resampling.BOX) for each in (a, b)]
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean)


@pytest.mark.parametrize(
    ("target", "size", "pixels", "safe"),
    [
        ("gamecrafter", "poker", (825, 1125), 75),
        ("gamecrafter", "bridge", (750, 1125), 75),
        ("gamecrafter", "tarot", (900, 1500), 75),
        ("mpc", "poker", (822, 1122), 72),
        ("mpc", "tarot", (897, 1497), 72),
        ("png", "poker", (750, 1050), 37),
    ],
)
def test_images_are_the_exact_size_with_art_to_the_edge_and_text_inside(
    cli, target, size, pixels, safe
):
    options = ("--only", "C01,C52", "--card-size", size, "--theme", "color")
    cli.ok("export", target, "crit", *options, "-o", "out")
    images = {path.name: load(path) for path in Path("out").iterdir()}
    assert set(images) == {"crit-C01.png", "crit-C52.png", "crit-back.png"}
    for name, image in images.items():
        assert (image.size, image.mode, round(image.info["dpi"][0])) == (pixels, "RGB", 300)
        ground = Image.new("RGB", pixels, "#8C1D1D" if "back" in name else "white")
        left, top, right, bottom = ImageChops.difference(image, ground).getbbox()
        assert min(left, top, pixels[0] - right, pixels[1] - bottom) >= safe


def test_an_image_is_the_same_drawing_as_the_pdf(cli):
    cli.ok("export", "png", "fumble", "--only", "F07,F08", "--dpi", 144, "-o", "out")
    cli.ok("deck", "fumble", "--only", "F07", "-o", "d.pdf")
    printed = pdfs.images("d.pdf", 144)[0].crop((72, 36, 432, 540))
    assert (
        difference(printed, load("out/fumble-F07.png"))
        < 3
        < difference(printed, load("out/fumble-F08.png"))
    )


def test_each_tts_card_id_points_at_its_own_face(cli):
    cli.ok(
        "export",
        "tts",
        "crit",
        "--copies",
        2,
        "--url-prefix",
        "https://example.org/a/",
        "-o",
        "out",
    )
    cli.ok("export", "png", "crit", "--dpi", 150, "-o", "faces")
    [deck] = read_json("out/crit.json")["ObjectStates"]
    assert deck["Name"] == "DeckCustom"
    assert deck["DeckIDs"] == [it["CardID"] for it in deck["ContainedObjects"]]
    assert len(set(deck["DeckIDs"])) == 104
    sheets = {}
    for key, sheet in deck["CustomDeck"].items():
        assert sheet["BackIsHidden"] is True
        assert sheet["BackURL"] == "https://example.org/a/crit-back.png"
        image = load(Path("out") / sheet["FaceURL"].removeprefix("https://example.org/a/"))
        assert max(image.size) <= 4096
        assert 2 <= sheet["NumWidth"] <= 10
        assert 2 <= sheet["NumHeight"] <= 7
        sheets[int(key)] = image, sheet["NumWidth"], sheet["NumHeight"]
    faces = {
        path.stem[-3:]: load(path).resize((100, 140), Image.Resampling.BOX)
        for path in Path("faces").iterdir()
    }
    for card in deck["ContainedObjects"]:
        image, columns, rows = sheets[card["CardID"] // 100]
        row, column = divmod(card["CardID"] % 100, columns)
        width, height = image.width // columns, image.height // rows
        slot = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        slot = slot.resize((100, 140), Image.Resampling.BOX)
        assert min(faces, key=lambda ref: difference(slot, faces[ref])) == card["Nickname"]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("horowitz-crit", 1),
        ("horowitz-fumble", 1),
        ("crit", 4),
        ("fumble", 4),
        ("wounds", 12),
        ("mishaps", 4),
    ],
)
def test_foundry_tables_have_no_gaps_and_the_resolvers_text(cli, name, files):
    cli.ok("export", "foundry", name, "-o", "out")
    entries = cli.json("show", name)["entries"]
    paths, found = list(Path("out").iterdir()), 0
    assert len(paths) == files
    for path in paths:
        table = read_json(path)
        assert table["_stats"] == {"coreVersion": "12.324"}
        ranges = [it["range"] for it in table["results"]]
        assert all(b[0] == a[1] + 1 for a, b in pairwise(ranges))
        column = [
            it
            for it in entries
            if path.stem == "-".join(filter(None, [name, it.get("type"), it.get("tier")]))
        ]
        if name.startswith("horowitz"):
            column.reverse()
            assert [it["high"] for it in column[:-1]] == [high for _, high in ranges[:-1]]
            assert ranges[0][0] < -2000 < 2000 < ranges[-1][1]
        else:
            assert (ranges[0][0], table["formula"]) == (1, f"1d{len(column)}")
        for result, entry in zip(table["results"], column, strict=True):
            assert html.unescape(result["text"]).endswith(entry["text"])
            assert result["weight"] >= 1
            found += 1
    assert found == len(entries)


def test_users_text_stays_text_in_every_export(cli, write):
    deck = write("my deck.csv", DECK)
    for target in ("foundry", "tts", "png"):
        cli.ok("export", target, deck)
    first, second = read_json("output/foundry/my-deck-fire.json")["results"]
    assert (first["range"], second["range"]) == ([1, 2], [3, 3])
    assert "a&lt;script&gt; &amp;" in first["text"]
    assert not any(markup in first["text"] for markup in ("<", "[[", "@UUID"))
    cards = read_json("output/tts/my-deck.json")["ObjectStates"][0]["ContainedObjects"]
    assert [it["Nickname"] for it in cards] == ["［b］/1", "［b］/1", "back"]
    assert len(list(Path("output/png").iterdir())) == 4


def test_a_failed_export_leaves_no_folder_and_older_files_are_pointed_out(cli, write):
    bad = write("bad.csv", "card,type,title,text\n1,a,b,\U0001f600")
    cli.fails(1, "export", "png", "mishaps", bad, "--dpi", 30, "-o", "out")
    assert sorted(path.name for path in Path().iterdir()) == ["bad.csv"]
    cli.ok("export", "png", "mishaps", "--dpi", 30, "-o", "out")
    assert "11 older files" in cli("export", "png", "mishaps", "--only", "X01", "-o", "out").err
