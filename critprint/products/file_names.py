"""File names made from users' text, safe and distinct on every file system."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from critprint.model.words import capitalized

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)  # reserved on Windows
_LONGEST = 48  # characters, which is within 255 bytes even with a prefix


def file_stem(text: str) -> str:
    """A text's letters and digits as a file's name, such as 'Sir-Aldric' for 'Sir Aldric!'."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text))  # letters and digits
    stem = "-".join(words)[:_LONGEST].strip("-") or "unnamed"
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def distinct_stems(texts: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A file name, without a suffix, for each text.

    One that is used already, in any letter case, gets a number, as in 'Kyra-2'. `taken` holds any
    other names to avoid, in lower case.
    """
    used = set(taken)
    next_numbers: dict[str, count[int]] = {}  # for each stem
    stems = []
    for text in texts:
        base = file_stem(text)
        numbers = next_numbers.setdefault(base.casefold(), count(2))
        stem = base
        while stem.casefold() in used:
            stem = f"{base}-{next(numbers)}"
        used.add(stem.casefold())
        stems.append(stem)
    return stems


def title_of(name: str) -> str:
    """What to call a deck or a table that is named after its file: 'Wild magic' for wild-magic."""
    title = " ".join(name.replace("_", " ").replace("-", " ").split())
    starts_with_die = re.match("d[0-9]", title)  # as "d100 mishaps" does
    return title if starts_with_die else capitalized(title)
