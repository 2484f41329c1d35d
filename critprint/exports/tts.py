"""Tabletop Simulator: sheets of faces, a back, and a Saved Object that makes them a deck."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple
from urllib.parse import quote, unquote

from PIL import Image

from critprint.exports import Files, json_bytes
from critprint.exports.images import back_stems, card_images
from critprint.exports.png import png_bytes, png_from_strips
from critprint.press.card import CardArt
from critprint.press.paper import CARD_SIZES, INCH, Size
from critprint.press.pen import Style

_COLUMNS = range(2, 11)  # that the game allows on a sheet
_ROWS = range(2, 8)
_PER_SHEET = _COLUMNS[-1] * _ROWS[-1]
_LONGEST_SIDE = 4096  # pixels
_BEST_DPI = 300
_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
_NO_BBCODE = str.maketrans("[]", "［］")  # names are read as BBCode


class _Grid(NamedTuple):
    """How the faces lie on a sheet."""

    columns: int
    rows: int

    @property
    def slots(self) -> int:
        return self.columns * self.rows

    def dpi(self, card: Size) -> float:
        """The finest resolution, up to 300, at which a sheet of such cards is not too large."""
        widest = _LONGEST_SIDE // self.columns
        tallest = _LONGEST_SIDE // self.rows
        return min(_BEST_DPI, widest / card.width * INCH, tallest / card.height * INCH)


def tts_files(
    name: str,
    cards: Sequence[CardArt],
    size: Size,
    url_prefix: str,
    style: Style,
    advance: Callable[[int], None],
) -> Files:
    """One deck's files for Tabletop Simulator: backs, sheets of fronts, and a JSON file.

    `url_prefix` is where the game will find the images. `advance` is told of each card that is
    done.
    """
    batches = [cards[start : start + _PER_SHEET] for start in range(0, len(cards), _PER_SHEET)]
    dpi = _best_grid(len(batches[0]), size).dpi(size)
    backs = {back: f"{name}-{stem}.png" for back, stem in back_stems(cards).items()}
    images = card_images([*backs, *cards], size, dpi, 0, style)
    for file in backs.values():
        back_image = next(images)
        yield file, png_bytes(back_image, dpi)
    card_pixels = back_image.size

    sheets: dict[str, dict[str, object]] = {}
    card_ids: list[int] = []
    for number, batch in enumerate(batches, start=1):
        grid = _best_grid(len(batch), size, dpi)
        file = f"{name}-sheet-{number}.png"
        rows = _rows_of_sheet(images, len(batch), grid, card_pixels, advance)
        sheet_pixels = (back_image.width * grid.columns, back_image.height * grid.rows)
        yield file, png_from_strips(rows, sheet_pixels, dpi)
        # An entry has one back, so a sheet that holds several piles is listed once for each.
        piles = dict.fromkeys(card.back for card in batch)
        keys = {pile: key for key, pile in enumerate(piles, start=len(sheets) + 1)}
        # The game reads a card's ID as its entry's key and then two digits for its slot.
        card_ids += (100 * keys[card.back] + slot for slot, card in enumerate(batch))
        for pile, key in keys.items():
            sheets[str(key)] = _sheet_entry(file, backs[pile], grid, url_prefix)
    yield f"{name}.json", json_bytes(_saved_object(cards, size, card_ids, sheets))


def _sheet_entry(face_file: str, back_file: str, grid: _Grid, url_prefix: str) -> dict[str, object]:
    """The JSON that tells the game where a sheet and its back are, and how to cut the sheet."""
    return {
        "FaceURL": _url(url_prefix, face_file),
        "BackURL": _url(url_prefix, back_file),
        "NumWidth": grid.columns,
        "NumHeight": grid.rows,
        "UniqueBack": False,
        "BackIsHidden": True,  # or the last slot is taken for the hidden face
    }


def _url(prefix: str, file: str) -> str:
    address = f"{prefix.rstrip('/')}/{quote(file)}"
    # The game writes a local file's path as it is, with its spaces.
    return unquote(address) if address.startswith("file:") else address


def _rows_of_sheet(
    images: Iterator[Image.Image],
    count: int,
    grid: _Grid,
    card_pixels: tuple[int, int],
    advance: Callable[[int], None],
) -> Iterator[Image.Image]:
    """The next `count` images, pasted into a strip for each row. Slots left over are white."""
    width, height = card_pixels
    for row in range(grid.rows):
        strip = Image.new("RGB", (width * grid.columns, height), "white")
        remaining = count - row * grid.columns
        for column in range(min(grid.columns, remaining)):
            strip.paste(next(images), (column * width, 0))
            advance(1)
        yield strip


def _best_grid(card_count: int, size: Size, dpi: float = _BEST_DPI) -> _Grid:
    """The columns and rows with the fewest slots that hold so many cards at `dpi`.

    If no sheet is that sharp within the game's limit on size, the sharpest are chosen from.
    """
    grids = [_Grid(columns, rows) for columns, rows in product(_COLUMNS, _ROWS)]
    large_enough = [grid for grid in grids if grid.slots >= card_count]
    reachable_dpi = min(dpi, max(grid.dpi(size) for grid in large_enough))
    sharp_enough = [grid for grid in large_enough if grid.dpi(size) >= reachable_dpi]
    return min(sharp_enough, key=lambda grid: grid.slots)


def _saved_object(
    cards: Sequence[CardArt], size: Size, card_ids: list[int], sheets: dict[str, dict[str, object]]
) -> dict[str, object]:
    """The JSON that puts the deck on the table, face down."""
    # A card's shape comes from its image, so one factor serves both ways.
    scale = round(size.height / CARD_SIZES["poker"].height, 4)
    placed = {"Transform": _FACE_DOWN | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}}
    objects = [
        {"Name": "Card", "CardID": card_id, "Nickname": card.ref.translate(_NO_BBCODE), **placed}
        for card_id, card in zip(card_ids, cards, strict=True)
    ]
    title = cards[0].back.of_deck.name.translate(_NO_BBCODE)
    if len(objects) == 1:  # a deck must hold at least two
        deck = objects[0]
    else:
        deck = {
            "Name": "DeckCustom",
            "Nickname": title,
            "DeckIDs": card_ids,
            "ContainedObjects": objects,
            **placed,
        }
    return {"SaveName": title, "ObjectStates": [{**deck, "CustomDeck": sheets}]}
