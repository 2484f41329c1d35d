"""Where lines end, and how a theme's fonts are fitted to columns measured for the bundled ones."""

from pathlib import Path

import pdfs
import pytest
import reportlab
from fontTools.ttLib import TTFont
from PIL import Image

from critprint.press.fonts import Fonts
from critprint.press.layout import Metrics
from critprint.press.paragraph import Paragraph, TooWideError
from critprint.press.text import Text

VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"  # a quarter wider than the bundled
FOE = "name,ac,attack\n{},15,club +1 (1d6)"


def measured(text):
    return Paragraph([(text, "text")], Fonts(), "")


def lines(text, as_wide_as):
    return [text[start:end] for start, end in measured(text).wrap(measured(as_wide_as).width)]


@pytest.mark.parametrize("mark", "-/–")
def test_a_word_too_wide_for_a_line_breaks_after_its_hyphen(mark):
    name = f"Featherstonehaugh{mark}Cholmondeley"
    assert lines(name, name[:-3]) == [f"Featherstonehaugh{mark}", "Cholmondeley"]
    assert lines(f"Sir {name}", name) == ["Sir", name]


@pytest.mark.parametrize(
    "figure", ["19-20/x3", "+11/+6/+1", "2d6-1d4", "1d8-Str", "Str-d4", "10–15"]
)
def test_a_figure_never_breaks(figure):
    with pytest.raises(TooWideError):
        lines(figure, figure[:-1])


def test_a_figure_stays_with_its_word_unless_that_leaves_a_stub():
    full = "The target is dazed for 2 rounds and falls"
    assert lines(full, "The target is dazed for 2 rou")[0] == "The target is dazed for"
    assert lines("It takes 10d6+12 electricity", "It takes 10d6+12 elec")[0] == "It takes 10d6+12"


def test_a_word_is_condensed_only_a_little_and_only_at_the_floor():
    text, width = Text("Touch"), measured("Touch").width * 9
    assert text.lay(width * 0.86, Metrics(Fonts(), 9, 9, 6)).height == pytest.approx(9 * 1.2)
    for share, floor in ((0.84, 9), (0.99, 8)):
        with pytest.raises(TooWideError):
            text.lay(width * share, Metrics(Fonts(), 9, floor, 6))


@pytest.fixture
def theme(write):
    def with_font(wider=1):
        with TTFont(VERA) as font:
            metrics = font["hmtx"].metrics
            metrics.update({name: (wide * wider, left) for name, (wide, left) in metrics.items()})
            font.save("own.ttf")
        return "--theme", write("t.toml", 'format = 1\nbody_font = "own.ttf"')

    return with_font


@pytest.mark.parametrize(
    "command", [("guide",), ("screen", "horowitz", "--pockets", 1), ("encounter", "foes.csv")]
)
def test_a_wide_body_font_prints_and_keeps_to_its_columns(cli, write, theme, command):
    write("foes.csv", FOE.format("Featherstonehaugh-Cholmondeley"))
    cli.ok(*command, *theme(), "-o", "a.pdf")
    for _, characters in pdfs.characters("a.pdf"):
        pdfs.assert_no_text_collides(characters)


@pytest.mark.parametrize("command", [("guide",), ("deck", "crit", "--only", "C10")])
def test_a_font_too_wide_to_condense_is_blamed(cli, theme, command):
    assert "The theme's font is too wide" in cli.fails(1, *command, *theme(wider=3))


@pytest.mark.parametrize(
    ("command", "rows"), [("encounter", FOE), ("deck", "card,title,text\n1,a,{}")]
)
def test_the_font_is_not_blamed_for_what_fits_in_none(cli, write, theme, command, rows):
    said = cli.fails(1, command, write("a.csv", rows.format("w" * 90)), *theme())
    assert "is too wide for" in said
    assert "font" not in said


@pytest.mark.parametrize("back", ["", 'back = "back.png"'])
def test_a_title_too_long_for_a_back_is_blamed(cli, write, back):
    Image.new("RGB", (900, 1200)).save("back.png")
    theme = write("t.toml", f'format = 1\ntitle = "{"W" * 40}"\n{back}')
    said = cli.fails(1, "deck", "crit", "--only", "C01", "--theme", theme)
    assert "the theme's title: " in said
    assert "Critical Hit" not in said
