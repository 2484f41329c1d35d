"""Each back lands behind its own front, however the sheet is turned."""

from functools import cache
from itertools import combinations, product
from math import dist

import pdfplumber
import pdfs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from critprint.errors import CritprintError
from critprint.press.imposition import deal, impose
from critprint.press.paper import CARD_SIZES, MM, PAPERS, Size

EXACT = 1e-6
WHITE = (255, 255, 255)
# How a sheet turns over, as a hand would do it: like a book's page, or like a wall calendar's.
FLIPS = {
    ("long-edge", "portrait"): "sideways",
    ("long-edge", "landscape"): "upward",
    ("short-edge", "portrait"): "upward",
    ("short-edge", "landscape"): "sideways",
    ("separate", "portrait"): "sideways",
    ("separate", "landscape"): "upward",
}
THEMES = ["parchment", "color", "ink-saver"]
DECKS = {"C": "crit", "F": "fumble", "N": "conditions"}
MIXED = ("deck", "crit", "fumble", "conditions", "--only", "C01-C04,F01-F04,N04-N06", "-o", "d.pdf")


def sizes(named, low, high):
    return st.sampled_from(list(named.values())) | st.builds(Size, *[st.floats(low, high)] * 2)


def apart(first, second, gap):
    return (
        max(
            first.x - second.right,
            second.x - first.right,
            first.y - second.top,
            second.y - first.top,
        )
        >= gap - EXACT
    )


@given(
    sizes(PAPERS, 250, 1300),
    sizes(CARD_SIZES, 110, 420),
    st.sampled_from(["long-edge", "short-edge", "separate", "fold"]),
    st.floats(0, 15),
    st.floats(0, 50),
    st.integers(1, 120),
)
def test_any_sheet_is_full_within_its_margins_and_backed_exactly(
    paper, card, backs, bleed, margin, length
):
    try:
        sheet = impose(paper, card, backs, bleed, margin)
    except CritprintError:
        assume(False)
    (width, height), last = sheet.page, range(length % sheet.slots or sheet.slots)
    assert all(
        apart(sheet.slot(first), sheet.slot(second), 2 * bleed)
        for first, second in combinations(last, 2)
    )
    for index in last:
        slot, front, (back, turned) = sheet.slot(index), sheet.front(index), sheet.back(index)
        assert min(slot.x, slot.y, width - slot.right, height - slot.top) >= margin - EXACT
        assert (front.width, front.height) == (back.width, back.height) == card
        x, y = back.center
        if backs == "fold":
            lands, upside_down = (2 * slot.center[0] - x, y), False
        elif FLIPS[backs, "landscape" if height < width else "portrait"] == "sideways":
            lands, upside_down = (width - x, y), False
        else:
            lands, upside_down = (x, height - y), True
        assert (lands, turned) == (pytest.approx(front.center), upside_down)
    pitch = (slot.width + 2 * bleed, slot.height + 2 * bleed)
    for page in (paper, paper.turned()):
        room = [side - 2 * max(margin, bleed) + 2 * bleed for side in page]
        assert sheet.slots >= max(0, room[0] // pitch[0]) * max(0, room[1] // pitch[1])


@given(
    sizes(PAPERS, 500, 1300),
    sizes(CARD_SIZES, 110, 220),
    st.sampled_from(["long-edge", "fold"]),
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(1, 14)), min_size=1, max_size=6),
)
def test_every_card_is_dealt_once_and_clear_of_other_colors(paper, card, backs, piles):
    colors, seen = [color for color, count in piles for _ in range(count)], []
    try:
        sheet = impose(paper, card, backs, 0, 18)
    except CritprintError:
        assume(False)
    for grid, dealt in deal(colors, sheet):
        seen += dealt.values()
        assert min(grid.slot(0).x, grid.page.height - grid.slot(0).top) >= 18 - EXACT
        for first, second in combinations(dealt, 2):
            assert colors[dealt[first]] == colors[dealt[second]] or apart(
                grid.slot(first), grid.slot(second), 3 * MM
            )
    assert seen == [*range(len(colors))]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_room_between_the_wound_piles_costs_no_sheet(cli, paper):
    assert "48 poker cards on 6 sheets" in cli.ok("deck", "wounds", "--paper", paper)


