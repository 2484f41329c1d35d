"""The job that prints one card, or the panel that holds one row, for whoever is editing it."""

from collections.abc import Sequence
from typing import Any

from critprint.api import values
from critprint.api.job import Job, public
from critprint.api.options import Options
from critprint.api.output import Made, Written, pdf_path, write_alone
from critprint.errors import CritprintError, OptionError, Problem, quote
from critprint.model.table import Card, Span, Table, ref_key
from critprint.model.words import counted
from critprint.press.pdf import Pdf
from critprint.press.sheets import print_singly
from critprint.products.cards.built_in_decks import system_deck
from critprint.products.cards.panels import has_alike_panels
from critprint.products.screen import PanelChoice, chosen_panels, print_screen
from critprint.products.system_pages import pages_of
from critprint.rules.system import AnyRuleset, DeckKind
from critprint.systems import owners
from critprint.tables.card_files import ANY_PANEL


@public
def proof(
    job: Job,
    table: str,
    ref: str,
    *,
    panel: bool = False,
    output: Options.Output = None,
    paper: Options.Paper = None,
    orientation: Options.Orientation = None,
    pockets: Options.Pockets = None,
    card_size: Options.CardSize = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print a card's front at its real size, or the screen panel that holds a chart's row.

    A wound or a mishap is both, and `panel` asks for its panel. If the entry cannot be printed,
    the `column` of each problem names the field to mend, such as 'slashing.text' or 'title'.
    Panels that are all alike share their fields, such as 'any.text'.
    """
    table = values.read_choice("table", table, [*owners()])
    ruleset = job.tables.ruleset(owners()[table].name)
    kind = ruleset.system.tables[table]
    card = _card_at(ruleset.table(table), ref)
    if isinstance(kind, DeckKind) and not panel:
        pdf = _print_card(ruleset, kind, card, job)
        summary = "1 card"
    else:
        pdf, count = _print_panel(ruleset, table, card, job)
        summary = counted(count, "panel")
    path = pdf_path(job.output, "proof")
    write_alone(path, pdf, job.output)
    return Written([path], Made([path], summary))


def _card_at(table: Table, ref: str) -> Card:
    """The card or row with this ref, or else the chart's row where a range such as '5-7' starts.

    A range with no lower end gives the row at its top. Anything else is refused.
    """
    for card in table.cards:
        if ref_key(card.ref) == ref_key(ref):
            return card
    unknown = OptionError("ref", f"{quote(ref)} is not a card or a row of {table.name}.")
    try:
        span = Span.parse(ref)
    except ValueError:
        raise unknown from None
    if table.is_deck or len(table.columns) > 1:
        raise unknown
    row = table.at(int(span.top if span.low is None else span.low))
    return Card(row.ref, (row,))


def _print_card(ruleset: AnyRuleset, kind: DeckKind[Any], card: Card, job: Job) -> bytes:
    """A PDF of one card's front, on a page of the card's own size.

    If it cannot be printed, each problem with its text names the field to mend as its `column`.
    """
    deck = system_deck(ruleset, kind, job.tables.conditions)
    art = next(art for art in deck if art.ref == card.ref)
    size = job.card_size
    try:
        return print_singly(Pdf(f"Card {card.ref}", size, job.style), [art], size, size)
    except CritprintError as error:
        raise CritprintError(*_with_fields(error.problems, card, art.where)) from None


def _print_panel(ruleset: AnyRuleset, table: str, card: Card, job: Job) -> tuple[bytes, int]:
    """A PDF of the screen panels that show a row or a card, and the number of those panels.

    They are taken from the panels chosen for the option `pockets` or, if none of those shows it,
    from the usual panels.
    """
    book = job.tables.rulebook([ruleset.name])
    holding = pages_of(ruleset).panels_holding(table, card)
    for pockets in dict.fromkeys([job.pockets, None]):
        choice = PanelChoice(pockets, pocket=(job.insert_size, job.style.fonts))
        names = tuple(name for name in chosen_panels(book, ruleset, choice) if name in holding)
        if names:
            try:
                return print_screen(book, job.insert_size, job.style, choice._replace(names=names))
            except CritprintError as error:
                raise CritprintError(*_with_fields(error.problems, card)) from None
    raise CritprintError(Problem(f"{table}, {card.ref}", "no panel of the screen shows it"))


def _with_fields(problems: Sequence[Problem], card: Card, *other_wheres: str) -> list[Problem]:
    """The problems, with a field such as 'title' as the `column` of each that is this card's.

    A problem concerns the card if its `where` is a panel's source or among `other_wheres`. One that
    quotes a word or a character is repeated for each field that holds it; any other is a matter of
    length, and goes to the longest field.
    """
    fields = _fields_of(card)
    own_places = {*other_wheres, *(entry.source for entry in card.panels)}
    named: list[Problem] = []
    for problem in problems:
        if problem.where not in own_places:
            named.append(problem)
            continue
        quoted = [name for name, text in fields.items() if _is_quoted_from(text, problem)]
        longest = max(fields, key=lambda name: len(fields[name]))
        named += (problem._replace(column=name) for name in quoted or [longest])
    distinct = {(problem.column, problem.what): problem for problem in named}
    return list(distinct.values())


def _fields_of(card: Card) -> dict[str, str]:
    """A card's texts by the names of their fields in the editor, such as 'slashing.text'.

    Panels that are all alike share 'any.text' and so on. A wound's tiers share one 'title' and one
    'flavor'.
    """
    fields = {}
    for entry in card.panels:
        part = ANY_PANEL if has_alike_panels(card) else entry.tier or entry.type
        prefix = f"{part}." if len(card.panels) > 1 else ""
        heading_prefix = "" if entry.tier else prefix
        fields[f"{prefix}text"] = entry.text
        fields[f"{heading_prefix}title"] = entry.title
        fields[f"{heading_prefix}flavor"] = entry.flavor
    return fields


def _is_quoted_from(text: str, problem: Problem) -> bool:
    """Whether a problem quotes any word or character of this text."""
    return any(quote(piece) in problem.what for piece in {*text.split(), *text})
