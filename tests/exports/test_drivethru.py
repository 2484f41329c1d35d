import shutil
import subprocess
from pathlib import Path
from random import Random

import pdfplumber
import pdfs
import pytest
from PIL import Image, ImageChops, ImageMath, ImageStat
from pypdf import PdfReader
from pypdf.generic import ContentStream

MOST_INK = 2.4
THEMES = ["parchment", "color", "ink-saver", "ours.toml"]
OURS = """format = 1
back = "noise.png"
emblem = "noise.png"
[colors]
critical = "#000000"
ink = "#102060"
"""

needs_ghostscript = pytest.mark.skipif(not shutil.which("gs"), reason="needs Ghostscript")


@pytest.fixture
def export(cli, write):
    """Two wound piles; or in our own theme, a deck with a picture of every harsh color."""

    def run(theme, target="drivethru"):
        deck = ["wounds", "--only", "B01,M01"]
        if theme == "ours.toml":
            pixels = bytes(Random(1).choices([0, 0, 20, 60, 128, 255], k=600 * 800 * 3))
            Image.frombytes("RGB", (600, 800), pixels).save("noise.png")
            write(theme, OURS)
            deck = [write("ours.csv", "type,title,text,image\nslashing,Cut,The target,noise.png")]
        cli.ok("export", target, *deck, "--theme", theme, "-o", target)
        return min(path for path in Path(target).iterdir() if path.name != "OGL.txt")

    return run


def objects(reader):
    return [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]


def of_subtype(reader, subtype):
    return [pdf_object for pdf_object in objects(reader) if pdf_object.get("/Subtype") == subtype]


def operations(reader):
    streams = [page["/Contents"] for page in reader.pages] + of_subtype(reader, "/Form")
    return [step for stream in streams for step in ContentStream(stream, reader).operations]


def highest_ink(image):
    bands = dict(zip("cmyk", image.split(), strict=True))
    total = ImageMath.lambda_eval(lambda ink: ink["c"] + ink["m"] + ink["y"] + ink["k"], **bands)
    return total.getextrema()[1] / 255


def stored_inks(image):
    """A picture's pixels, or a texture's palette."""
    space = image["/ColorSpace"]
    data = image.get_data() if space == "/DeviceCMYK" else space[3].original_bytes
    assert space == "/DeviceCMYK" or space[:2] == ["/Indexed", "/DeviceCMYK"]
    return Image.frombytes("CMYK", (len(data) // 4, 1), data)


def ghostscript(path, device):
    command = ["gs", "-q", f"-sDEVICE={device}", "-r300", "-o", "page-%d", path]
    subprocess.run(command, check=True)
    for page in sorted(Path().glob("page-*")):
        with Image.open(page) as image:
            yield image


def test_it_is_pdf_x_1a_and_the_bytes_repeat(export):
    first = export("parchment").read_bytes()
    assert export("parchment").read_bytes() == first
    reader = PdfReader("drivethru/wounds.pdf", strict=True)
    info, catalog = reader.metadata, reader.root_object
    assert first.startswith(b"%PDF-1.4") and len(reader.trailer["/ID"]) == 2
    assert info["/GTS_PDFXVersion"] == info["/GTS_PDFXConformance"] == "PDF/X-1a:2003"
    assert (info["/Trapped"], info.title) == ("/False", "Wound cards")
    assert info.creation_date and info.modification_date
    assert set(catalog) == {"/Type", "/Pages", "/PageMode", "/OutputIntents"}
    [intent] = catalog["/OutputIntents"]
    assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", "CGATS TR 001")
    assert intent["/RegistryName"] == "http://www.color.org"
    fonts = [pdf_object for pdf_object in objects(reader) if pdf_object.get("/Type") == "/Font"]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize(("size", "cut"), [("poker", (180, 252)), ("tarot", (198, 342))])
def test_each_back_comes_before_its_front_with_an_eighth_of_an_inch_of_bleed(cli, size, cut):
    options = ("--only", "B01,M01,X01", "--copies", 2, "--card-size", size)
    cli.ok("export", "drivethru", "wounds", "mishaps", *options)
    texts = pdfs.pages("output/drivethru/wounds.pdf")
    assert texts[::2] == ["Wound Bludgeoning", "Wound Magic"] * 2
    assert [text[-3:] for text in texts[1::2]] == ["B01", "M01"] * 2
    pages = PdfReader("output/drivethru/mishaps.pdf").pages
    assert len(pages) == 4
    for page in pages:
        assert page["/MediaBox"] == page["/BleedBox"] == [0, 0, cut[0] + 18, cut[1] + 18]
        assert page["/TrimBox"] == [9, 9, cut[0] + 9, cut[1] + 9]
    for image in pdfs.images("output/drivethru/mishaps.pdf", 72)[:2]:
        assert len(image.crop((0, 0, image.width, 8)).getcolors()) == 1  # ground, and no marks
        assert max(image.getpixel((0, 0))) < 128


@pytest.mark.parametrize("theme", THEMES)
def test_everything_is_opaque_cmyk_within_the_limit_and_body_text_is_black(export, theme):
    reader = PdfReader(path := export(theme))
    keys = {key for pdf_object in objects(reader) for key in pdf_object}
    assert not keys & {"/SMask", "/Mask", "/Group", "/Annots", "/AA", "/ArtBox"}
    steps = operations(reader)
    others = {b"rg", b"g", b"cs", b"sc", b"scn", b"sh", b"gs", b"inline image"}
    assert not {name.lower() for _, name in steps} & others
    assert 1 <= max(sum(inks) for inks, name in steps if name.lower() == b"k") <= MOST_INK
    for image in of_subtype(reader, "/Image"):
        assert highest_ink(stored_inks(image)) <= MOST_INK
    with pdfplumber.open(path) as document:
        images = [image for page in document.pages for image in page.images]
        body = [letter for letter in document.pages[1].chars if "Regular" in letter["fontname"]]
    assert {letter["non_stroking_color"] for letter in body if letter["size"] >= 7.5} == {
        (0, 0, 0, 1)
    }
    assert bool(images) == (theme in ("parchment", "ours.toml"))
    for image in images:
        pixels_wide, pixels_high = image["srcsize"]
        dpi = 72 * min(pixels_wide / image["width"], pixels_high / image["height"])
        assert dpi > 299.9


@needs_ghostscript
@pytest.mark.parametrize("theme", THEMES)
def test_no_pixel_has_more_ink_than_the_limit(export, theme):
    assert 1 <= max(map(highest_ink, ghostscript(export(theme), "tiff32nc"))) <= MOST_INK


@needs_ghostscript
@pytest.mark.parametrize("theme", ["parchment", "color"])
def test_a_proof_has_the_colors_of_the_kit(export, theme):
    export(theme, "gamecrafter")
    names = ["back-bludgeoning", "B01", "back-magic", "M01"]
    for name, proof in zip(names, ghostscript(export(theme), "png16m"), strict=True):
        with Image.open(f"gamecrafter/wounds-{name}.png") as image:
            apart = ImageChops.difference(proof.reduce(25), image.reduce(25))
        assert sum(ImageStat.Stat(apart).mean) / 3 < 10


def test_light_text_on_dark_paper_is_kept_with_a_warning(cli, write):
    theme = write("night.toml", 'format = 1\n[colors]\npaper = "#101018"\nink = "#FFFFFF"')
    ran = cli("export", "drivethru", "mishaps", "--only", "X01", "--theme", theme)
    assert ran.status == 0
    assert "body text is not the black" in ran.err
