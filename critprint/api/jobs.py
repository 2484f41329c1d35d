"""The options that each job takes. This module is light, so that `--help` and `roll` are quick."""

from functools import partial
from pathlib import Path

from critprint import limits
from critprint.api import values
from critprint.api.declare import declare
from critprint.api.options import (
    WithCardSize,
    WithInserts,
    WithMargin,
    WithOutput,
    WithPaper,
    WithSelection,
    WithSheet,
    WithStyle,
    WithTables,
    WithWho,
)
from critprint.api.situation import WithAttack
from critprint.systems import DEFAULT_SYSTEM, SYSTEMS


class ScreenJob(WithOutput, WithInserts, WithStyle, WithTables):
    pockets: int | None = declare(
        values.whole(1, limits.POCKETS), "N", "Print the N most useful panels; 1 is a summary."
    )
    panels: tuple[str, ...] = declare(
        values.words,
        "NAMES",
        "Just these panels: summary, rulings, conditions, players, or a chart's name.",
        repeats=True,
    )


class DeckJob(WithOutput, WithSheet, WithSelection, WithStyle, WithTables):
    pass


class HandoutsJob(WithWho, WithOutput, WithPaper, WithStyle, WithTables):
    system: str | None = declare(
        values.one_of(SYSTEMS),
        "NAME",
        f"For the handouts.  [default: {DEFAULT_SYSTEM}, or a kit's first]",
    )
    ac: range | None = declare(values.ac_range, "LOW-HIGH", "Add a row for each AC to a handout.")


class EncounterJob(WithWho, WithOutput, WithInserts, WithStyle, WithTables):
    party: tuple[Path, ...] = declare(
        values.paths, "FILE", "Add the ACs and saves of these heroes.", repeats=True
    )
    system: str | None = declare(
        values.one_of(SYSTEMS), "NAME", f"{', '.join(SYSTEMS)}.  [default: {DEFAULT_SYSTEM}]"
    )
    title: str | None = declare(str, "TEXT", "At the top.  [default: the first file's name]")
    theme: str = WithStyle.declared()["theme"]._replace(default="color")  # type: ignore[assignment]


class GuideJob(WithWho, ScreenJob, DeckJob):
    party: tuple[Path, ...] = declare(
        values.paths, "FILE", "Give the odds for this party.", repeats=True
    )


class KitJob(GuideJob, HandoutsJob):
    party: tuple[Path, ...] = declare(
        values.paths, "FILE", "Add handouts for this party.", repeats=True
    )


class BoxJob(WithOutput, WithMargin, WithCardSize, WithSelection, WithStyle, WithTables):
    thickness: float = declare(
        partial(values.length, low=0.05, high=5), "MM", "Of one card; about 0.6 sleeved.", "0.32"
    )


class CalibrateJob(WithOutput, WithSheet, WithStyle):
    pass


class ExportJob(WithOutput, WithCardSize, WithSelection, WithStyle, WithTables):
    dpi: int = declare(values.whole(18, limits.DPI), "N", "For png.", "300")
    url_prefix: str | None = declare(str, "URL", "For tts: where you will host the images.")


class RollJob(WithAttack):
    ac: int | None = declare(values.modifier, "N", "The target's AC.")
    d20: tuple[int, ...] = declare(
        values.faces,
        "FACES",
        "The table's d20s in order: 19,12. The rest are rolled.",
        repeats=True,
    )
    card: tuple[str, ...] = declare(values.words, "REFS", "The cards drawn: C17,C03.", repeats=True)
    d100: int | None = declare(values.percentile, "N", "The table's roll against fortification.")
    seed: int | None = declare(values.seed, "N", "Makes the rolls repeatable.")
    deck: tuple[Path, ...] = declare(
        values.paths, "FILE", "Draw from your own deck; twice for crits and fumbles.", repeats=True
    )


class DrawJob(WithTables):
    BY_TABLE = ("multiplier", "focus", "tier", "modifier")  # the options that only some tables take

    multiplier: int = declare(values.multiplier, "N", "The weapon's.", "2")
    focus: int | None = declare(values.whole(1, 2), "N", "1 for Weapon Focus, 2 for Greater.")
    tier: str | None = declare(str.lower, "TIER", "Of a wound.  [default: all three]")
    modifier: int = declare(values.modifier, "N", "Added to a table's die.", "0")
    roll: tuple[int, ...] = declare(
        values.rolls, "N", "The die as it fell at the table, then any follow-ups.", repeats=True
    )
    seed: int | None = declare(values.seed, "N", "Makes the rolls repeatable.")


class OddsJob(WithAttack, WithPaper, WithStyle):
    ac: range | None = declare(values.ac_range, "LOW-HIGH", "One AC, or a range.")
    output: str | None = declare(str, "PATH", "Also plot the odds in this PDF.")


class CheckJob(WithWho, WithCardSize, WithInserts, WithStyle, WithTables):
    pass
