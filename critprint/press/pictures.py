"""A group's own pictures: opened or refused by name, turned upright, and scaled down for print."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from warnings import catch_warnings

from PIL import ExifTags, Image

from critprint import limits
from critprint.errors import CritprintError, Problem, warn
from critprint.press.color import Color
from critprint.press.paper import INCH, Rect

PRINT_DPI = 300
COARSE_DPI = 150

_SAVE_SMALLER_HINT = "Save a smaller copy."
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations
_STRIP_ROWS = 256  # rows converted at a time, so that a large picture is never held twice


class Picture(NamedTuple):
    """A picture file that is known to open. Its pixels are read again when it is printed."""

    path: Path
    width: int  # in pixels, when upright
    height: int
    transparent: bool

    def within(self, area: Rect) -> Rect:
        """The place of the whole picture, as large as the area allows."""
        return self._centered(area, min(area.width / self.width, area.height / self.height))

    def over(self, area: Rect) -> Rect:
        """The place of the picture when it is just large enough to cover the area."""
        return self._centered(area, max(area.width / self.width, area.height / self.height))

    def _centered(self, area: Rect, scale: float) -> Rect:
        x, y = area.center
        width = self.width * scale
        height = self.height * scale
        return Rect(x - width / 2, y - height / 2, width, height)


def find_picture(path: Path, where: str) -> Picture | None:
    """The picture in a file; or None, with a warning that starts with `where`, if there is none.

    A file that is damaged or past the limits is refused.
    """
    with _refusing_faults(path):
        if not path.is_file():
            warn(f"{where}: there is no picture {path}, so it is left out.")
            return None
        return _examined(path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=1024)
def _examined(path: Path, saved_at: int) -> Picture:
    """Decodes a picture once, so that a damaged file is refused before anything is printed.

    `saved_at` only keeps the cache from answering for a file that has changed since.
    """
    with _opened(path) as image:
        turned = _orientation(image) in _ON_ITS_SIDE
        width, height = (image.height, image.width) if turned else image.size
        image.draft(None, (1, 1))
        image.load()
        return Picture(path, width, height, image.has_transparency_data)


def for_print(picture: Picture, width_in_points: float, ground: Color) -> Image.Image:
    """The picture's pixels, upright and in RGB, to be printed `width_in_points` wide.

    It is scaled down to `PRINT_DPI`, and the color `ground` shows where it is transparent. A
    picture that will look coarse gets a warning.
    """
    from PIL import ImageOps  # late, as few jobs have pictures

    dpi = picture.width / width_in_points * INCH
    if dpi < COARSE_DPI:
        warn(
            f"{picture.path.name} prints at {int(dpi)} dpi and may look coarse. "
            f"One {round(width_in_points / INCH * PRINT_DPI):,} pixels wide would be sharp."
        )
    with _opened(picture.path) as image:
        scale = min(1, PRINT_DPI / dpi)
        width, height = (max(1, round(side * scale)) for side in image.size)
        image.draft(None, (2 * width, 2 * height))
        narrow = Image.new("RGB", (width, image.height))
        for top in range(0, image.height, _STRIP_ROWS):
            strip = image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))
            narrow.paste(_resized(_flattened(strip, ground), width, strip.height), (0, top))
        small = _resized(narrow, width, height)
        small.getexif()[ExifTags.Base.Orientation] = _orientation(image)
        return ImageOps.exif_transpose(small)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    """Opens a picture, refusing one that is damaged or past the limits."""
    with _refusing_faults(path), catch_warnings(action="ignore"):  # of odd EXIF and of size
        if path.stat().st_size > limits.ART_BYTES:
            raise _too_large(path, f"{limits.ART_BYTES // limits.MIB} MiB")
        with Image.open(path, formats=("PNG", "JPEG", "WEBP")) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            yield image


@contextmanager
def _refusing_faults(path: Path) -> Iterator[None]:
    """Turns Pillow's failures on a picture into errors that name its file."""
    try:
        yield
    except Image.DecompressionBombError:
        raise _too_large(path, f"{limits.PICTURE_PIXELS // 10**6} megapixels") from None
    except MemoryError:
        what = "there is not enough memory for this picture"
        raise CritprintError(Problem(path.name, what, _SAVE_SMALLER_HINT)) from None
    except (OSError, SyntaxError, ValueError):
        what = "the file is damaged, or is not a PNG, JPEG or WebP picture"
        raise CritprintError(Problem(path.name, what, "Save it again as one of those.")) from None


def _too_large(path: Path, limit: str) -> CritprintError:
    return CritprintError(
        Problem(path.name, f"the picture is past the limit of {limit}", _SAVE_SMALLER_HINT)
    )


def _orientation(image: Image.Image) -> object:
    """The EXIF code for how a picture is turned or mirrored, where 1 is upright."""
    return image.getexif().get(ExifTags.Base.Orientation, 1)


def _resized(image: Image.Image, width: int, height: int) -> Image.Image:
    return image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3)


def _flattened(strip: Image.Image, ground: Color) -> Image.Image:
    """A strip of a picture in sRGB, with the ground showing where it is transparent."""
    if strip.mode == "I;16":  # which Pillow would clip to white
        strip = strip.point(lambda gray: gray / 256)
    if strip.mode == "CMYK" and (profile := strip.info.get("icc_profile")):
        from PIL import ImageCms

        srgb = ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):  # a bad profile costs only the exact colors
            converted = ImageCms.profileToProfile(strip, BytesIO(profile), srgb, outputMode="RGB")
            strip = converted or strip
    flat = Image.new("RGBA", strip.size, tuple(round(255 * part) for part in ground))
    return Image.alpha_composite(flat, strip.convert("RGBA")).convert("RGB")
