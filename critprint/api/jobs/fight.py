"""The jobs that print for a fight: the players' handouts and the GM's sheet."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from critprint import limits
from critprint.api.inputs import (
    armed_heroes,
    flatten,
    read_stances,
    refuse_a_crowd,
    refuse_a_large_party,
    warn_of_skipped,
)
from critprint.api.job import Job, progress, public
from critprint.api.options import Files, Options
from critprint.api.output import Made, Stage, Written, folder_path, pdf_path, staged, write_alone
from critprint.errors import (
    CritprintError,
    OptionError,
    Problem,
    first_few,
    if_offered,
    option,
    warn,
)
from critprint.model.creature import Creature
from critprint.model.stances import Asked
from critprint.model.words import counted, listed
from critprint.press.paper import print_on
from critprint.products.fight.encounter import print_encounter_sheet
from critprint.products.fight.handouts import print_handouts
from critprint.products.file_names import distinct_stems, file_stem
from critprint.products.preflight import printable
from critprint.readers.creatures.roster import is_file
from critprint.readers.files import read_text
from critprint.systems import DEFAULT_SYSTEM

_NAMES_IN_TITLE = 3
_OLD_HANDOUTS_NAMED = 5


@public
def handouts(
    job: Job,
    file: Files,
    *,
    system: Options.System = None,
    who: Options.Who = None,
    buff: Options.Buff = None,
    ac: Options.AcRows = None,
    output: Options.Output = None,
    paper: Options.Paper = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print a handout for each character who has an attack that can crit, and one PDF of them all.

    Any other character gets a warning, and a party with no such attack is refused.
    """
    party = job.roster_of(flatten([file])).creatures(job.who)
    buffs = buffs_of(party, job)
    armed = _heroes_with_handouts(party)
    with staged(folder_path(job.output, "handouts")) as stage:
        made = write_handouts(stage, "", armed, buffs, job.system or DEFAULT_SYSTEM, job)
    return Written(stage.paths, made, f"Print {print_on(job.paper)}.")


