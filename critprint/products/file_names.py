"""File names made from users' text, safe and distinct on every file system."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)  # reserved on Windows
_LONGEST = 48  # characters, which is within 255 bytes even with a prefix


def file_stem(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text))
    stem = "-".join(words)[:_LONGEST].strip("-") or "unnamed"
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def distinct_stems(texts: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A stem for each text. Those that differ only in letter case are numbered."""
    used, stems = set(taken), []
    numbers: dict[str, count[int]] = {}
    for text in texts:
        stem = base = file_stem(text)
        while stem.casefold() in used:
            stem = f"{base}-{next(numbers.setdefault(base.casefold(), count(2)))}"
        used.add(stem.casefold())
        stems.append(stem)
    return stems


def title_of(name: str) -> str:
    """What to call a deck or a table that is named after its file: 'Wild magic' for wild-magic."""
    title = " ".join(name.replace("_", " ").replace("-", " ").split())
    return title if re.match("d[0-9]", title) else title[:1].upper() + title[1:]
