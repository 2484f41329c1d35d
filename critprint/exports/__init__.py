"""Images for print shops, and files for virtual tabletops."""

import json
from collections.abc import Iterator, Mapping

Files = Iterator[tuple[str, bytes]]  # names and contents, made one at a time


def json_bytes(content: Mapping[str, object]) -> bytes:
    """A JSON file with the key "generator", by which a later export knows that it may replace it.

    Both tabletops ignore that key, as they do any that they do not know.
    """
    return json.dumps({"generator": "critprint", **content}, indent=2).encode()
