"""The options that jobs share, and what is made from them."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from critprint import limits
from critprint.api import values
from critprint.api.declare import Options, declare
from critprint.errors import option
from critprint.press.imposition import Backs, CardSheet, impose
from critprint.press.paper import CARD_SIZES, OFFICE_PAPERS, PAPERS, Size
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

if TYPE_CHECKING:
    from critprint.press.pen import Style


class WithTables(Options):
    data: Path | None = declare(
        Path, "DIR", "House rules, which replace built-in files.  [env var: CRITPRINT_DATA]"
    )
    encoding: str | None = declare(
        str, "NAME", "For a text file that is neither Unicode nor Windows-1252, such as cp1251."
    )

    @cached_property
    def tables(self) -> Tables:
        folder = self.data or os.environ.get("CRITPRINT_DATA")
        return Tables(SYSTEMS, Path(folder) if folder else None, self.encoding)


class WithWho(Options):
    who: tuple[str, ...] = declare(
        values.words, "NAMES", "Just these creatures of the file, such as Wolf,Ogre.", repeats=True
    )


class WithStyle(Options):
    theme: str = declare(str, "NAME", "parchment, color, ink-saver, or a TOML file.", "parchment")
    font: Path | None = declare(
        Path, "FILE", "An extra TrueType font, for characters that the bundled ones lack."
    )

    @cached_property
    def style(self) -> "Style":
        from critprint.api.style import open_style  # late, as `roll` needs no ReportLab

        return open_style(str(self.theme), self.font, getattr(self, "encoding", None))

    @property
    def ink_advice(self) -> str:
        if not self.style.theme.textured:
            return ""
        lighter, lightest = option("theme", "color"), option("theme", "ink-saver")
        return f"{lighter} uses less ink, and {lightest} the least."


class WithOutput(Options):
    output: str | None = declare(str, "PATH", "Where to write.  [default: under output/]")


class WithPaper(Options):
    paper: Size = declare(values.paper, "SIZE", f"{', '.join(PAPERS)}, or WxH (4x6in).", "letter")


class WithInserts(WithPaper):
    orientation: str | None = declare(
        values.one_of(["landscape", "portrait"]),
        "WAY",
        "For a GM screen: landscape or portrait.  [default: landscape; WxH stays as typed]",
    )

    @property
    def insert_size(self) -> Size:
        """A sheet of paper lies on its side by default. A pocket's size is taken as typed."""
        named = any(self.paper is each for each in PAPERS.values())
        if not (self.orientation or named or self.paper in OFFICE_PAPERS.values()):
            return self.paper
        upright = self.orientation == "portrait"
        return self.paper.turned() if self.paper.landscape == upright else self.paper


class WithCardSize(Options):
    card_size: Size = declare(
        values.card_size, "SIZE", f"{', '.join(CARD_SIZES)}, or WxH (63x88mm).", "poker"
    )


class WithMargin(WithPaper):
    margin: float = declare(values.length, "MM", "The edge that no cut enters.", "6.35")


class WithSheet(WithMargin, WithCardSize):
    backs: Backs = declare(
        values.one_of(get_args(Backs)),
        "HOW",
        "long-edge or short-edge for duplex; separate, fold or none.",
        "long-edge",
    )
    bleed: float = declare(values.length, "MM", "Round each card.", "0")
    offset: tuple[float, float] = declare(
        values.offset, "X,Y", "Moves the backs right and up, in mm. See `calibrate`.", "0,0"
    )

    @cached_property
    def sheet(self) -> CardSheet:
        return impose(self.paper, self.card_size, self.backs, self.bleed, self.margin)


class WithSelection(WithTables):
    only: tuple[str, ...] = declare(
        values.refs, "REFS", "Just these cards, such as C01,C07-C09.", repeats=True
    )
    copies: int = declare(values.whole(1, limits.COPIES), "N", "How many sets.", "1")
