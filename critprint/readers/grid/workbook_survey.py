"""A look at a workbook's XML, for what calamine cannot be trusted with.

Calamine fills in the whole rectangle around a sheet's cells, so a tiny file can abort the process
for want of memory. It also gives formula errors as empty cells, and no merged cells for ODS.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import ZipFile

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.grid.worksheet import Cell, check_extent


@dataclass
class Corrections:
    """What to add to calamine's reading of one sheet. Rows and columns count from 0."""

    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    merges: list[tuple[int, int, int]] = field(default_factory=list)  # top, column, height
    height: int = 0
    width: int = 0


class Survey:
    """Notes for each sheet, by position, and running totals to hold against the limits."""

    def __init__(self, archive: ZipFile, source: str) -> None:
        self.archive = archive
        self.source = source
        self.sheets: defaultdict[int, Corrections] = defaultdict(Corrections)
        self.tags = self.cells = self.characters = 0

    def count_rows(self, member: str, row_end: bytes) -> None:
        """Refuse too many rows without the time that parsing takes. The last may be filler."""
        check_extent(self.source, self.archive.read(member).count(row_end) - 2, 0)

    def elements(self, member: str, *names: str) -> Iterator[Element]:
        """Each element of those names, which is dropped after use to keep memory flat."""
        xml = self.archive.read(member)
        if b"<!DOCTYPE" in xml:
            raise ParseError("entities could grow without limit")
        self.tags += xml.count(b"<")
        self._check_totals()
        held = 0
        for _, element in iterparse(BytesIO(xml)):
            element.tag = element.tag.rpartition("}")[2]  # namespaces differ between writers
            if element.tag in names:
                yield element
                element.clear()
                held = 0
            elif (held := held + 1) > limits.XML_TAGS_IN_ROW:
                raise self._too_large()

    def fill(self, sheet: int, rows: range, columns: range, length: int, cell: Cell | None) -> None:
        """Count a block of like cells against the limits, and note any stand-in for them."""
        notes = self.sheets[sheet]
        if rows.stop > notes.height or columns.stop > notes.width:
            check_extent(f"{self.source}, sheet {sheet + 1}", rows[-1], columns[-1])
            self.cells -= notes.height * notes.width
            notes.height, notes.width = max(notes.height, rows.stop), max(notes.width, columns.stop)
            self.cells += notes.height * notes.width
        self.characters += length * len(rows) * len(columns)
        self._check_totals()
        if cell:
            notes.cells.update({(row, column): cell for row in rows for column in columns})

    def merge(self, sheet: int, top: int, column: int, height: int) -> None:
        if (height := min(height, limits.ROWS)) > 1:
            self.sheets[sheet].merges.append((top, column, height))
            self.cells += height
            self._check_totals()

    def _check_totals(self) -> None:
        if (
            self.cells > limits.CELLS
            or self.tags > limits.XML_TAGS
            or self.characters > limits.FILE_BYTES
        ):
            raise self._too_large()

    def _too_large(self) -> CritprintError:
        what = "is past the limit on a workbook's cells and text"
        hint = "Delete stray cells far from the table, or copy the table to a new workbook."
        return CritprintError(Problem(self.source, what, hint))
