"""Writes PNG files, compressing on a second core while the first renders.

Pillow tries every filter on every row, which takes longer than the compression and saves little on
a card's mottled paper. So the rows are stored unfiltered here.
"""

import struct
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PIL.Image import Image

_Item = TypeVar("_Item")

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB_FORMAT = bytes([8, 2, 0, 0, 0])  # 8 bits a channel, RGB, deflated, usual filters, no interlace
_NO_FILTER = b"\0"  # stands before each row
_PER_METER = 1  # the unit of a PNG's resolution
_METERS_PER_INCH = 0.0254
_COMPRESSION_LEVEL = 3
_SOFTWARE_TAG = b"Software\0critprint"  # so that a later export may replace the file


def png_files(images: Iterable[Image], dpi: float) -> Iterator[bytes]:
    """The PNG file of each RGB image, in order."""
    return _map_in_background(partial(png_bytes, dpi=dpi), images, threads=2)


def png_bytes(image: Image, dpi: float) -> bytes:
    """The PNG file of one RGB image."""
    return _png_file(image.size, dpi, zlib.compress(_scanlines(image), _COMPRESSION_LEVEL))


def png_from_strips(strips: Iterable[Image], size: tuple[int, int], dpi: float) -> bytes:
    """The PNG file of a large RGB image that comes in strips from the top, and is never whole."""
    compressor = zlib.compressobj(_COMPRESSION_LEVEL)

    def compress(strip: Image) -> bytes:
        return compressor.compress(_scanlines(strip))

    # One thread, as the strips must reach the compressor in order.
    parts = _map_in_background(compress, strips, threads=1)
    compressed = b"".join(parts)
    return _png_file(size, dpi, compressed + compressor.flush())


def _map_in_background(
    work: Callable[[_Item], bytes], items: Iterable[_Item], threads: int
) -> Iterator[bytes]:
    """Works on the items in other threads while the next is made, and gives the results in order.

    At most one more item is held than there are threads, so memory does not grow with their number.
    The items are made in the caller's thread, because PDFium must never run in two at once.
    """
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[bytes]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


def _scanlines(image: Image) -> bytes:
    """An image's pixels as a PNG holds them before they are compressed."""
    pixels = memoryview(image.tobytes())
    row_length = 3 * image.width
    rows = [pixels[start : start + row_length] for start in range(0, len(pixels), row_length)]
    return _NO_FILTER.join([b"", *rows])


def _png_file(size: tuple[int, int], dpi: float, compressed_rows: bytes) -> bytes:
    per_meter = round(dpi / _METERS_PER_INCH)
    chunks = [
        _chunk(b"IHDR", struct.pack(">II", *size) + _RGB_FORMAT),
        _chunk(b"tEXt", _SOFTWARE_TAG),
        _chunk(b"pHYs", struct.pack(">IIB", per_meter, per_meter, _PER_METER)),
        _chunk(b"IDAT", compressed_rows),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(content, zlib.crc32(kind))
    return len(content).to_bytes(4) + kind + content + checksum.to_bytes(4)
