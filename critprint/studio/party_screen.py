"""The Party screen: a form for each hero, beside their handout."""

from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue as Reply

from critprint.api.inputs import flatten
from critprint.api.jobs.export import export
from critprint.api.jobs.fight import handouts
from critprint.errors import CritprintError, Problem, first_few
from critprint.model.attack import SIZES
from critprint.readers.creatures.roster import counted_profiles
from critprint.studio import desk
from critprint.studio.folder import ChangedError
from critprint.studio.hero_form import Field, Hero
from critprint.studio.party import NEW_HERO, PARTY_FILE, NamesakesError, Party
from critprint.studio.prints import Print, gathered_warnings
from critprint.systems import DEFAULT_SYSTEM

screen = Blueprint("party", __name__)


@screen.get("/party")
@desk.in_turn
def party_screen() -> Reply:
    try:
        party = Party(desk.folder(), desk.tables())
    except CritprintError as error:
        return _render_screen(None, 0, Hero(), unreadable=error)
    index = _hero_index(party)
    if index is None:  # another hero's form would take in what was typed for this one
        index = len(party.heroes)
        notice = "That hero is no longer in the party under that name."
        return _render_screen(party, index, party.hero(index), notices=[notice])
    return _render_screen(party, index, party.hero(index))


@screen.post("/party")
@desk.in_turn
def change_hero() -> Reply:
    """Remove a hero or a weapon if a button asks, or else save the edited fields. Show the form."""
    party = Party(desk.folder(), desk.tables())
    index = _hero_index(party)
    action, _, weapon_key = request.form.get("action", "").partition(" ")
    if action:
        if index is not None and index < len(party.heroes):
            _remove(party, index, action, weapon_key)
        last_index = max(len(party.heroes) - 1, 0)
        index = min(index or 0, last_index)
        return _render_screen(party, index, party.hero(index))
    if index is None:
        raise ChangedError.of_file(PARTY_FILE)
    notes = _save_edits(party, index)
    hero = party.hero(index)
    for name, note in reversed(notes.items()):  # of several at one field, the first stays
        field = Field.named(name)
        was_typed_in = name in request.form
        shown_at = hero.shown_at(field) if field and not was_typed_in else name
        hero.notes[shown_at] = note
    return _render_screen(party, index, hero)


def _save_edits(party: Party, index: int) -> dict[str, str]:
    """Save those of the request's edits of a hero that bring no new mistake.

    If any is refused, it gives messages by field name. They may also concern fields that were not
    edited.
    """
    before = party.hero(index)
    edits = {}
    for name, edit in desk.edits().items():
        if field := Field.named(name):
            typed = " ".join(edit.now.replace("\0", "").split())
            if typed != before[field]:
                edit.refuse_if_file_changed(before[field], PARTY_FILE)
                edits[field] = typed
    if not edits:
        return {}
    refused, notes = party.edit(index, edits)
    desk.keep_unsaved(*(field.name for field in refused))
    if len(refused) < len(edits):
        name = party.heroes[index].name
        columns = dict.fromkeys(field.column for field in edits if field not in refused)
        change = f"Change {name}’s {first_few(list(columns), most=2)}"
        _save(party, change if before.cells["name"] else f"Add {name}")
    return notes


def _remove(party: Party, index: int, action: str, weapon_key: str) -> None:
    """Remove a hero or one weapon, as a button asks. A weapon that is already gone is ignored."""
    name = party.heroes[index].name
    hero = party.hero(index)
    numbers = {hero.weapon_key(number): number for number in hero.weapons}
    number = numbers.get(weapon_key)
    if action == "remove-hero":
        party.remove(index)
        _save(party, f"Remove {name}")
    elif action == "remove-weapon" and number is not None and any(hero.weapons[number].values()):
        party.remove_weapon(index, number)
        _save(party, f"Remove {name}’s {hero.weapons[number].get('weapon') or 'weapon'}")


