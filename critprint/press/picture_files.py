"""Opening a picture's file, or refusing it by name as damaged or too large."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from warnings import catch_warnings

from PIL import Image

from critprint import limits
from critprint.errors import CritprintError, Problem

_SMALLER = "Save a smaller copy."


@contextmanager
def opened_picture(path: Path) -> Iterator[Image.Image]:
    with (
        refusing_picture(path),
        catch_warnings(action="ignore"),
    ):  # of odd EXIF and of size
        if path.stat().st_size > limits.PICTURE_BYTES:
            raise _too_large(path, f"{limits.PICTURE_BYTES // limits.MIB} MiB")
        if _webp_pixels(path) > limits.WEBP_PIXELS:
            limit = f"{limits.WEBP_PIXELS // 10**6} megapixels for a WebP"
            raise _too_large(path, limit, "Save it as a JPEG, or save a smaller copy.")
        with Image.open(path, formats=("PNG", "JPEG", "WEBP")) as image:
            _check_size(image, path)
            yield image


def _webp_pixels(path: Path) -> int:
    """From the header, as Pillow takes memory for a whole WebP before it will tell the size."""
    with path.open("rb") as file:
        header = file.read(30)

    def field(byte: int, bits: int, skip: int = 0) -> int:
        return (int.from_bytes(header[byte:], "little") >> skip) % (1 << bits)

    return {
        b"WEBPVP8 ": field(26, 14) * field(28, 14),
        b"WEBPVP8L": (field(21, 14) + 1) * (field(21, 14, skip=14) + 1),
        b"WEBPVP8X": (field(24, 24) + 1) * (field(27, 24) + 1),
    }.get(header[8:16], 0)


def _check_size(image: Image.Image, path: Path) -> None:
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise Image.DecompressionBombError
    if max(image.size) > min(image.size) * limits.PICTURE_ASPECT:
        raise _too_large(path, f"{limits.PICTURE_ASPECT} times as long as it is wide", "Crop it.")


@contextmanager
def refusing_picture(path: Path) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise _too_large(path, f"{limits.PICTURE_PIXELS // 10**6} megapixels") from None
    except MemoryError:
        what = "there is not enough memory for this picture"
        raise CritprintError(Problem(path.name, what, _SMALLER)) from None
    except (OSError, SyntaxError, ValueError):
        what = "the file is damaged, or is not a PNG, JPEG or WebP picture"
        raise CritprintError(Problem(path.name, what, "Save it again as one of those.")) from None


def _too_large(path: Path, limit: str, hint: str = _SMALLER) -> CritprintError:
    what = f"the picture is past the limit of {limit}"
    return CritprintError(Problem(path.name, what, hint))
