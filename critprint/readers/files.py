"""A user's file as bytes, as text or as a zip, within the limits."""

import codecs
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, option, quote, warn

if TYPE_CHECKING:
    from zipfile import ZipFile


# A wider guess turns Chloé into Chloй, so any other encoding has to be named.
_UNICODE = ("ascii", "utf_8", "utf_16", "utf_32")
_WINDOWS = "cp1252"
BYTE_ORDER_MARK = "\ufeff"

_PASTE = "Copy its text into a .txt file, or its table into a spreadsheet."
_OTHER_FORMATS = {
    (".pdf",): ("a PDF", _PASTE),
    (".doc", ".docx", ".odt", ".rtf", ".pages"): ("a word processor's file", _PASTE),
    (".xls", ".numbers"): ("another kind of workbook", "Save it as .xlsx, .ods or .csv."),
    (".mht", ".mhtml", ".webarchive"): ("a web archive", "Save the page as HTML only."),
    (".png", ".jpg", ".jpeg"): ("a picture", "Type what it shows into a spreadsheet."),
    (".pcg",): ("a PCGen character", "Export its stat block from PCGen, as text or HTML."),
}


class Decoded(NamedTuple):
    """A file's exact text, with the encoding that turns it back into the same bytes."""

    text: str
    encoding: str

    @property
    def plain_text(self) -> str:
        return plain_text(self.text)


