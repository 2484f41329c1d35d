"""Remake the pictures in docs/pictures from real output: python docs/make_pictures.py"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

PICTURES = Path(__file__).resolve().parent / "pictures"
TABLE = "#D9D3CA"
GAP = 28
OWN_THEME = """format = 1
title = "The Drowned Coast"
emblem = "kraken-tentacle"
colors.critical = "#0F3B40"
"""


def critprint(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "critprint", *arguments], check=True, capture_output=True)


def pages(*arguments: str, dpi: int = 60) -> list[Image.Image]:
    critprint(*arguments, "-o", "page.pdf")
    return rendered("page.pdf", dpi)


def rendered(path: str, dpi: int) -> list[Image.Image]:
    with pypdfium2.PdfDocument(path) as document:
        return [page.render(scale=dpi / 72).to_pil().convert("RGBA") for page in document]


def card(deck: str, ref: str, *options: str, side: str = "", dpi: int = 100) -> Image.Image:
    """A card as it looks cut out, with its corners rounded."""
    critprint("export", "png", deck, "--only", ref, "--dpi", str(2 * dpi), "-o", "png", *options)
    with Image.open(f"png/{deck}-{side or ref}.png") as face:
        image = face.convert("RGBA")
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), dpi / 4, fill=255)
    image.putalpha(mask)
    return image.reduce(2)


def save(name: str, *rows: Sequence[Image.Image]) -> None:
    """Rows of paper laid on a table, each row centred."""
    widths = [sum(each.width + GAP for each in row) + GAP for row in rows]
    heights = [max(each.height for each in row) + GAP for row in rows]
    paper = Image.new("RGBA", (max(widths), sum(heights) + GAP))
    for number, row in enumerate(rows):
        x = (paper.width - widths[number]) // 2 + GAP
        for each in row:
            paper.paste(each, (x, GAP + sum(heights[:number])))
            x += each.width + GAP
    shadow = ImageChops.offset(paper.getchannel("A"), 0, 3).filter(ImageFilter.GaussianBlur(5))
    picture = Image.new("RGB", paper.size, TABLE)
    picture.paste("#A39C92", mask=shadow)
    picture.paste(paper, mask=paper)
    picture.save(PICTURES / f"{name}.png", optimize=True)


def calibration() -> Image.Image:
    """The middle of the sheet held to the light, from a printer that needs --offset -1.5,2."""
    front, back = (page.convert("RGB") for page in pages("calibrate", dpi=254))
    showing_through = Image.blend(
        ImageOps.mirror(front), Image.new("RGB", front.size, "white"), 0.5
    )
    both = ImageChops.multiply(back, ImageChops.offset(showing_through, -15, -20))
    x, y = both.width // 2, both.height // 2
    return both.crop((x - 200, y - 390, x + 560, y + 170)).convert("RGBA")


def main() -> None:
    critprint("init", "house")
    inserts = pages("screen", "horowitz", dpi=62)
    cards = [
        card("crit", "C02"),
        card("crit", "C02", side="back"),
        card("fumble", "F04"),
        card("wounds", "B04"),
        card("conditions", "N26"),
    ]
    save("kit", inserts[:2], cards)
    mixed = ("deck", "crit", "fumble", "--only", "C01-C04,F01-F03")
    save("duplex", pages(*mixed))
    save("fold", pages(*mixed, "--backs", "fold")[:1])
    save("calibration", [calibration()])
    save("sizes", [card("crit", "C02", "--card-size", it) for it in ("bridge", "poker", "tarot")])
    Path("coast.toml").write_text(OWN_THEME, encoding="utf-8")
    themes = ("parchment", "color", "ink-saver", "coast.toml")
    sides = (
        [card("crit", "C02", "--theme", it, side=side) for it in themes] for side in ("", "back")
    )
    save("themes", *sides)
    critprint("handouts", "house/party.csv")
    handouts = rendered("output/handouts/party.pdf", 80)
    save("handouts", handouts[:2])
    save("odds", pages("odds", "all", "scythe +11 (2d4+7/x4)", "--ac", "12-30", dpi=80))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        main()
