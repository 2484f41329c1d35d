"""Make the two gray textures in data/art/, which the press tints: python tools/make_textures.py"""

from pathlib import Path
from random import Random

from PIL import Image

from critprint.press.pen import SHADES

FOLDER = Path(__file__).parents[1] / "data" / "art"
SCALES = {5: 1.0, 12: 0.9, 30: 0.7, 75: 0.5, 190: 0.36}  # blotches across, and their weight
MID_GRAY = 128
CLOUD_RANGE = 230  # dividing by this brings the clouds to about -1 to 1
FADE_STEEPNESS = 2.6  # above 1, the fade is steepest at the very edge


def clouds(side: int, seed: int) -> list[float]:
    """Make a square of clouds at five scales, as pixels from about -1 to 1, row by row."""
    random = Random(seed)
    pixels = [0.0] * side**2
    for across, weight in SCALES.items():
        blotches = Image.frombytes("L", (across, across), random.randbytes(across**2))
        layer = blotches.resize((side, side), Image.Resampling.BICUBIC).tobytes()
        for index, gray in enumerate(layer):
            pixels[index] += weight * (gray - MID_GRAY) / CLOUD_RANGE
    return pixels


def texture(side: int, seed: int, middle: float, mottle: float, fade: float) -> Image.Image:
    """Make a texture that fades to shade 0 all round its edge, so that it joins a flat color.

    `middle` is the lightness within, and `mottle` is how far the clouds move it. The fade's
    width is a share of the side.
    """

    def strength_at(position: int) -> float:
        from_edge = min(position, side - 1 - position)
        through_fade = min(1, from_edge / side / fade)
        return 1 - (1 - through_fade) ** FADE_STEEPNESS

    shades = []
    for index, cloud in enumerate(clouds(side, seed)):
        y, x = divmod(index, side)
        lightness = strength_at(x) * strength_at(y) * (middle + mottle * cloud)
        lightness = min(1, max(0, lightness))
        shades.append(round(lightness * (SHADES - 1)))
    return Image.frombytes("L", (side, side), bytes(shades))


if __name__ == "__main__":
    texture(640, 1, middle=0.8, mottle=0.17, fade=0.085).save(FOLDER / "paper.png", optimize=True)
    texture(480, 2, middle=0.68, mottle=0.3, fade=0.2).save(FOLDER / "ground.png", optimize=True)