def plain_text(text: str) -> str:
    """The text with '\\n' for every line ending and no byte-order marks."""
    return text.replace(BYTE_ORDER_MARK, "").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The whole file. One that cannot be read, or is longer than `limit` bytes, is refused."""
    where = str(path)
    try:
        if path.is_dir():
            raise CritprintError(Problem(where, "is a folder", "Name a file inside it."))
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe has no size to ask for beforehand
    except (FileNotFoundError, ValueError):  # the latter for a name that no file can have
        raise CritprintError(Problem(where, "does not exist", "Check its name.")) from None
    except OSError as error:
        raise CritprintError(Problem(where, f"cannot be read: {error.strerror}")) from None
    check_size(len(data), limit, where)
    return data


def check_size(size: int, limit: int, where: str) -> None:
    """Refuse a file whose size is past a limit. Both are in bytes."""
    if size > limit:
        what = f"is past the limit of {limit / limits.MIB:g} MiB"
        raise CritprintError(Problem(where, what, "Check that it is the right file, or split it."))


def read_text(
    path: Path, encoding: str | None, limit: int = limits.FILE_BYTES, *, allow_empty: bool = False
) -> str:
    """The file's text, with '\\n' for every line ending and no byte-order marks.

    A format such as PDF is refused by its name, and so is an empty file, unless `allow_empty` is
    set.
    """
    data = read_bytes(path, limit)
    for suffixes, (format_name, hint) in _OTHER_FORMATS.items():
        if path.suffix.lower() in suffixes and not _is_misnamed_text(path, data):
            raise CritprintError(Problem(path.name, f"is {format_name}, which is not read", hint))
    text = decode(data, path.name, encoding).plain_text
    if not text.strip() and not allow_empty:
        raise CritprintError(Problem(path.name, "is empty"))
    return text


def read_toml_text(path: Path, encoding: str | None) -> str:
    """The text of a TOML file.

    TOML is UTF-8 by its standard, so `encoding` is only for a file that is not Unicode.
    """
    data = read_bytes(path, limits.TEXT_BYTES)
    return decode(data, path.name, encoding, may_be_unicode=True).plain_text


def _is_misnamed_text(path: Path, data: bytes) -> bool:
    """Whether a .rtf, .doc or .xls file is really plain text, as web sites often export it."""
    format_signatures = (b"{\\rtf", b"\xd0\xcf", b"PK")
    return path.suffix.lower() in (".rtf", ".doc", ".xls") and not data.startswith(
        format_signatures
    )


def decode(
    data: bytes, file_name: str, named_encoding: str | None, *, may_be_unicode: bool = False
) -> Decoded:
    """A file's bytes as text, in the named encoding or else in Unicode or Windows-1252.

    If `may_be_unicode` is set, Unicode is recognized even when another encoding is named. A guess
    of Windows-1252 gets a warning, and bytes that are not text are refused.
    """
    try:
        if named_encoding and not may_be_unicode:
            encoding = named_encoding
        else:
            encoding = _detect_encoding(data, codecs.lookup(named_encoding or _WINDOWS).name)
        text = data.decode(encoding)
    except LookupError:
        what = f"{quote(str(named_encoding))} is unknown. Try one like cp1251."
        raise OptionError("encoding", what) from None
    except ValueError:
        if not named_encoding:
            raise _not_text_error(data, file_name) from None
        hint = f"Give another {option('encoding')}, or leave it out."
        raise CritprintError(Problem(file_name, f"is not {named_encoding} text", hint)) from None
    if "\0" in text:
        raise _not_text_error(data, file_name)
    if not named_encoding and encoding == _WINDOWS and not text.isascii():
        advice = f"If wrong, use {option('encoding')}."
        warn(f"{file_name} is not Unicode and was read as Windows-1252. {advice}")
    if codecs.lookup(encoding).name == "utf-16" and data.startswith(codecs.BOM_UTF16_BE):
        return Decoded(BYTE_ORDER_MARK + text, "utf-16-be")  # plain utf-16 would swap its bytes
    if not data:
        encoding = named_encoding or "ascii"
    return Decoded(text, encoding)


def _detect_encoding(data: bytes, other_than_unicode: str) -> str:
    """The first encoding that fits every byte: a byte-order mark's, UTF-8, or the other one.

    It raises a ValueError if none does.
    """
    from charset_normalizer import from_bytes  # late, as a plain roll reads no file

    match = from_bytes(
        data,
        cp_isolation=[*_UNICODE, other_than_unicode],
        preemptive_behaviour=False,  # a saved web page's own label is often out of date
        # The library would judge a sample as prose, and dice such as 1d8−1 look like noise to it.
        steps=1,
        chunk_size=0,
    ).best()
    if match is None:
        raise ValueError("no encoding fits")
    return match.encoding


def _not_text_error(data: bytes, file_name: str) -> CritprintError:
    """The error for bytes that are not text."""
    hint = f"Save it as UTF-8 text, or name its encoding with {option('encoding')}."
    if data.startswith(b"PK"):
        hint = "A workbook's name must end in .xlsx or .ods, and a portfolio's in .por."
    return CritprintError(Problem(file_name, "is not text that critprint can read", hint))


@contextmanager
def parsing(problem: Problem, *failures: type[Exception]) -> Iterator[None]:
    """Report `problem` if a parser raises one of `failures`. Other errors are not the file's.

    Only a lack of memory is reported too, in words of its own.
    """
    try:
        yield
    except failures as error:
        raise CritprintError(problem) from error
    except MemoryError:
        what = "there is not enough memory to read it"
        raise CritprintError(Problem(problem.where, what)) from None


def parsing_archive(path: Path, *failures: type[Exception]) -> AbstractContextManager[None]:
    """Report a workbook or a portfolio as damaged if a parser raises one of `failures`."""
    what = f"is damaged, locked with a password, or not really a {path.suffix} file"
    hint = "Save it again from the program that made it. Plain text must be named .csv or .txt."
    return parsing(Problem(path.name, what, hint), *failures)


def checked_zip(data: bytes, path: Path) -> "ZipFile":
    """Open a zip's bytes. One that is empty, damaged, or too large once unpacked is refused."""
    import lzma
    import zlib
    from zipfile import BadZipFile, ZipFile

    if not data:
        raise CritprintError(Problem(path.name, "is empty"))
    # The zipfile module has no one error for a bad archive. A password gives a RuntimeError, and
    # a wrong offset or name a ValueError. Each way of packing has an error of its own.
    bad_directory = (BadZipFile, RuntimeError, ValueError, OverflowError)
    bad_packing = (EOFError, OSError, zlib.error, lzma.LZMAError)
    with parsing_archive(path, *bad_directory):
        archive = ZipFile(BytesIO(data))
    size = sum(member.file_size for member in archive.infolist())
    check_size(size, limits.UNPACKED_BYTES, f"{path.name}, unpacked")
    with parsing_archive(path, *bad_directory, *bad_packing):
        if archive.testzip() is not None:  # which also proves those sizes true
            raise BadZipFile
    return archive
