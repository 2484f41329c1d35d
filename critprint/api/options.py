"""Every option, declared once for the command line, `help()` and `critprint.toml`."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypedDict, get_args

from critprint import limits
from critprint.api import values
from critprint.api.option_kinds import Flag, NoDefault, Option, Repeated
from critprint.model.attack import KINDS, SIZES
from critprint.press import imposition
from critprint.press.paper import CARD_SIZES, PAPERS
from critprint.systems import DEFAULT_SYSTEM, SYSTEMS

# What Python may give. Anything may also be a string, as it is typed, and None is the default.
File = str | Path
Files = File | Sequence[File]
Text = str | None
Words = str | Sequence[str] | None
Whole = int | str | None
Wholes = int | str | Sequence[int | str] | None
Length = float | str | None

_BACKS: tuple[imposition.Backs, ...] = get_args(imposition.Backs)


class Options:
    """The options of all the jobs. `Job` inherits them, so a job reads `job.card_size`.

    A declaration has two lines. The first gives the option's name, and so its flag, with its help,
    reader and default; the reader's result is the type of `job.card_size`. The second says what
    Python may give. A job takes the option by having the parameter `card_size: Options.CardSize`.
    """

    # The tables, and a group's own files

    data = NoDefault(
        "The folder of your house rules.  [env var: CRITPRINT_DATA]", "DIR", values.path
    )
    Data: TypeAlias = Annotated[File | None, data]

    encoding = NoDefault(
        "For a text file that is neither Unicode nor Windows-1252, such as cp1251.",
        "NAME",
        values.text,
    )
    Encoding: TypeAlias = Annotated[Text, encoding]

    who = Repeated("Just these creatures of the file, such as Wolf,Ogre.", "NAMES", values.words)
    Who: TypeAlias = Annotated[Words, who]

    table = NoDefault("Of several tables in a file, the one to use.", "NAME", values.text)
    Table: TypeAlias = Annotated[Text, table]

    party = Repeated(
        "Your own heroes or foes, for NAME/WEAPON and the target.",
        "FILE",
        values.alone(values.text),
    )
    Party: TypeAlias = Annotated[Files | None, party]
    KitParty: TypeAlias = Annotated[Files | None, party.variant("Add handouts for this party.")]
    GuideParty: TypeAlias = Annotated[Files | None, party.variant("Give the odds for this party.")]
    Heroes: TypeAlias = Annotated[
        Files | None, party.variant("Add the ACs and saves of these heroes.")
    ]
    WebParty: TypeAlias = Annotated[
        Files | None, party.variant("For web: put these heroes on the page.")
    ]

    # The bestiary

    cr = NoDefault("One CR or a range: 3, 1/2-5 or 15+.", "RANGE", values.text)
    Cr: TypeAlias = Annotated[Whole, cr]

    # Any print

    output = NoDefault("Where to write.  [default: under output/]", "PATH", values.text)
    Output: TypeAlias = Annotated[File | None, output]
    Plot: TypeAlias = Annotated[File | None, output.variant("Also plot the odds in this PDF.")]

    paper = Option(f"{', '.join(PAPERS)}, or WxH (4x6in).", "SIZE", values.paper, default="letter")
    Paper: TypeAlias = Annotated[Text, paper]

    theme = Option(
        "parchment, color, ink-saver, or your own theme file.",
        "NAME_OR_FILE",
        values.text,
        default="parchment",
    )
    Theme: TypeAlias = Annotated[File | None, theme]
    LightTheme: TypeAlias = Annotated[File | None, theme.variant(default="color")]

    font = NoDefault(
        "An extra TrueType font, for characters that the bundled ones lack.", "FILE", values.path
    )
    Font: TypeAlias = Annotated[File | None, font]

    # Screens

    orientation = NoDefault(
        "For a GM screen: landscape or portrait.  [default: landscape; WxH stays as typed]",
        "WAY",
        values.one_of(["landscape", "portrait"]),
    )
    Orientation: TypeAlias = Annotated[Text, orientation]

    pockets = NoDefault(
        "Print the N most useful panels; 1 is a summary.",
        "N",
        values.whole_number(1, limits.POCKETS),
    )
    Pockets: TypeAlias = Annotated[Whole, pockets]

    panels = Repeated(
        "Just these panels: summary, reading, rulings, feats, conditions, players, or a "
        "chart's name.",
        "NAMES",
        values.words,
    )
    Panels: TypeAlias = Annotated[Words, panels]

    # Cards

    card_size = Option(
        f"{', '.join(CARD_SIZES)}, or WxH (63x88mm).", "SIZE", values.card_size, default="poker"
    )
    CardSize: TypeAlias = Annotated[Text, card_size]

    backs = Option(
        "long-edge or short-edge for duplex; separate, fold or none.",
        "HOW",
        values.one_of(_BACKS),
        default="long-edge",
    )
    Backs: TypeAlias = Annotated[Text, backs]

    margin = Option("The edge that no cut enters.", "MM", values.length, default=6.35)
    Margin: TypeAlias = Annotated[Length, margin]

    bleed = Option(
        "Extra color around every card, for an unsteady printer.", "MM", values.length, default=0
    )
    Bleed: TypeAlias = Annotated[Length, bleed]

    offset = Option(
        "Moves the backs right and up, in mm. See `calibrate`.", "X,Y", values.offset, default="0,0"
    )
    Offset: TypeAlias = Annotated[str | Sequence[float | str] | None, offset]

    only = Repeated("Just these cards, such as C01,C07-C09.", "CARDS", values.refs)
    Only: TypeAlias = Annotated[Words, only]

    changed = Flag("Print only the cards and panels that your house rules change.")
    Changed: TypeAlias = Annotated[bool, changed]

    copies = Option("How many sets.", "N", values.whole_number(1, limits.COPIES), default=1)
    Copies: TypeAlias = Annotated[Whole, copies]

    thickness = Option("Of one card; about 0.6 sleeved.", "MM", values.thickness, default=0.32)
    Thickness: TypeAlias = Annotated[Length, thickness]

    # Handouts and encounter sheets

    system = NoDefault(
        f"{', '.join(SYSTEMS)}.  [default: {DEFAULT_SYSTEM}]", "NAME", values.one_of(SYSTEMS)
    )
    System: TypeAlias = Annotated[Text, system]
    KitSystem: TypeAlias = Annotated[
        Text, system.variant("For the handouts.  [default: the kit's first]")
    ]

    buff = Repeated("Put every hero under these, such as Haste,Bless.", "NAMES", values.words)
    Buff: TypeAlias = Annotated[Words, buff]

    title = NoDefault("At the top.  [default: from the foes' names]", "TEXT", values.text)
    Title: TypeAlias = Annotated[Text, title]

    # Exports

    dpi = Option("For png.", "N", values.whole_number(18, limits.DPI), default=300)
    Dpi: TypeAlias = Annotated[Whole, dpi]

    url_prefix = NoDefault("For tts: where you will host the images.", "URL", values.text)
    UrlPrefix: TypeAlias = Annotated[Text, url_prefix]

    serve = Flag("For web: also serve the page to phones on your Wi-Fi.")
    Serve: TypeAlias = Annotated[bool, serve]

    port = Option("Where to serve it.", "N", values.whole_number(0, limits.PORT), default=8020)
    Port: TypeAlias = Annotated[Whole, port]

    # An attack

    ac = NoDefault("One AC, or a range.", "LOW-HIGH", values.ac_range)
    Ac: TypeAlias = Annotated[Whole | range, ac]
    AcRows: TypeAlias = Annotated[Whole | range, ac.variant("Add a row for each AC to a handout.")]
    OneAc: TypeAlias = Annotated[Whole, ac.variant("The target's AC.", "N", values.one_ac)]

    type = NoDefault(
        "bludgeoning, piercing, slashing or magic.  [default: from the weapon's name]",
        "TYPE",
        values.text,
    )
    Type: TypeAlias = Annotated[Text, type]
    CreatureTypes: TypeAlias = Annotated[
        Text, type.variant("Such as animal, or undead,construct.", "TYPES")
    ]

    kind = NoDefault(
        "melee, ranged, natural or magic.  [default: from the name]", "KIND", values.one_of(KINDS)
    )
    Kind: TypeAlias = Annotated[Text, kind]

    size = NoDefault(
        "The attacker's: Fine to Colossal.  [default: Medium]", "SIZE", values.one_of(SIZES)
    )
    Size: TypeAlias = Annotated[Text, size]

    level = NoDefault("The attacker's, in place of a file's.", "N", values.whole_number(1, 99))
    Level: TypeAlias = Annotated[Whole, level]

    stance = Repeated(
        "Stances or routines, such as Haste,Flanking or 'Rage +2/+3'.", "NAMES", values.words
    )
    Stance: TypeAlias = Annotated[Words, stance]

    plus = Repeated(
        "This round's buffs: 2, or -3/9.", "HIT[/DAMAGE]", values.alone(values.hit_and_damage)
    )
    Plus: TypeAlias = Annotated[Wholes, plus]

    precision = Flag("Add a stat block's sneak attack.")
    Precision: TypeAlias = Annotated[bool, precision]

    no_precision = Flag("Leave out sneak attack and the like.")
    NoPrecision: TypeAlias = Annotated[bool, no_precision]

    iterative = Option(
        "Which attack of a full attack, added ones included.",
        "N",
        values.whole_number(1, 99),
        default=1,
    )
    Iterative: TypeAlias = Annotated[Whole, iterative]

    later = Flag("Another weapon has already attacked this turn.")
    Later: TypeAlias = Annotated[bool, later]

    confirm_bonus = NoDefault("Critical Focus and the like.", "N", values.modifier)
    ConfirmBonus: TypeAlias = Annotated[Whole, confirm_bonus]

    own_ac = NoDefault("The attacker's AC, for a fumble that hits them.", "N", values.modifier)
    OwnAc: TypeAlias = Annotated[Whole, own_ac]

    own_flying = Flag("The attacker is in the air or in water, so cannot fall prone.")
    OwnFlying: TypeAlias = Annotated[bool, own_flying]

    save_bonus = NoDefault("Roll any save with this bonus.", "N", values.modifier)
    SaveBonus: TypeAlias = Annotated[Whole, save_bonus]

    target = NoDefault(
        "Your own or a built-in creature: gives the AC and all defenses.", "NAME", values.text
    )
    Target: TypeAlias = Annotated[Text, target]

    target_size = NoDefault("Fine to Colossal.  [default: Medium]", "SIZE", values.one_of(SIZES))
    TargetSize: TypeAlias = Annotated[Text, target_size]

    immune = Flag("The target is immune to critical hits.")
    Immune: TypeAlias = Annotated[bool, immune]

    flying = Flag("The target is in the air or in water, so it cannot fall prone.")
    Flying: TypeAlias = Annotated[bool, flying]

    fortification = NoDefault("The target's; or a grade, such as light.", "PERCENT", values.text)
    Fortification: TypeAlias = Annotated[Whole, fortification]

    deck = Repeated(
        "Draw from your own deck; twice for crits and fumbles.", "FILE", values.alone(values.path)
    )
    Deck: TypeAlias = Annotated[Files | None, deck]

    # The table's dice and cards

    d20 = Repeated("The table's d20s in order: 19,12. The rest are rolled.", "FACES", values.faces)
    D20: TypeAlias = Annotated[Wholes, d20]

    d100 = NoDefault("The table's roll against fortification.", "N", values.percentile)
    D100: TypeAlias = Annotated[Whole, d100]

    card = Repeated("The cards drawn: C17,C03.", "CARDS", values.words)
    Card: TypeAlias = Annotated[Words, card]

    roll = Repeated("The die as it fell at the table, then any follow-ups.", "N", values.rolls)
    Roll: TypeAlias = Annotated[Wholes, roll]

    seed = NoDefault("Makes the rolls repeatable.", "N", values.seed)
    Seed: TypeAlias = Annotated[Whole, seed]

    # A draw with no attack

    multiplier = Option("The weapon's.", "N", values.multiplier, default=2)
    Multiplier: TypeAlias = Annotated[Whole, multiplier]

    focus = NoDefault("1 for Weapon Focus, 2 for Greater.", "N", values.whole_number(1, 2))
    Focus: TypeAlias = Annotated[Whole, focus]

    tier = NoDefault("Of a wound.  [default: all three]", "TIER", values.text)
    Tier: TypeAlias = Annotated[Text, tier]

    modifier = Option("Added to a table's die.", "N", values.modifier, default=0)
    Modifier: TypeAlias = Annotated[Whole, modifier]

    # The command line's own

    json = Flag("Answer in JSON, for programs.")


HANDOUT_OPTIONS = ("party", "system", "who", "buff", "ac")  # `kit` takes these for its handouts
DRAW_OPTIONS = ("multiplier", "focus", "tier", "modifier")  # only some tables take each
_IMAGE_TARGETS = ("png", "mpc", "gamecrafter", "drivethru", "tts")
EXPORT_TARGETS = (*_IMAGE_TARGETS, "foundry", "web")
EXPORT_OPTIONS: dict[str, tuple[str, ...]] = {  # only these targets take each
    "dpi": ("png",),
    "url_prefix": ("tts",),
    **dict.fromkeys(["only", "copies", "card_size", "font"], _IMAGE_TARGETS),
    **dict.fromkeys(["party", "deck", "serve", "port"], ("web",)),
    "theme": (*_IMAGE_TARGETS, "web"),
}


class SystemOptions(TypedDict, total=False):
    """For type checkers: the options that the built-in systems register."""

    fumble_method: Whole
    focus: Whole
    not_proficient: bool
    bank: bool
    banked: bool
    already_fumbled: bool


def system_options() -> dict[str, Option[Any]]:
    """The options that the registered systems add to `roll` and `odds`, by name.

    One that has a highest value takes a number from 1 to that. Any other is a flag.
    """
    options: dict[str, Option[Any]] = {}
    for system in SYSTEMS.values():
        for name, explanation, highest_value in system.options:
            help = f"{system.name}: {explanation}"
            options[name] = (
                NoDefault(help, "N", values.whole_number(1, highest_value))
                if highest_value
                else Flag(help)
            )
            options[name].name = name
    return options


def options_of_other_systems(systems: Collection[str]) -> dict[str, str]:
    """The options that only other systems than these take, each with the name of one that does."""
    owners: dict[str, str] = {}
    # The named systems come last, so that they own any option that they share with another.
    for system in sorted(SYSTEMS.values(), key=lambda system: system.name in systems):
        owners |= {option.name: system.name for option in system.options}
        if system.decks_in_play:
            owners["deck"] = system.name
    return {name: owner for name, owner in owners.items() if owner not in systems}


def unused_by_export(target: str) -> list[str]:
    """The options of `export` that mean nothing for this target."""
    return [name for name, targets in EXPORT_OPTIONS.items() if target.lower() not in targets]


def option_in(annotation: object) -> Option[Any] | None:
    """The `Option` inside a parameter's annotation, such as `Options.Paper`, or else None."""
    return next((part for part in get_args(annotation) if isinstance(part, Option)), None)


def every_option() -> dict[str, Option[Any]]:
    """All the options that `critprint.toml` may hold, by name."""
    declared = {name: value for name, value in vars(Options).items() if isinstance(value, Option)}
    return declared | system_options()
