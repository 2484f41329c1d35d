"""Convert the game-icons.net set to PDF paths, as data/art/icons.zip.

npm pack @iconify-json/game-icons && tar xzf iconify-json-game-icons-*.tgz
pip install fonttools
python tools/make_icons.py package/icons.json
"""

import json
import sys
from itertools import groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fontTools.pens.basePen import BasePen
from fontTools.svgLib import SVGPath

from critprint.press.icons import GRID, group_of

ARCHIVE = Path(__file__).parents[1] / "data" / "art" / "icons.zip"


class PdfPath(BasePen):
    """One operator to a line. BasePen turns quadratic curves into cubic ones."""

    def __init__(self, scale):
        super().__init__()
        self.scale, self.steps = scale, []

    def step(self, verb, *points):
        numbers = [str(round(part * self.scale)) for point in points for part in point]
        self.steps.append(" ".join([*numbers, verb]))

    def _moveTo(self, point):  # noqa: N802
        self.step("m", point)

    def _lineTo(self, point):  # noqa: N802
        self.step("l", point)

    def _curveToOne(self, *points):  # noqa: N802
        self.step("c", *points)


def write(outlines):
    with ZipFile(ARCHIVE, "w") as archive:
        for group, names in groupby(sorted(outlines), group_of):
            content = json.dumps({name: outlines[name] for name in names})
            archive.writestr(ZipInfo(group), content, ZIP_DEFLATED, 9)


def main(source):
    collection, outlines = json.loads(Path(source).read_text(encoding="utf-8")), {}
    for name, icon in collection["icons"].items():
        if icon.get("hidden"):  # withdrawn from the set
            continue
        path = PdfPath(GRID / collection["width"])
        SVGPath.fromstring(f"<svg>{icon['body']}</svg>").draw(path)
        outlines[name] = "\n".join(path.steps)
    write(outlines)


if __name__ == "__main__":
    main(sys.argv[1])
