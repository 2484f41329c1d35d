"""A user's file as bytes, as text or as a zip, within the limits."""

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, option, quote, warn

if TYPE_CHECKING:
    from zipfile import ZipFile


_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of trust


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The whole file, unless it cannot be read or is longer than `limit` bytes."""
    where = str(path)
    try:
        if path.is_dir():
            raise CritprintError(Problem(where, "is a folder", "Name a file inside it."))
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe has no size to ask for beforehand
    except FileNotFoundError:
        raise CritprintError(Problem(where, "does not exist", "Check its name.")) from None
    except OSError as error:
        raise CritprintError(Problem(where, f"cannot be read: {error.strerror}")) from None
    if len(data) > limit:
        what = f"is past the limit of {limit / limits.MIB:g} MiB"
        raise CritprintError(Problem(where, what, "Check that it is the right file, or split it."))
    return data


def read_text(path: Path, encoding: str | None, limit: int = limits.FILE_BYTES) -> str:
    """The file's text, with '\\n' for every line ending and no byte-order marks."""
    data = read_bytes(path, limit)
    text = _decode(data, path.name, encoding) if encoding else _detect(data, path.name)
    if text is None or "\0" in text:
        hint = (
            f"Save it as UTF-8 text, or name its encoding with {option('encoding')}. "
            "A workbook's name must end in .xlsx or .ods, and a portfolio's in .por."
        )
        hint = "Save it as UTF-8 text." if path.suffix.lower() == ".toml" else hint
        raise CritprintError(Problem(path.name, "is not text that critprint can read", hint))
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise CritprintError(Problem(path.name, "is empty"))
    return text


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
    from charset_normalizer import from_bytes

    # Dice and bonuses look like noise to the library, so its scores for prose are set aside.
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    )
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in str(match):
        return None
    if match.encoding == "cp1252":
        cure = f"If wrong, use {option('encoding')}."
        warn(f"{source} is not Unicode and was read as Windows-1252. {cure}")
    return str(match)


def open_zip(path: Path) -> "ZipFile":
    """The archive, with every member already checked, so that reading one cannot fail."""
    from zipfile import ZipFile

    return ZipFile(unpack_zip(path))


def unpack_zip(path: Path) -> BytesIO:
    """An uncompressed copy of a zip, whose members are no larger than they claim to be."""
    import zlib
    from zipfile import BadZipFile, ZipFile

    data = read_bytes(path)
    if not data:
        raise CritprintError(Problem(path.name, "is empty"))
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_size(archive, path.name)
            return _stored_copy(archive)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise damaged(path) from None


def damaged(path: Path) -> CritprintError:
    what = f"is damaged, locked with a password, or not really a {path.suffix} file"
    hint = "Save it again from the program that made it. Plain text must be named .csv or .txt."
    return CritprintError(Problem(path.name, what, hint))


def _check_size(archive: "ZipFile", source: str) -> None:
    members = archive.infolist()
    if (
        len(members) > limits.ZIP_MEMBERS
        or sum(m.file_size for m in members) > limits.UNPACKED_BYTES
    ):
        limit = f"{limits.UNPACKED_BYTES // limits.MIB} MiB or {limits.ZIP_MEMBERS:,} files"
        raise CritprintError(Problem(source, f"unpacks to more than the limit of {limit}"))


def _stored_copy(archive: "ZipFile") -> BytesIO:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

    copy = BytesIO()
    with ZipFile(copy, "w") as stored:
        for name, member in {each.filename: each for each in archive.infolist()}.items():
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("other methods cannot be stopped at a given size")
            with archive.open(member) as file:
                stored.writestr(ZipInfo(name), file.read(member.file_size + 1))
    copy.seek(0)
    return copy
