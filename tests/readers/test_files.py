import struct
import warnings
import zipfile

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sheets import problems_of, write_text, write_zip

from critprint import limits
from critprint.errors import CritprintError, OptionError
from critprint.readers.files import checked_zip, decode, read_bytes, read_text


def open_zip(path):
    with checked_zip(read_bytes(path), path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_file_may_reach_its_limit_but_not_pass_it(tmp_path):
    path = write_text(tmp_path / "a.csv", "x" * limits.MIB)
    assert len(read_bytes(path, limits.MIB)) == limits.MIB
    write_text(path, "x" * (limits.MIB + 1))
    [problem] = problems_of(read_bytes, path, limits.MIB)
    assert problem.what == "is past the limit of 1 MiB"


@pytest.mark.parametrize(("name", "what"), [("", "is a folder"), ("gone.csv", "does not exist")])
def test_what_is_not_a_file_is_named(tmp_path, name, what):
    [problem] = problems_of(read_bytes, tmp_path / name)
    assert (problem.where, problem.what) == (str(tmp_path / name), what)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["João\nInès\n", "€5,×3,+9/+4\n€5,×3,,,;\n", "山田,Борис\n"])
def test_unicode_is_read_without_a_warning(tmp_path, text, encoding):
    assert read_text(write_text(tmp_path / "a.csv", text, encoding), None) == text


def test_windows_1252_is_read_with_a_warning(tmp_path):
    path = write_text(tmp_path / "a.csv", "João;18–20;×3\r\nInès\r", "cp1252")
    with pytest.warns(UserWarning, match="Windows-1252.*encoding"):
        assert read_text(path, None) == "João;18–20;×3\nInès\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Chloé", "Zoë", "Ñu", "O’Hara", "“Red”", "Þór", "Œil", "Ada"])
def test_a_small_party_keeps_its_letters(tmp_path, name, encoding):
    for attack in ("axe +7 (1d8)", "axe +7 (1d8/×3)", "rapier +5 (1d6/18–20)"):
        text = f"name,attack\n{name},{attack}\n"
        with warnings.catch_warnings(record=True, action="always") as caught:
            assert read_text(write_text(tmp_path / "a.csv", text, encoding), None) == text
        assert bool(caught) == (encoding == "cp1252" and not text.isascii())


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_long_file(tmp_path, encoding):
    text = "Ada,axe +7 (1d8)\n" * 20_000 + "Chloé,axe +7 (1d8)\n"
    assert read_text(write_text(tmp_path / "a.csv", text, encoding), None) == text


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_unicode_text_is_read_exactly(text, encoding):
    assert decode(text.encode(encoding), "a.csv", None).plain_text == text


@given(st.text(st.characters(codec="cp1252", exclude_characters="\0\r")))
def test_any_windows_1252_text_is_read_exactly(text):
    text = f"{text} é "  # in Windows-1252, these last bytes cannot be UTF-8
    assume(not text.startswith(("ÿþ", "þÿ")))  # they are the bytes of UTF-16's mark
    with pytest.warns(UserWarning, match="Windows-1252"):
        assert decode(text.encode("cp1252"), "a.csv", None).plain_text == text


@pytest.mark.parametrize(
    "text",
    [
        "Ada,axe −1 (1d8−1)",
        '<meta charset="windows-1252">Zoë',
        "BM,axe +7 (1d8)",  # a bitmap starts so
        "\x1b[1mAda\x1b[0m\x07",  # copied from a terminal
    ],
)
def test_what_a_text_says_does_not_change_how_it_is_read(text):
    assert decode(text.encode(), "a.csv", None).text == text


def test_text_in_no_known_encoding_is_refused_with_the_option(tmp_path):
    path = write_text(tmp_path / "a.csv", "name\nŤuk Ďas\n", "cp1250")
    [problem] = problems_of(read_text, path, None)
    assert "`encoding`" in problem.hint


def test_a_named_encoding_is_used_or_refused(tmp_path):
    path = write_text(tmp_path / "a.csv", "Борис", "cp1251")
    assert read_text(path, "cp1251") == "Борис"
    assert problems_of(read_text, path, "utf-8")[0].what == "is not utf-8 text"
    with pytest.raises(OptionError, match="'klingon' is unknown"):
        read_text(path, "klingon")


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        (b"\xff\xfen\0a\0m", "is not text"),
    ],
)
def test_empty_and_binary_files_are_refused(tmp_path, data, what):
    (tmp_path / "a.csv").write_bytes(data)
    [problem] = problems_of(read_text, tmp_path / "a.csv", None)
    assert problem.what.startswith(what)


def test_an_empty_file_is_read_when_that_is_allowed(tmp_path):
    assert read_text(write_text(tmp_path / "a.toml", ""), None, allow_empty=True) == ""


def test_a_zip_gives_its_members(tmp_path):
    assert open_zip(write_zip(tmp_path / "a.por", {"in/a.xml": "<a/>"})) == {"in/a.xml": b"<a/>"}


def test_a_truncated_zip_is_refused(tmp_path):
    path = write_zip(tmp_path / "a.por", {"a.xml": "<a/>"})
    path.write_bytes(path.read_bytes()[:-30])
    assert "damaged" in problems_of(open_zip, path)[0].what


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_with_any_byte_changed_is_read_or_refused(tmp_path, method):
    path = write_zip(tmp_path / "a.por", {"é.xml": "<a/>" * 9}, method)
    sound = path.read_bytes()
    refusals = 0
    for place in range(len(sound)):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 0x81]) + sound[place + 1 :])
        try:
            open_zip(path)
        except CritprintError:
            refusals += 1
    assert refusals > len(sound) / 3


def test_a_zip_that_understates_its_size_is_refused(tmp_path):
    path = write_zip(tmp_path / "a.por", {"a": bytes(123_456)})
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 123_456), struct.pack("<I", 9)))
    assert "damaged" in problems_of(open_zip, path)[0].what