def test_backs_that_are_a_picture_get_the_room_that_is_free(cli, write):
    Image.new("RGB", (900, 1200), "navy").save("back.png")
    theme = write("t.toml", 'format = 1\nback = "back.png"')
    assert "on 1 sheet" in cli.ok(
        "deck", "crit", "--only", "C01-C09", "--theme", theme, "-o", "d.pdf"
    )
    first, second = sorted(word["x1"] for word in refs_on("d.pdf", 0))[2:4]
    assert second - first == pytest.approx(180 + 4 * MM, abs=0.1)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_cut_that_is_a_little_off_shows_only_the_cards_own_color(cli, paper):
    cli.ok(*MIXED, "--paper", paper)
    image = pdfs.images("d.pdf", 72)[0]
    for ref in refs_on("d.pdf", 0):
        left, top, right, bottom = card_around(ref)
        own = image.getpixel((left + 2, top + 126))
        for beyond in product((left - 3, left + 90, right + 3), (top - 3, top + 126, bottom + 3)):
            assert beyond == (left + 90, top + 126) or dist(image.getpixel(beyond), own) < 40


@pdfs.skipping_art
def refs_on(path, number):
    with pdfplumber.open(path) as pdf:
        words = pdf.pages[number].extract_words()
    return [
        word
        for word in words
        if len(word["text"]) == 3 and word["text"][0] in "CFN" and word["text"][1:].isdigit()
    ]


def card_around(ref):
    """The box of the poker card whose ref this is, from the top left of the page."""
    right, bottom = round(ref["x1"] + 14.4), round(ref["bottom"] + 9.5)
    return right - 180, bottom - 252, right, bottom


@pytest.fixture(scope="module")
def whose_back(cli, tmp_path_factory):
    """The deck whose exported back an image is most like, and whether that is upright."""

    @cache
    def backs(theme):
        folder = tmp_path_factory.mktemp("backs")
        options = ("--only", "C01,F01,N01", "--dpi", 72, "--theme", theme, "-o", folder)
        cli.ok("export", "png", *DECKS.values(), *options)
        return {deck: Image.open(folder / f"{deck}-back.png").reduce(4) for deck in DECKS.values()}

    def nearest(image, theme):
        def distance(guess):
            back = backs(theme)[guess[0]].rotate(0 if guess[1] else 180)
            return sum(ImageStat.Stat(ImageChops.difference(image.reduce(4), back)).mean)

        best = min(product(DECKS.values(), (True, False)), key=distance)
        assert distance(best) < 18  # so it is in its place, too
        return best

    return nearest


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("backs", ["long-edge", "short-edge", "separate"])
@pytest.mark.parametrize(
    "layout", [(), ("--paper", "a4", "--bleed", 3)], ids=["upright", "sideways"]
)
def test_rendered_backs_of_mixed_decks_lie_behind_their_fronts(
    cli, whose_back, backs, layout, theme
):
    cli.ok(*MIXED, "--backs", backs, "--theme", theme, *layout)
    if backs == "separate":
        fronts, numbers, behind = "d-fronts.pdf", [0, 1], pdfs.images("d-backs.pdf", 72)
    else:
        fronts, numbers, behind = "d.pdf", [0, 2], pdfs.images("d.pdf", 72)[1::2]
    seen = 0
    for number, image in zip(numbers, behind, strict=True):
        assert (image.width > image.height) == bool(layout)
        about_the_upright_axis = (backs == "short-edge") == (image.width > image.height)
        held_to_light = ImageOps.mirror(image) if about_the_upright_axis else ImageOps.flip(image)
        for ref in refs_on(fronts, number):
            turned_over = ImageOps.mirror(held_to_light.crop(card_around(ref)))
            assert whose_back(turned_over, theme) == (DECKS[ref["text"][0]], True)
            seen += 1
    assert seen == 11


@pytest.mark.parametrize("theme", THEMES)
def test_a_fold_over_back_is_beside_its_front_and_the_right_way_up(cli, whose_back, theme):
    cli.ok(*MIXED, "--backs", "fold", "--theme", theme)
    for number, image in enumerate(pdfs.images("d.pdf", 72)):
        for ref in refs_on("d.pdf", number):
            fold = 36 + 180 if ref["x1"] < image.width / 2 else image.width - 36 - 180
            left, top, right, bottom = card_around(ref)
            beside = image.crop((2 * fold - right, top, 2 * fold - left, bottom))
            assert whose_back(beside, theme) == (DECKS[ref["text"][0]], True)
            assert (image.getpixel((left + 3, top + 126)) == WHITE) == (theme != "parchment")