@public
def encounter(
    job: Job,
    *foes: Files,
    party: Options.Heroes = None,
    buff: Options.Buff = None,
    system: Options.System = None,
    who: Options.Who = None,
    title: Options.Title = None,
    output: Options.Output = None,
    paper: Options.Paper = None,
    orientation: Options.Orientation = None,
    theme: Options.LightTheme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print the GM's sheet for these foes: files, or built-in names such as '3 ghouls'."""
    named = flatten(foes)
    if not named:
        raise OptionError("foes", "Name a creature, or a file of foes.")
    creatures = job.roster_of(named, beside=job.roster.profiles).creatures(job.who)
    # A setting may list the foes' file with the party's.
    heroes = [hero for hero in job.roster.creatures() if not _is_among(hero, creatures)]
    count = sum(foe.count for foe in creatures)
    or_pick = if_offered("who", f", or pick some with {option('who', 'NAME,NAME')}")
    refuse_a_crowd("the foes", count, limits.FOES, "one encounter", f"Lower the counts{or_pick}.")
    refuse_a_large_party(heroes, "one encounter")
    warn_of_skipped(creatures)
    buffs = buffs_of(heroes, job)
    stem, usual_title = _stem_and_title(named[0], creatures, job.encoding)
    # The title passes as a creature's name, so that it is made printable just as names are.
    titled, *creatures = printable(
        [Creature(job.title or usual_title), *creatures], job.style.fonts
    )
    ruleset = job.tables.ruleset(job.system or DEFAULT_SYSTEM)
    pdf, pages = print_encounter_sheet(
        titled.name,
        creatures,
        printable(heroes, job.style.fonts),
        ruleset,
        job.tables.conditions,
        job.insert_size,
        job.style,
        buffs=buffs,
    )
    path = pdf_path(job.output, f"encounter-{stem}")
    write_alone(path, pdf, job.output)
    made = Made([path], f"{counted(count, 'foe')} on {counted(pages, 'page')}, for {ruleset.name}")
    return Written([path], made, f"Print {print_on(job.insert_size)}, one-sided.")


def buffs_of(heroes: Sequence[Creature], job: Job) -> list[Asked]:
    """The stances that the option `buff` puts every hero under, such as Haste.

    A buff is refused if it is unknown, if it cannot be worked out for some hero, or if there are no
    heroes.
    """
    if job.buff and not heroes:
        raise OptionError(
            "buff", f"It is for the heroes, so give their file with {option('party')}."
        )
    attacks = [attack for hero in heroes for attack in hero.attacks]
    buffs = read_stances("buff", job.buff, attacks, job)
    for hero in heroes:
        try:
            job.tables.core.stances.changed(hero, buffs)
        except ValueError as error:
            raise OptionError("buff", f"For {hero.name}, {error}") from None
    return buffs


def write_handouts(
    stage: Stage,
    subfolder: str,
    party: Sequence[Creature],
    buffs: Sequence[Asked],
    system: str,
    job: Job,
) -> Made:
    """Stage a handout for each hero, who must have an attack, and party.pdf with them all.

    `subfolder` lies inside the stage's folder, and is empty or ends in a slash. The result is their
    line of the job's report.
    """
    party = printable(party, job.style.fonts)
    ruleset = job.tables.ruleset(system)
    conditions = job.tables.conditions
    stems = [*distinct_stems(_distinct_names(party), taken=["party"]), "party"]
    with progress("Handouts", len(stems)) as advance:
        pdfs = print_handouts(
            party, ruleset, conditions, job.paper, job.style, buffs=buffs, acs=job.ac
        )
        for stem, pdf in zip(stems, pdfs, strict=True):
            stage.write(f"{subfolder}{stem}.pdf", pdf)
            advance(1)
    _warn_of_old_handouts(stage, subfolder)
    made = counted(len(party), f"{system} handout")
    where = "and all in" if len(party) > 1 else f"in {stems[0]}.pdf and"
    return Made([stage.folder / subfolder], f"{made}, {where} party.pdf")


def _distinct_names(party: Sequence[Creature]) -> list[str]:
    """The heroes' names, with the player's name added to any that two heroes share."""
    uses = Counter(hero.name.casefold() for hero in party)
    return [
        f"{hero.name} {hero.player}" if uses[hero.name.casefold()] > 1 else hero.name
        for hero in party
    ]


def _warn_of_old_handouts(stage: Stage, subfolder: str) -> None:
    """Warn of any handouts in the output's `subfolder` that this run did not write."""
    old = [path.name for path in stage.strays(f"{subfolder}*.pdf") if _is_handout(path)]
    if old:
        some = first_few(old, _OLD_HANDOUTS_NAMED)
        warn(f"the folder still holds {counted(len(old), 'handout')} from an earlier run: {some}")


def _heroes_with_handouts(party: Sequence[Creature]) -> list[Creature]:
    """The heroes who have an attack that can crit. Each of the others gets a warning.

    A party in which no one has such an attack is refused.
    """
    armed = armed_heroes(party, "gets no handout")
    if not armed:
        check = if_offered("check", " `critprint check FILE` shows what was understood.")
        hint = f"Give a hero a weapon, with its attack bonus and damage.{check}"
        raise CritprintError(Problem("the party", "no one has an attack that can crit", hint))
    return armed


def _is_handout(path: Path) -> bool:
    """Whether a PDF's title says that it is a handout."""
    import pypdfium2  # late, as most folders hold no other PDF

    try:
        with pypdfium2.PdfDocument(path) as document:
            return bool(document.get_metadata_value("Title").endswith(" handout"))
    except (pypdfium2.PdfiumError, OSError):
        return False


def _is_among(creature: Creature, foes: Sequence[Creature]) -> bool:
    """Whether a creature is one of these foes, whatever their counts."""
    return any(replace(foe, count=creature.count) == creature for foe in foes)


def _stem_and_title(
    first_argument: str | Path, foes: Sequence[Creature], encoding: str | None
) -> tuple[str, str]:
    """The stem of the encounter sheet's file name, and the title to print on it by default.

    They come from the first argument if that is a file. Otherwise they come from the foes' names,
    as in 'Owlbear and Ghoul ×3'.
    """
    if is_file(first_argument):
        return file_stem(Path(first_argument).stem), _title_of(Path(first_argument), encoding)
    names = [foe.name if foe.count == 1 else f"{foe.name} ×{foe.count}" for foe in foes]
    if len(names) > _NAMES_IN_TITLE:
        others = sum(foe.count for foe in foes[1:])
        names = [names[0], f"{others} others"]
    first_names = " ".join(foe.name for foe in foes[:_NAMES_IN_TITLE])
    return file_stem(first_names.lower()), listed(names)


def _title_of(path: Path, encoding: str | None) -> str:
    """A fight's title: the heading that opens its .txt file, or else the file's name as words."""
    # Late, as foes that are only named need none of the readers of stat blocks.
    from critprint.readers.creatures.fight_file import fight_title, may_have_title

    has_text = may_have_title(path) and path.is_file()  # a pipe cannot be read twice
    return fight_title(path, read_text(path, encoding) if has_text else "").text
