"""The creatures in one file: a party's rows, a portfolio, stat blocks, or a fight."""

from collections.abc import Iterable, Sequence

from critprint.errors import CritprintError, Problem, first_few, quote, refuse, warn_of_many
from critprint.model.templates import Templates
from critprint.readers.creatures.fight_lines import FightText, PageLine, Verdict
from critprint.readers.creatures.marked_blocks import MarkedBlock, marked_blocks
from critprint.readers.creatures.notes import note_profiles
from critprint.readers.creatures.profile import Mention, PossibleMention, Profile
from critprint.readers.creatures.rows import table_profiles
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.readers.creatures.template_names import built_in_templates, names_built_in_creature
from critprint.readers.source import Source

_NAMES_LISTED = 5
_HINT = "Name a creature on each line, or paste each with its name and its Melee or Ranged line."


def entries_in(
    source: Source, known_templates: Templates | None = None
) -> Sequence[Profile | Mention]:
    """The creatures that a file describes, and the lines that only name one, in order.

    A file with neither is an error. `known_templates` are the built-in ones by default.
    """
    entries: Sequence[Profile | Mention] = []
    if source.kind == "portfolio":
        from critprint.readers.creatures.hero_lab import portfolio_profiles  # late: zip and XML

        entries = portfolio_profiles(source.path)
    elif source.kind == "party":
        entries = table_profiles(source.party(), source.path.name)
    elif not (source.is_spreadsheet or source.is_json):
        entries = _blocks_and_names(source, known_templates or built_in_templates())
    if not entries:
        raise source.wrong_kind("party" if source.kind == "tables" else "stat block", _HINT)
    for entry in entries:
        if isinstance(entry, Profile):
            entry.source = source.path.name
    return entries


def _blocks_and_problems_in(text: str, source: Source) -> list[Profile | Problem]:
    """The stat blocks of a text, and what is wrong with any. Nothing is reported yet."""
    read = note_profiles if source.is_markdown else stat_block_profiles
    return list(read(text, source.path.name))


def _profiles_among(blocks_and_problems: Sequence[Profile | Problem]) -> list[Profile]:
    """The profiles without the problems, in the order of their lines."""
    profiles = [block for block in blocks_and_problems if isinstance(block, Profile)]
    return sorted(profiles, key=lambda profile: profile.lines.start)


def _readable_blocks_in(
    text: str, source: Source, *, has_marked_blocks: bool = False
) -> list[Profile]:
    """The stat blocks of a text, with a warning for each that cannot be read.

    Those are errors instead if none can be read, unless the file has marked blocks elsewhere.
    """
    blocks_and_problems = _blocks_and_problems_in(text, source)
    profiles = _profiles_among(blocks_and_problems)
    problems = [block for block in blocks_and_problems if isinstance(block, Problem)]
    if not (profiles or has_marked_blocks):
        refuse(problems)
    warn_of_many(map(str, problems))
    return profiles


def _with_text(source: Source, text: str) -> Source:
    """A source for the same file that holds only this text, whose format is judged anew."""
    part = Source(source.path, source.encoding)
    part.text = part.prose = text
    return part


def _marked_profile(
    marked: MarkedBlock, lines: Sequence[str], source: Source, known_templates: Templates
) -> Profile:
    """The creature between a pair of '===' lines. None, or more than one, is an error.

    A line there that only names a foe gets a warning.
    """
    text = marked.text_in(lines)
    start = marked.lines.start
    profiles = _readable_blocks_in(text, _with_text(source, text))
    if len(profiles) != 1:
        what = f"its marks hold {len(profiles) or 'no'} stat blocks"
        if profiles:
            places = [f"{quote(block.name)} on line {block.first_line}" for block in profiles]
            what += f": {first_few(places, _NAMES_LISTED)}"
        hint = "Put one creature, with its name and figures, between each pair of marks."
        raise CritprintError(Problem(f"{source.path.name}, line {start}", what, hint, line=start))
    warn_of_many(
        f"{source.path.name}, line {line.number}: {quote(line.text)} stands between a stat block's "
        "marks, so it was not taken for a foe."
        for line, verdict in FightText(text, profiles, known_templates).verdicts().items()
        if verdict is Verdict.FOE
    )
    [profile] = profiles
    profile.marked = marked.lines
    profile.marked_count = marked.count
    return profile