@pytest.mark.parametrize("page", [0, 1], ids=["front", "back"])
@pytest.mark.parametrize(("bleed", "reach"), [(0, 2 * MM), (3, 3 * MM)])
def test_the_ground_runs_past_the_cut(cli, page, bleed, reach):
    cli.ok("deck", "crit", "--only", "C01", "--paper", "4x5in", "--bleed", bleed, "-o", "d.pdf")
    _, green, _ = pdfs.images("d.pdf", 72)[page].split()
    dark = green.point(lambda gray: 255 if gray < 40 else 0)
    box = dark.filter(ImageFilter.MinFilter(3)).getbbox()
    assert box == pytest.approx((55 - reach, 55 - reach, 233 + reach, 305 + reach), abs=1)


def test_empty_slots_stay_white(cli):
    cli.ok("deck", "crit", "--only", "C01", "-o", "d.pdf")
    box = ImageChops.invert(pdfs.images("d.pdf", 72)[1]).getbbox()
    assert box == pytest.approx((396 - 2 * MM, 18 - 2 * MM, 576 + 2 * MM, 270 + 2 * MM), abs=1)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_the_offset_moves_only_the_backs_right_and_up(cli, backs):
    def first_letters(*options):
        cli.ok("deck", "crit", "--only", "C01", "--backs", backs, "-o", "d.pdf", *options)
        return [
            side for _, page in pdfs.characters("d.pdf") for side in (page[0]["x0"], page[0]["y0"])
        ]

    moved = [
        after - before
        for before, after in zip(first_letters(), first_letters("--offset", "-1.5,2"), strict=True)
    ]
    assert moved == pytest.approx([0, 0, -1.5 * MM, 2 * MM], abs=0.01)


def test_the_calibration_scales_read_the_offset_that_mends_the_printer(cli):
    """A printer puts its backs 5 mm left of and 10 mm above where they belong."""
    cli.ok("calibrate", "-o", "c.pdf")
    with pdfplumber.open("c.pdf") as pdf:
        front, back = pdf.pages
        upright = max(
            (line for line in front.lines if line["width"] == 0), key=lambda line: line["height"]
        )
        cross = (
            back.width - upright["x0"] + 5 * MM,
            (upright["top"] + upright["bottom"]) / 2 + 10 * MM,
        )
        figures = [
            word
            for word in back.extract_words(x_tolerance=1)
            if word["text"].lstrip("+−").isdigit() and word["top"] > 200
        ]
        ticks = sorted(
            line["x0"]
            for line in front.lines
            if line["height"] == pytest.approx(4.5 * MM, abs=0.01) and line["y0"] > 71
        )
    x = min(figures, key=lambda word: abs((word["x0"] + word["x1"]) / 2 - cross[0]))
    y = min(figures, key=lambda word: abs((word["top"] + word["bottom"]) / 2 - cross[1]))
    assert (x["text"], y["text"]) == ("+5", "−10")
    assert [tick - ticks[0] for tick in ticks] == pytest.approx([72 * inch for inch in range(8)])
    assert pdfs.ink("c.pdf") < 0.03


def test_only_and_copies_pick_cards_and_the_summary_counts_them(cli):
    said = cli.ok("deck", "crit", "--only", "c1, C07-C09", "--copies", 3, "--backs", "none")
    refs = [card.split()[-1] for card in pdfs.cards("output/deck-crit.pdf", step=1)]
    assert refs == ["C01", "C07", "C08", "C09"] * 3
    assert "12 poker cards on 2 sheets" in said
    assert "actual size" in said
    assert "'C60' is not a card" in cli.fails(2, "deck", "crit", "--only", "C60")


def test_paper_too_small_for_a_card_is_refused_with_one_that_is_not(cli):
    assert "--paper 3x4in" in cli.fails(1, "deck", "crit", "--paper", "2x3in")
    cli.ok("deck", "mishaps", "--paper", "3x4in")