@screen.post("/party/open")
@desk.in_turn
def open_party() -> Reply:
    """Add a file or a pasted text to the party, or put it in the party's place."""
    replaces = request.form.get("how") == "replace"
    with desk.uploaded_source() as source, gathered_warnings() as notices:
        party = Party(desk.folder(), desk.tables(), text="" if replaces else None)
        try:
            first = party.add_from(source, request.form.get("namesakes", ""))
        except NamesakesError as error:
            return render_template("party_namesakes.html", names=error.names), 422
    names = first_few([hero.name for hero in party.heroes[first:]], most=3)
    _save(party, "Replace the party" if replaces else f"Add {names}")
    return _render_screen(party, first, party.hero(first), notices=notices)


@screen.post("/party/use")
@desk.in_turn
def use_party() -> Reply:
    """Make the studio's party.csv the party in the settings, in place of any other."""
    with desk.folder().step("Use the heroes here"):
        desk.folder().set("party", PARTY_FILE)
    party = Party(desk.folder(), desk.tables())
    return _render_screen(party, 0, party.hero(0))


@screen.get("/party/pages")
@desk.in_turn
def party_pages() -> Reply:
    return desk.pages(_selected_handout(), "party")


@screen.get("/party/files/<name>")
@desk.in_turn
def party_file(name: str) -> Reply:
    """The download of the phone page, of all handouts (party.pdf), or of the selected hero's."""
    if not _has_heroes():
        raise CritprintError(Problem("The party", "has no hero yet", "Add one first."))
    path = desk.folder().path_of(PARTY_FILE)
    if name == "phone.html":
        system = desk.printer().job().system or DEFAULT_SYSTEM
        [page] = desk.printer().run(export, "web", system, party=path, serve=False).files
        return desk.download(name, page.content)
    made = desk.printer().run(handouts, path) if name == "party.pdf" else _selected_handout()
    return desk.file_of(made, name)


def _selected_handout() -> Print:
    """The handout of the hero whom the request names, and those of any heroes of the same name.

    There are no files if that hero is gone, has no attack, or has a mistake.
    """
    party = Party(desk.folder(), desk.tables())
    index = _hero_index(party)
    if index is None or not party.is_armed(index) or party.has_mistake(index):
        return Print([])
    name = counted_profiles(party.heroes)[index].name  # without its count
    made = desk.printer().run(handouts, desk.folder().path_of(PARTY_FILE), who=name)
    return made._replace(files=made.files[:-1])  # The last file is party.pdf, with all of them.


def _render_screen(party: Party | None, index: int, hero: Hero, **more: object) -> str:
    tables = desk.tables()
    return desk.screen(
        "party",
        party=party,
        index=index,
        hero=hero,
        key=party.keys[index] if party else NEW_HERO,
        has_file=desk.folder().exists(PARTY_FILE),
        other_party=_other_party_files(),
        sizes=SIZES,
        weapons=sorted({name for group in tables.weapons.weapons for name in group.names}),
        stances=sorted(tables.stances.known),
        **more,
    )


def _hero_index(party: Party) -> int | None:
    """The index of the hero whom the request names, by default the first. None if they are gone."""
    key = request.values.get("hero", party.keys[0])
    return party.keys.index(key) if key in party.keys else None


def _save(party: Party, description: str) -> None:
    """Save the party and, if the settings name none, name it there so that the commands find it.

    An empty party is taken out of the settings, because a command would fail on it.
    """
    with desk.folder().step(description):
        party.save()
        named = desk.folder().typed_settings().get("party")
        if named is None and party.heroes:
            desk.folder().set("party", PARTY_FILE)
        elif named == PARTY_FILE and not party.heroes:
            desk.folder().set("party", "")


def _other_party_files() -> str:
    """The files that the settings name as the party, or "" if party.csv is among them."""
    setting = desk.folder().typed_settings().get("party", [])
    names = [str(name) for name in flatten([setting])]
    is_own = any(desk.folder().path / name == desk.folder().path / PARTY_FILE for name in names)
    return "" if is_own else ", ".join(names)


def party_option() -> dict[str, Path]:
    """The option that gives a job party.csv, if that has heroes and the settings name no party."""
    is_unnamed = "party" not in desk.folder().typed_settings() and _has_heroes()
    return {"party": desk.folder().path_of(PARTY_FILE)} if is_unnamed else {}


def _has_heroes() -> bool:
    return bool(Party(desk.folder(), desk.tables()).heroes)
