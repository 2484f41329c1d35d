from pathlib import Path

import pdfs
import pytest
from exported import difference, load
from PIL import Image, ImageChops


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
    images = {path.name: load(path) for path in Path("out").glob("*.png")}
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
    assert difference(printed, load("out/fumble-F07.png")) < 3
    assert difference(printed, load("out/fumble-F08.png")) > 3
