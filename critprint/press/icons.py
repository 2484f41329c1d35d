"""The icons of game-icons.net, by name, as outlines."""

import json
from functools import cache
from importlib.resources import files
from itertools import chain
from zipfile import ZipFile

from critprint.errors import quote, suggest, warn

GRID = 1024  # an icon is this many units square, with y running down as in SVG

ICON_CREDIT = (
    "Icons made by Lorc, Delapouite, Skoll, Viscious Speed, Caro Asercion, Sbed, Aussiesim, "
    "DarkZaitzev, Cathelineau, Quoting, Faithtoken, Lord Berandas, PriorBlue, Willdabeast, "
    "Carl Olsen, Felbrigg, Lucasms, SeregaCthtuf, Guard13007, John Redman, Kier Heyl, "
    "Pierre Leducq, Rihlsul, Andy Meneely, GeneralAce135, HeavenlyDog, Zajkonur, Zeromancer, "
    "Catsu, Irongamer, John Colburn, Pepijn Poolman, Sparker, SpencerDub, Starseeker and others. "
    "From game-icons.net, recolored, under CC BY 3.0 (creativecommons.org/licenses/by/3.0)."
)


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("critprint.data") / "art" / "icons.zip"))


def group_of(name: str) -> str:
    """The name of the file in icons.zip that holds an icon, which is its first two letters.

    Icons share files because an archive of thousands of files is slow to open.
    """
    return name[:2]


@cache
def _outlines(group: str) -> dict[str, str]:
    """The PDF path of each icon in one of the archive's files, by the icon's name."""
    return json.loads(_archive().read(group)) if group in _archive().namelist() else {}


def known_icon(typed: str, where: str) -> str:
    """A typed icon name as game-icons.net spells it: 'crossed-swords' for 'Crossed Swords'.

    An empty name gives "". So does an unknown one, with a warning that starts with `where`.
    """
    name = "-".join(typed.lower().replace("_", " ").split())
    if not name or name in _outlines(group_of(name)):
        return name
    all_names = chain.from_iterable(map(_outlines, _archive().namelist()))
    hint = suggest(name, all_names)
    if not hint.endswith("?"):  # no name is near enough to suggest
        hint = "The names are those on game-icons.net."
    warn(f"{where}: there is no icon {quote(typed)}, so the usual one is used. {hint}")
    return ""


def pdf_path(name: str) -> str:
    """An icon's outline as PDF operators, with one step on each line, such as '10 20 l'."""
    return _outlines(group_of(name))[name]


def size_in_circle(name: str, diameter: float) -> float:
    """The size at which an icon just keeps within a circle, so that all look equally large.

    It is never more than the circle's diameter.
    """
    return diameter * min(1, GRID / 2 / _outer_radius(name))


@cache
def _outer_radius(name: str) -> float:
    """How far an icon's furthest point is from its center, in units of `GRID`. Curves count too."""
    points: list[complex] = []  # x + yj, from the center
    for step in pdf_path(name).splitlines():
        *numbers, _operator = step.split()
        coordinates = [int(number) - GRID / 2 for number in numbers]
        *controls, end = map(complex, coordinates[::2], coordinates[1::2])
        if controls:
            start = points[-1]
            points += [_on_curve(start, controls, end, share) for share in (0.25, 0.5, 0.75)]
        points.append(end)
    return max(map(abs, points))


def _on_curve(start: complex, controls: list[complex], end: complex, share: float) -> complex:
    """The point that lies `share` of the way along a cubic Bézier curve."""
    first, second = controls
    rest = 1 - share
    return rest**3 * start + 3 * share * rest * (rest * first + share * second) + share**3 * end


def svg_path(name: str) -> str:
    """The `d` of an SVG path whose viewBox is GRID square."""
    commands = []
    for step in pdf_path(name).splitlines():
        numbers, _, operator = step.rpartition(" ")
        commands.append(operator.upper() + numbers)
    return "".join(commands)
