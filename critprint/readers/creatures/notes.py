"""Markdown notes, with stat blocks as text or as the YAML of Obsidian's Fantasy Statblocks."""

import re
from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, Problem, quote, warn
from critprint.model.attack import Skipped
from critprint.readers.creatures.columns import PARTY
from critprint.readers.creatures.profile import Profile, is_nothing
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.readers.markup import check_markup, html_to_text, markdown_parser, markdown_tokens
from critprint.readers.notation.attacks import parse_attacks

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---\n((?:[\w -]+:.*\n)(?:.*\n)*?)---\n")
_IS_STAT_BLOCK = re.compile(r"""^statblock: *["']?true""", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]")
_INTELLIGENCE = 3  # its place among the ability scores


def note_profiles(text: str, source: str) -> list[Profile]:
    check_markup(text, source)
    profiles, lines = [], list[str]()
    text = _WIKI_LINK.sub(r"\1", text).replace("\N{NO-BREAK SPACE}", " ")
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
        if _IS_STAT_BLOCK.search(front[1]):
            profiles += _yaml_profiles(front[1], source, 1)
    for token in markdown_tokens(text, source):
        start = token.map[0] if token.map else 0
        if token.info.strip() == "statblock":
            profiles += _yaml_profiles(token.content, source, start + 1)
        elif token.content:
            # Blank lines are kept, as they tell a name from a note.
            lines += [""] * (start - len(lines)) + _plain(token).splitlines()
    return profiles + stat_block_profiles("\n".join(lines), source)


def _plain(token: "Token") -> str:
    """The words of a token, without the marks and addresses."""
    if token.type == "html_block":
        return html_to_text(token.content)
    if token.type.endswith("break") or token.content.lower() in ("<br>", "<br/>", "<br />"):
        return "\n"
    if token.type in ("html_inline", "image"):
        return ""
    return "".join(map(_plain, token.children)) if token.children else token.content


def _yaml_profiles(text: str, source: str, line: int) -> list[Profile]:
    block = _load(text, source, line)
    fields = {label: _text(value) for key, value in block.items() if (label := PARTY.named(key))}
    if not fields.keys() - {"name"}:
        shown = fields.get("name") or _text(block.get("monster") or block.get("creature"))
        warn(f"{source}, line {line}: ignored the statblock {quote(shown)}, which has no figures.")
        return []
    fields["creature type"] = fields.pop("type", "")
    if isinstance(scores := block.get("pf1e_stats"), list):
        fields["intelligence"] = _text(scores[_INTELLIGENCE : _INTELLIGENCE + 1])
    profile = Profile(fields.get("name") or f"Unnamed (line {line})", fields=fields)
    for kind in ("melee", "ranged"):
        if not is_nothing(attacks := fields.get(kind, "")):
            plain = _plain(markdown_parser().parseInline(attacks)[0])
            profile.attacks += parse_attacks(f"{kind} {plain}")
    if other := fields.get("attack"):
        profile.attacks.append(Skipped(other, "it is under neither melee nor ranged"))
    return [profile]


def _load(text: str, source: str, line: int) -> dict[str, object]:
    """Every value stays the text that was typed: +2, 1/2 and no."""
    import yaml  # late, as few files need it

    where, hint = (
        f"{source}, line {line}",
        "Put quotes around a value that holds ': ' or starts with *.",
    )
    if len(text) > limits.YAML_CHARACTERS:
        what = f"the statblock is past the limit of {limits.YAML_CHARACTERS:,} characters"
        raise CritprintError(Problem(where, what))
    try:
        # An alias lets a few lines stand for gigabytes.
        if any(isinstance(each, yaml.AliasToken) for each in yaml.scan(text, yaml.BaseLoader)):
            raise CritprintError(Problem(where, "the statblock has a YAML alias (*name)", hint))
        block = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        if mark := getattr(error, "problem_mark", None):
            where = f"{source}, line {line + 1 + mark.line}"
        raise CritprintError(Problem(where, "the statblock is not valid YAML", hint)) from None
    return block if isinstance(block, dict) else {}


def _text(value: object) -> str:
    """A list as its items, and `fort: 3` or a `name` with its `desc` as one phrase."""
    if isinstance(value, dict):
        keys = {key: "" if key in ("name", "desc") else f"{key} " for key in value}
        return " ".join(keys[key] + _text(each) for key, each in value.items())
    return ", ".join(map(_text, value)) if isinstance(value, list) else str(value or "").strip()
