"""The marks by which critprint knows a file that it wrote, and whether anyone has changed it.

A PDF shows a change by its structure. An editor may keep the mark of an image, a JSON file or a
web page, so those also carry a checksum. One that an earlier release wrote has only the mark.
"""

import re
import zlib
from typing import Literal

Origin = Literal["ours", "changed", "unknown"]

_PDF = b"%PDF"
_PNG = b"\x89PNG"
_JSON = b"{"
_HTML = b"<!doctype html"
_LICENSE = b"OPEN GAME CONTENT IN CRITPRINT"  # the first line of data/OGL.txt
_SIGNATURES = (_PDF, _PNG, _JSON, _HTML, _LICENSE)  # how each kind that a job may replace begins

_JSON_MARK = b'"generator": "critprint"'
_MARKS = (  # how each kind of file names critprint as its maker
    # A viewer that saves a player's notes in a PDF rewrites its header or adds a second end.
    rb"%PDF.{1,20} ReportLab (?!.*\n%%EOF\s*\S).*/Creator \(critprint [0-9]",
    # A PNG names its software in a text chunk near its start.
    rb"\x89PNG.{1,200}tEXtSoftware\x00critprint",
    rb"\{\s*" + _JSON_MARK,
    rb'<!doctype html>.*(<meta name="generator" content="critprint|<p class="credit scriptless">)',
    _LICENSE,
)
_CHECKSUM = rb"critprint checksum ([0-9a-f]{8})"
_PNG_END_LENGTH = 12  # bytes in the chunk that closes every PNG


def is_same_kind(old: bytes, new: bytes) -> bool:
    """Whether two files are both PDFs, PNGs, JSON objects, web pages or copies of the license.

    An empty old file is of every kind. Otherwise, two files of any other kind never match.
    """
    return not old or any(
        new.startswith(signature) and old[: len(signature)].lower() == signature.lower()
        for signature in _SIGNATURES
    )


def with_checksum_if_possible(content: bytes) -> bytes:
    """A PNG, a web page or a JSON file that names critprint, with a checksum of its bytes added.

    The checksum goes where the programs that read the file pass over it. Any other file, such as a
    PDF, is returned unchanged.
    """
    seal = _checksum_bytes_for(content, b"%08x" % zlib.crc32(content))
    if content.startswith(_PNG):
        return content[:-_PNG_END_LENGTH] + seal + content[-_PNG_END_LENGTH:]
    if content.startswith(_JSON):
        return content.replace(_JSON_MARK, _JSON_MARK + seal, 1)
    return content + seal


def origin_of(content: bytes) -> Origin:
    """Whether a file is 'ours' as critprint wrote it, has been 'changed' since, or is 'unknown'.

    A mark is the text in which a file names critprint as its maker. A PDF shows a change by its
    structure, and any other file by its checksum. One with a mark and no checksum counts as ours.
    """
    is_marked = any(re.match(mark, content, re.DOTALL) for mark in _MARKS)
    if content.startswith(_PDF):
        if is_marked:
            return "ours"
        return "changed" if _creator(content).startswith("critprint ") else "unknown"
    if checksum := re.search(_CHECKSUM, content):
        unsealed = content.replace(_checksum_bytes_for(content, checksum[1]), b"", 1)
        return "ours" if zlib.crc32(unsealed) == int(checksum[1], 16) else "changed"
    return "ours" if is_marked else "unknown"


def _checksum_bytes_for(content: bytes, checksum: bytes) -> bytes:
    """The PNG chunk, JSON key or HTML comment that holds a checksum in a file of this kind.

    It is empty for any other kind of file.
    """
    words = b"critprint checksum " + checksum
    if content.startswith(_PNG):
        text = b"Comment\x00" + words
        chunk = b"tEXt" + text
        return len(text).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    if content.startswith(_JSON):
        return b',\n  "generatorNote": "%s"' % words
    if content.startswith(_HTML):
        return b"<!-- %s -->\n" % words
    return b""


def _creator(pdf: bytes) -> str:
    """The program that first made a PDF, or '' if the PDF cannot be opened.

    Most viewers go on naming that program when they save the file.
    """
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(pdf) as document:
            return str(document.get_metadata_value("Creator"))
    except pypdfium2.PdfiumError:
        return ""
