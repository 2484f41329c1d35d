"""One card: fitting its front to a size, or saying why it will not fit."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from critprint.errors import CritprintError, Problem, option, quote
from critprint.press.back import Back
from critprint.press.fonts import FONT_TOO_WIDE, Fonts
from critprint.press.frame import Frame, Spacing, frame
from critprint.press.layout import Block, Flow, Metrics, fit, smallest, type_sizes
from critprint.press.paper import CARD_SIZES, INCH, Rect, Size, card_name, larger_sizes
from critprint.press.paragraph import TooWideError
from critprint.press.pen import Pen
from critprint.press.text import SMALL_PRINT
from critprint.press.theme import Role

FLOOR = 7.5  # pt
_SAFE = INCH / 8 + 0.75  # a little more than print shops ask, so that no edge pixel strays
_STEP = 0.5  # pt between the type sizes tried
_FRAME_EM = 8.0
_CHARACTER = 0.46  # ems: the mean width of a character, with its share of a ragged edge


class Front(NamedTuple):
    role: Role  # of the body; the frame takes the back's
    header: Flow
    body: Flow
    footer: Flow
    largest: float  # the body's type size on a poker card, where there is room
    plain: Callable[[], Flow] | None = None  # the body with less ornament, for a crowded card


class CardArt(NamedTuple):
    """The front is made on demand, so that a long deck holds one card's layout at a time."""

    ref: str
    where: str
    front: Callable[[], Front]
    back: Back
    imprint: tuple[str, str]  # for its box: whose rules these are, and the code of the tables


class FrontPainter:
    """Paints fronts of one size. Those that do not fit are refused together, at the end."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._unfit: dict[str, CardArt] = {}

    def paint(self, pen: Pen, card: CardArt, x: float, y: float) -> None:
        front = card.front()
        if (fitted := _fit(front, self._size, pen.fonts)) is None:
            self._unfit[card.where] = card
            return
        with pen.moved(x, y):
            fitted[0].paint(pen, card.back.role, fitted[1], front.role)

    def finish(self, fonts: Fonts) -> None:
        if self._unfit:
            raise CritprintError(*fit_problems(list(self._unfit.values()), self._size, fonts))


def fit_problems(cards: Sequence[CardArt], size: Size, fonts: Fonts) -> list[Problem]:
    """Every character that cannot be printed and every card that cannot fit."""
    unfit = [card for card in cards if _fit(card.front(), size, fonts, FLOOR) is None]
    roomier = _roomier(unfit, size, fonts) if unfit else ""

    def hint(card: CardArt) -> str:
        blames_font = fonts.themed and _fit(card.front(), size, fonts.without_theme(), FLOOR)
        return f"{FONT_TOO_WIDE if blames_font else 'Shorten the text'}{roomier}."

    problems = [Problem(*_overflow(card, size, fonts), hint(card)) for card in unfit]
    return list(dict.fromkeys(fonts.problems + problems))


def _least(fonts: Fonts) -> Metrics:
    return smallest(fonts, FLOOR, SMALL_PRINT)


def _scale(size: Size) -> float:
    poker = CARD_SIZES["poker"]
    return min(sqrt(size.width * size.height / (poker.width * poker.height)), min(size) / 150)


def _frame(front: Front, size: Size, fonts: Fonts, slim: bool) -> Frame:
    scale = _scale(size)
    safe, em = _SAFE * max(1, scale), max(FLOOR, _FRAME_EM * scale)
    spacing = Spacing(safe, safe, (0.58 * em, 0.5 * em), 0.7 * em)
    if slim:
        spacing = Spacing(safe, safe - 0.35 * em, (0.35 * em, 0.2 * em), 0.25 * em)
    metrics = _least(fonts)._replace(em=em)
    return frame(front.header, front.footer, Rect(0, 0, *size), spacing, metrics)


def _attempts(front: Front) -> Iterator[tuple[Flow, bool]]:
    """Ornament gives way before text is refused: first the body's, then the frame's."""
    yield front.body, False
    if front.plain:
        yield front.plain(), False
    yield front.plain() if front.plain else front.body, True


def _fit(
    front: Front, size: Size, fonts: Fonts, largest: float | None = None
) -> tuple[Frame, Block] | None:
    for body, slim in _attempts(front):
        try:
            framed = _frame(front, size, fonts, slim)
        except TooWideError:
            continue
        tries = type_sizes(_least(fonts), largest or front.largest * _scale(size), _STEP)
        if block := fit(body, framed.room, tries):
            return framed, block
    return None


def _overflow(card: CardArt, size: Size, fonts: Fonts) -> tuple[str, str]:
    front, on_card = card.front(), f"a {card_name(size)} card at {FLOOR:g} pt"
    try:
        *_, (body, slim) = _attempts(front)
        room = _frame(front, size, fonts, slim).room
        excess = body.lay(room.width, _least(fonts)).height - room.height
    except TooWideError as error:
        return error.where or card.where, f"{quote(error.word)} is too wide for {on_card}"
    lines = ceil(excess / (FLOOR * 1.15))
    characters = lines * round(room.width / (FLOOR * _CHARACTER))
    amount = f"{lines} line{'s' * (lines != 1)} (about {characters:,} characters)"
    return card.where, f"{amount} too long for {on_card}"


def _roomier(cards: Sequence[CardArt], size: Size, fonts: Fonts) -> str:
    """The first size, a named one if possible, that holds all these cards."""
    named = [each for each in sorted(CARD_SIZES.values()) if each.width > size.width]
    for larger in named + larger_sizes(size):
        if all(_fit(card.front(), larger, fonts, FLOOR) for card in cards):
            return f", or print with {option('card_size', card_name(larger))}, where it fits"
    return ""
