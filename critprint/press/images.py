"""The textures and pictures of one PDF, each stored once and with no transparency."""

import zlib
from functools import cache
from io import BytesIO
from math import ceil
from pkgutil import get_data
from struct import unpack_from
from typing import Literal

from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from critprint.press.colour import WHITE, Colour, ColourSpace, mix
from critprint.press.paper import INCH, Size
from critprint.press.pictures import Picture, for_print

Texture = Literal["paper", "ground"]
Pixels = tuple[int, int]

SHADES = 32  # of grey in a texture's file, where 0 is its edge


class Images:
    """Gives each image the name by which a page draws it."""

    def __init__(self, canvas: Canvas, space: ColourSpace) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._space = space
        self._textures: dict[tuple[Texture, Pixels, Colour, Colour], str] = {}
        self._pictures: dict[tuple[Picture, Colour], tuple[str, float]] = {}

    def texture(self, texture: Texture, size: Size, edge: Colour, clearest: Colour) -> str:
        """One grey image serves every colour, under a palette of its own."""
        least = self._pixels(size.width), self._pixels(size.height)
        key = (texture, least, edge, clearest)
        if key not in self._textures:
            name = self._textures[key] = f"T{len(self._textures)}"
            shades = (mix(edge, clearest, shade / (SHADES - 1)) for shade in range(SHADES))
            table = bytes(round(255 * part) for it in shades for part in self._space.components(it))
            indexed = f"[/Indexed /{self._space.name} {SHADES - 1} <{table.hex()}>]"
            pixels, rows = _deflated(texture, least)
            as_png = PDFDictionary({"Predictor": 15, "Columns": pixels[0]})
            self._store(name, pixels, rows, "/FlateDecode", indexed, DecodeParms=as_png)
        return self._textures[key]

    def picture(self, picture: Picture, width: float, ground: Colour) -> str:
        """It is stored at the end, when the greatest width at which it prints is known."""
        key = (picture, ground if picture.transparent else WHITE)
        name, widest = self._pictures.get(key, (f"P{len(self._pictures)}", 0))
        self._pictures[key] = (name, max(width, widest))
        return name

    def store_pictures(self) -> None:
        for (picture, ground), (name, width) in self._pictures.items():
            least = self._pixels(width), self._pixels(width * picture.height / picture.width)
            image = self._space.picture(_enlarged(for_print(picture, width, ground), least))
            self._store(name, image.size, *_packed(image), f"/{self._space.name}")

    def _pixels(self, points: float) -> int:
        return ceil(points / INCH * self._space.dpi)

    def _store(
        self, name: str, size: Pixels, data: bytes, packing: str, space: str, **more: object
    ) -> None:
        entries = {"Type": "/XObject", "Subtype": "/Image", "Width": size[0], "Height": size[1]}
        entries |= {"BitsPerComponent": 8, "ColorSpace": space, "Filter": packing}
        entries["Interpolate"] = "false" if self._space.dpi else "true"
        self._document.addForm(name, PDFStream(PDFDictionary(entries | more), data))


def _enlarged(image: Image.Image, least: Pixels) -> Image.Image:
    size = max(image.width, least[0]), max(image.height, least[1])
    return image.resize(size, Image.Resampling.BILINEAR)


def _packed(image: Image.Image) -> tuple[bytes, str]:
    if image.mode == "CMYK":  # JPEG's ripples would pass the limit on ink
        return zlib.compress(image.tobytes()), "/FlateDecode"
    image.save(file := BytesIO(), "JPEG", quality=92, subsampling=0)
    return file.getvalue(), "/DCTDecode"


@cache
def _deflated(texture: Texture, least: Pixels) -> tuple[Pixels, bytes]:
    """A PDF takes a grey PNG's rows as they are packed, so they are seldom unpacked."""
    png = get_data("critprint.data", f"art/{texture}.png") or b""
    if any(least):
        _enlarged(Image.open(BytesIO(png)), least).save(file := BytesIO(), "PNG", compress_level=2)
        png = file.getvalue()
    rows, start = [], 8  # past the signature
    while start < len(png):
        length, kind = unpack_from(">I4s", png, start)
        rows += [png[start + 8 : start + 8 + length]] * (kind == b"IDAT")
        start += length + 12  # with its checksum
    return unpack_from(">II", png, 16), b"".join(rows)