def _take_marked_blocks(source: Source, known_templates: Templates) -> tuple[list[Profile], Source]:
    """The creatures between '===' lines, and the source with blank lines in their place."""
    lines = source.prose.splitlines()
    marks = marked_blocks(lines, source.path.name)
    if not marks:
        return [], source
    profiles = [_marked_profile(marked, lines, source, known_templates) for marked in marks]
    taken = {number for marked in marks for number in marked.lines}
    return profiles, _with_text(source, _with_lines_blank(source.prose, taken))


def _with_lines_blank(text: str, numbers: set[int]) -> str:
    """A text with some lines emptied, so that the others keep their numbers."""
    numbered = enumerate(text.splitlines(), start=1)
    return "\n".join("" if number in numbers else line for number, line in numbered)


def _blocks_and_names(source: Source, known_templates: Templates) -> Sequence[Profile | Mention]:
    """The stat blocks of a text and the foes that it names, in their order."""
    marked, rest = _take_marked_blocks(source, known_templates)
    file = rest.path.name
    first_reading = _profiles_among(_blocks_and_problems_in(rest.prose, rest))
    page = FightText(rest.prose, first_reading, known_templates, marked)
    verdicts = page.verdicts()
    if source.is_web_page and first_reading:
        verdicts = _counted_foes(verdicts, page, source)
    foes = [line for line, verdict in verdicts.items() if verdict is Verdict.FOE]
    _refuse_doubtful_heads(page.doubtful_heads(foes), file, known_templates)

    # The blocks are read again without the foes' lines, so that none runs on into one.
    without_foes = _with_lines_blank(rest.prose, {foe.number for foe in foes})
    blocks = marked + _readable_blocks_in(without_foes, rest, has_marked_blocks=bool(marked))
    mentions = [
        _mention(line, verdict, file, is_list=not blocks) for line, verdict in verdicts.items()
    ]
    entries: list[Profile | Mention] = [*blocks, *mentions]
    return sorted(entries, key=_line_number)


def _counted_foes(
    verdicts: dict[PageLine, Verdict], page: FightText, source: Source
) -> dict[PageLine, Verdict]:
    """The verdicts on a web page with a stat block, cut down to sure foes that have a count.

    A site's menus name creatures too. A sure foe with no count gets a warning, unless it stands in
    a menu or heads a part of the page.
    """
    foes = [line for line, verdict in verdicts.items() if verdict is Verdict.FOE]
    warn_of_many(
        f"{source.path.name}: {quote(line.text)} has no count, so on a web page it was not taken "
        f"for a foe. If it is one, write {quote(f'1 {line.text}')}."
        for line in foes
        if not line.has_count and source.is_in_body(line.text) and not page.heads_write_up(line)
    )
    return {line: Verdict.FOE for line in foes if line.has_count}


def _refuse_doubtful_heads(
    heads: Iterable[PageLine], file: str, known_templates: Templates
) -> None:
    """Raise an error if a line that may head a stat block also names a built-in creature."""
    for head in heads:
        if names_built_in_creature(head.name, known_templates):
            what = f"{quote(head.text)} could name a creature, or head the stat block after it"
            hint = "Start each stat block with its name and CR, such as 'Grik CR 3'."
            where = f"{file}, line {head.number}"
            raise CritprintError(Problem(where, what, hint, line=head.number))


def _mention(line: PageLine, verdict: Verdict, file: str, *, is_list: bool) -> Mention:
    """A Mention for a line that surely names a foe, and else a PossibleMention.

    `is_list` says that the file has no stat blocks. There, a lone word is surely meant for a foe.
    """
    is_certain = verdict is Verdict.FOE or (is_list and len(line.name.split()) == 1)
    kind = Mention if is_certain else PossibleMention
    return kind(line.text, f"{file}, line {line.number}", line.number)


def _line_number(entry: Profile | Mention) -> int:
    return entry.lines.start if isinstance(entry, Profile) else entry.line
