"""HTML in which any plain string is escaped, so that users' text stays text."""

import json
from collections.abc import Iterable
from html import escape


class Html(str):
    """Markup that is already safe."""


Content = str | Iterable["Content"]


def joined(content: Content) -> Html:
    if isinstance(content, str):
        return content if isinstance(content, Html) else Html(escape(content, quote=False))
    return Html("".join(map(joined, content)))


def element(selector: str, *content: Content, **attributes: object) -> Html:
    """`element("p.note", "Hello", data_at=3)`. An attribute that is None or False is left out."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(filter(None, classes)) or None} | attributes
    written = (
        _attribute(key, it) for key, it in given.items() if it is not None and it is not False
    )
    start = f"<{name}{''.join(written)}>"
    return Html(start if name == "input" else f"{start}{joined(content)}</{name}>")


def _attribute(name: str, value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    return f" {name.replace('_', '-')}" + ("" if value is True else f'="{escape(text)}"')
