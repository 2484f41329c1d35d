"""A user's file as bytes, as text or as a zip, within the limits."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, option, quote, warn

if TYPE_CHECKING:
    from zipfile import ZipFile


_PASTE = "Copy its text into a .txt file, or its table into a spreadsheet."
_OTHER_FORMATS = {
    (".pdf",): ("a PDF", _PASTE),
    (".doc", ".docx", ".odt", ".rtf", ".pages"): ("a word processor's file", _PASTE),
    (".xls", ".numbers"): ("another kind of workbook", "Save it as .xlsx, .ods or .csv."),
    (".mht", ".mhtml", ".webarchive"): ("a web archive", "Save the page as HTML only."),
    (".png", ".jpg", ".jpeg"): ("a picture", "Type what it shows into a spreadsheet."),
    (".pcg",): ("a PCGen character", "Export its stat block from PCGen, as text or HTML."),
}


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The whole file, unless it cannot be read or is longer than `limit` bytes."""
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
    if len(data) > limit:
        what = f"is past the limit of {limit / limits.MIB:g} MiB"
        raise CritprintError(Problem(where, what, "Check that it is the right file, or split it."))
    return data


def read_text(
    path: Path, encoding: str | None, limit: int = limits.FILE_BYTES, *, allow_empty: bool = False
) -> str:
    """The file's text, with '\\n' for every line ending and no byte-order marks."""
    data = read_bytes(path, limit)
    for suffixes, (kind, hint) in _OTHER_FORMATS.items():
        if path.suffix.lower() in suffixes and not _is_misnamed_text(path, data):
            raise CritprintError(Problem(path.name, f"is {kind}, which is not read", hint))
    text = _decode(data, path.name, encoding) if encoding else _detect(data, path.name)
    if text is None or "\0" in text:
        hint = (
            f"Save it as UTF-8 text, or name its encoding with {option('encoding')}. "
            "A workbook's name must end in .xlsx or .ods, and a portfolio's in .por."
        )
        hint = "Save it as UTF-8 text." if path.suffix.lower() == ".toml" else hint
        raise CritprintError(Problem(path.name, "is not text that critprint can read", hint))
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip() and not allow_empty:
        raise CritprintError(Problem(path.name, "is empty"))
    return text


def check_limit(count: int, limit: int, noun: str, where: str) -> None:
    if count > limit:
        what = f"is past the limit of {limit:,} {noun}"
        raise CritprintError(Problem(where, what, "Split it, or keep only the part that you need."))


def _is_misnamed_text(path: Path, data: bytes) -> bool:
    """Web sites export plain text under these names, for a spreadsheet or an editor to open."""
    starts = (b"{\\rtf", b"\xd0\xcf", b"PK")
    return path.suffix.lower() in (".rtf", ".doc", ".xls") and not data.startswith(starts)


def _decode(data: bytes, source: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise OptionError(
            "encoding", f"{quote(encoding)} is unknown. Try one like cp1251."
        ) from None
    except ValueError:
        hint = f"Give another {option('encoding')}, or leave it out."
        raise CritprintError(Problem(source, f"is not {encoding} text", hint)) from None


def _detect(data: bytes, source: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode()  # nearly every file, which is spared the slow import
    from charset_normalizer import from_bytes

    # Dice and bonuses look like noise to the library, so its threshold for prose is set aside.
    match = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=float("inf")).best()
    if match and match.encoding == "cp1252" and b"\0" not in data:
        cure = f"If wrong, use {option('encoding')}."
        warn(f"{source} is not Unicode and was read as Windows-1252. {cure}")
    return str(match) if match else None


def checked_zip(data: bytes, path: Path) -> "ZipFile":
    """An archive within the limits, with every member tested, so that reading one cannot fail."""
    import zlib
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

    with suppress(BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        archive = ZipFile(BytesIO(data))
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        if size > limits.UNPACKED_BYTES or len(members) > limits.ZIP_MEMBERS:
            limit = f"{limits.UNPACKED_BYTES // limits.MIB} MiB or {limits.ZIP_MEMBERS:,} files"
            raise CritprintError(Problem(path.name, f"unpacks to more than the limit of {limit}"))
        # No other method can be stopped at a given size.
        bounded = all(member.compress_type in (ZIP_STORED, ZIP_DEFLATED) for member in members)
        if bounded and archive.testzip() is None:
            return archive
    raise damaged(path) if data else CritprintError(Problem(path.name, "is empty"))


def damaged(path: Path) -> CritprintError:
    what = f"is damaged, locked with a password, or not really a {path.suffix} file"
    hint = "Save it again from the program that made it. Plain text must be named .csv or .txt."
    return CritprintError(Problem(path.name, what, hint))
