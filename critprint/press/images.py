"""The textures and pictures of one PDF, each stored once and with no transparency."""

import zlib
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from critprint.press.colour import WHITE, Colour, ColourSpace, mix
from critprint.press.pictures import Picture, for_print

Texture = Literal["paper", "ground"]

SHADES = 32  # of grey in a texture's file, where 0 is its edge


class Images:
    """Gives each image the name by which a page draws it."""

    def __init__(self, canvas: Canvas, space: ColourSpace) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._space = space
        self._textures: dict[tuple[Texture, Colour, Colour], str] = {}
        self._pictures: dict[tuple[Picture, Colour], tuple[str, float]] = {}

    def texture(self, texture: Texture, edge: Colour, clearest: Colour) -> str:
        """One grey image serves every colour, under a palette of its own."""
        key = (texture, edge, clearest)
        if key not in self._textures:
            name = self._textures[key] = f"T{len(self._textures)}"
            shades = (mix(edge, clearest, shade / (SHADES - 1)) for shade in range(SHADES))
            table = bytes(round(255 * part) for it in shades for part in self._space.components(it))
            indexed = f"[/Indexed /{self._space.name} {SHADES - 1} <{table.hex()}>]"
            self._store(name, *_deflated(texture), indexed, "/FlateDecode")
        return self._textures[key]

    def picture(self, picture: Picture, width: float, ground: Colour) -> str:
        """It is stored at the end, when the greatest width at which it prints is known."""
        key = (picture, ground if picture.transparent else WHITE)
        name, widest = self._pictures.get(key, (f"P{len(self._pictures)}", 0))
        self._pictures[key] = (name, max(width, widest))
        return name

    def store_pictures(self) -> None:
        for (picture, ground), (name, width) in self._pictures.items():
            image, file = self._space.picture(for_print(picture, width, ground)), BytesIO()
            image.save(file, "JPEG", quality=92, subsampling=0)
            # A JPEG holds CMYK inverted.
            decode = "1 0 " * 4 if image.mode == "CMYK" else "0 1 " * 3
            space = f"/{self._space.name}"
            self._store(
                name, image.size, file.getvalue(), space, "/DCTDecode", Decode=f"[{decode}]"
            )

    def _store(
        self, name: str, size: tuple[int, int], data: bytes, space: str, packing: str, **more: str
    ) -> None:
        entries = {"Type": "/XObject", "Subtype": "/Image", "Width": size[0], "Height": size[1]}
        entries |= {"BitsPerComponent": 8, "ColorSpace": space, "Filter": packing}
        stream = PDFStream(PDFDictionary(entries | {"Interpolate": "true"} | more), data)
        self._document.addForm(name, stream)


@cache
def _deflated(texture: Texture) -> tuple[tuple[int, int], bytes]:
    with Image.open(str(files("critprint.data") / "art" / f"{texture}.png")) as image:
        return image.size, zlib.compress(image.tobytes(), 2)
