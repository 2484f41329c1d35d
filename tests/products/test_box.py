"""The box is measured from the lines in its PDF, as someone with a ruler would."""

import re
from itertools import pairwise
from math import dist
from pathlib import Path
from typing import NamedTuple

import pdfplumber
import pdfs
import pytest

MM = 72 / 25.4
BOX = "box.pdf"


class Piece(NamedTuple):
    """In millimetres, from the top left of its page."""

    page: tuple
    outline: list
    upright: list  # folds, as (x, top, bottom)
    level: list  # folds, as (left, right, y)

    def holds(self, x, y):
        crossed = [
            x < a + (y - b) / (d - b) * (c - a)
            for (a, b), (c, d) in pairwise([*self.outline, self.outline[0]])
            if (b > y) != (d > y)
        ]
        return sum(crossed) % 2 == 1


def pieces(path):
    def mm(line, *keys):
        return tuple(line[key] / MM for key in keys)

    with pdfplumber.open(path) as document:
        for page in document.pages:
            solid = [it for it in page.curves if it["stroke"] and not it["fill"]]
            cut = max(solid, key=lambda it: it["width"])
            assert not cut["dash"][0]
            folds = [it for it in page.lines if it["dash"][0] and it["top"] < cut["bottom"]]
            yield Piece(
                (page.width / MM, page.height / MM),
                [(x / MM, y / MM) for x, y in cut["pts"]],
                sorted(mm(it, "x0", "top", "bottom") for it in folds if it["height"]),
                [mm(it, "x0", "x1", "top") for it in folds if it["width"]],
            )


def near(value):
    return pytest.approx(value, abs=0.05)


@pytest.mark.parametrize(
    ("options", "stack", "sheets"),
    [
        ("crit", (63.5, 88.9, 52 * 0.32), 1),
        ("crit --only C01-C03 --paper a4 --theme ink-saver", (63.5, 88.9, 3 * 0.32), 1),
        ("crit --thickness 0.6 --card-size 66x91mm --theme color", (66, 91, 52 * 0.6), 1),
        ("wounds mishaps --card-size tarot --paper a4 --margin 10", (69.85, 120.65, 60 * 0.32), 2),
        ("crit --only C01-C50 --copies 4", (63.5, 88.9, 200 * 0.32), 2),
        ("crit --only C01-C50 --copies 4 --thickness 0.6", (63.5, 88.9, 200 * 0.6), 2),
    ],
)
def test_it_folds_into_a_closed_box_that_fits_the_cards(cli, options, stack, sheets):
    report = cli.ok("box", *options.split(), "-o", BOX)
    found, walls, ends, notches = list(pieces(BOX)), [], [], []
    assert len(found) == sheets
    for piece in found:
        margin = 10 if "--margin" in options else 6.35
        for x, y in piece.outline:
            assert min(x, y, piece.page[0] - x, piece.page[1] - y) >= margin - 0.01
        xs, (_, top, bottom) = [x for x, _ in piece.outline], piece.upright[0]
        assert all(it[1:] == near((top, bottom)) for it in piece.upright)
        edges = [min(xs), *(it[0] for it in piece.upright)]
        assert 8 < max(xs) - edges[-1] < 15  # the glue flap
        for left, right in pairwise(edges):
            folds = sorted(y for *span, y in piece.level if span == near([left, right]))
            middle, broad = (left + right) / 2, len(walls) % 2 == 0
            walls.append(right - left)
            if not broad:  # a dust flap at each end
                assert folds == near([top, bottom])
                assert piece.holds(middle, top - 10) and piece.holds(middle, bottom + 10)
                continue
            up = folds[1] == near(top)
            assert up or folds[0] == near(bottom)
            ends.append((up, folds[1] - folds[0]))
            assert piece.holds(middle, folds[0] - 10 if up else folds[1] + 10)  # the tuck flap
            assert not piece.holds(middle, bottom + 1 if up else top - 1)
            notches.append(not piece.holds(middle, top + 3))
            # An end is cut free of the dust flaps, right up to the corner.
            for corner in ((x, top if up else bottom) for x in (left, right)):
                assert min(dist(corner, it) for it in piece.outline) < 0.05
    width, depth, height = *walls[:2], bottom - top
    assert walls == near([width, depth, width, depth])
    assert ends == [(False, near(depth)), (True, near(depth))]
    assert notches == [True, False]  # opposite the lid's hinge
    assert (width, height, depth) == near((stack[0] + 2, stack[1] + 2, max(6, stack[2] + 2)))
    said = re.search(r"([\d.]+) x ([\d.]+) x ([\d.]+) mm", report).groups()
    assert [*map(float, said)] == pytest.approx([width, height, depth], abs=0.06)


def test_it_says_what_is_inside_and_whose_work_that_is(cli, write):
    theme = write("ours.toml", 'format = 1\ntitle = "The Salted Shore"')
    cli.ok("box", "crit", "mishaps", "--theme", theme)
    text = pdfs.text("output/box-crit-mishaps.pdf")
    codes = [cli.json("show", name)["tables"] for name in ("crit", "mishaps")]
    for words in ("52 cards", "12 cards", "CritGen", "Laying Waste", "Icons made by Lorc", *codes):
        assert words in text
    assert text.count("The Salted Shore") == 5  # everywhere but the rear
    assert text.count("Critical Hit and Mishap") == 5


@pytest.mark.parametrize("theme", ["parchment", "color", "ink-saver"])
def test_no_text_is_tiny_or_on_its_head_and_the_bytes_repeat(cli, theme):
    for name in (BOX, "again.pdf"):
        cli.ok("box", "wounds", "--theme", theme, "-o", name)
    assert Path(BOX).read_bytes() == Path("again.pdf").read_bytes()
    [(_, characters)] = pdfs.characters(BOX)
    assert {it["matrix"][:2] for it in characters} == {(1, 0), (0, -1)}
    assert min(it["size"] for it in characters if it["upright"]) >= 6 - 0.01


def test_the_ground_runs_past_every_cut(cli):
    cli.ok("box", "crit", "-o", BOX)
    [piece], [page] = pieces(BOX), pdfs.images(BOX, 254)
    for x, y in piece.outline:
        for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            if not piece.holds(x + dx, y + dy):
                assert page.getpixel((10 * (x + dx), 10 * (y + dy))) != (255, 255, 255)


@pytest.mark.parametrize("options", ["--paper a6", "--copies 9", "--copies 20"])
def test_a_box_too_large_is_refused_with_a_paper_that_would_do(cli, options):
    error = cli.fails(1, "box", "crit", *options.split())
    assert not Path("output").exists()
    cli.ok("box", "crit", *options.split(), "--paper", re.search(r"--paper (\S+)\.", error)[1])


def test_what_no_paper_or_rear_can_hold_is_refused(cli):
    assert "--paper" not in cli.fails(1, "box", "crit", "--copies", 100)
    assert "larger --card-size" in cli.fails(1, "box", "crit", "--card-size", "1x1in")
    assert "--thickness" in cli.fails(2, "box", "crit", "--thickness", 0)


def test_sleeved_cards_need_their_size(cli):
    assert "sleeves are larger" in cli("box", "crit", "--thickness", 0.6).err
    assert not cli("box", "crit", "--thickness", 0.6, "--card-size", "66x91mm").err
