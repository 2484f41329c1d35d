"""Reading exports back."""

import json
from pathlib import Path

from PIL import Image, ImageChops, ImageStat


def load(path):
    with Image.open(path) as image:
        image.load()
        return image


def read_json(path):
    return json.loads(Path(path).read_text())


def difference(a, b):
    small = [each.resize((100, 140), Image.Resampling.BOX) for each in (a, b)]
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean)
