"""The Fights screen: the foes of a fight, beside its encounter sheet."""

from collections.abc import Sequence
from http import HTTPStatus
from pathlib import PurePath

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue as Reply

from critprint import limits
from critprint.api import values
from critprint.api.jobs.fight import encounter
from critprint.errors import CritprintError, Problem
from critprint.model.core import CoreRules
from critprint.readers.creatures import bestiary, template_names
from critprint.readers.creatures.roster import profiles_in
from critprint.readers.names import is_part, split_count, split_number, words
from critprint.studio import desk, fights, looks
from critprint.studio.fights import FIGHTS, USUAL_TITLE, Fight
from critprint.studio.folder import ChangedError
from critprint.studio.party_screen import party_option
from critprint.studio.prints import Print

screen = Blueprint("fights", __name__)

_MOST_SUGGESTIONS = 8


@screen.get("/fights")
@desk.in_turn
def fights_screen() -> Reply:
    fight = _requested_fight()
    try:
        fight.read()
    except CritprintError as error:
        return _render_screen(fight, unreadable=error)
    return _render_screen(fight)


@screen.post("/fights")
@desk.in_turn
def change_fight() -> Reply:
    """Add, paste or remove foes, delete the fight, or save its edited title and counts."""
    action, _, subject = request.form.get("action", "").partition(" ")
    if action == "remove-fight":
        return _delete_fight()
    fight = _requested_fight()
    search = request.form.get("search", "")
    fight.read()
    if not fight.can_change:
        raise ChangedError(Problem(fight.file, "is a table, which cannot be changed here"))
    undo_words: list[str] = []  # in the words of the Undo button
    notes: dict[str, str] = {}
    if action == "add":
        if name := subject or first_found(search, desk.tables().core):
            _typed_name, count = _split_search(search)
            fight.add(name, 1 if count is None else count)
            undo_words = [f"Add {name}"]
            search = ""
    elif action == "paste":
        fight.paste(request.form["pasted"])
        undo_words = [f"Paste into {fight.title}"]
    elif action == "remove":
        if foe := fight.foes.get(subject):
            fight.remove(foe)
            undo_words = [f"Remove {foe.name}"]
    else:
        undo_words, notes = _apply_edits(fight)
    with desk.folder().step(", ".join(undo_words)):
        fight.save()
    return _render_screen(fight, search, notes=notes)


@screen.post("/fights/open")
@desk.in_turn
def open_fight() -> Reply:
    """Copy an uploaded file of foes whole, as a fight of its own."""
    folder = desk.folder()
    with desk.uploaded_source() as source:
        profiles_in(source, desk.tables().templates)  # refuses a file that holds no foes
        name = fights.free_name(folder, source.path.stem, source.suffix)
        if fights.is_leftover(name):  # a backup's ending would keep it off the list
            name = PurePath(name).with_suffix(".txt").name
        with folder.step(f"Open {name}"):
            folder.write(f"{FIGHTS}/{name}", source.path.read_bytes(), version="")
    return redirect(url_for(".fights_screen", fight=name), HTTPStatus.SEE_OTHER)


@screen.get("/fights/pages")
@desk.in_turn
def fights_pages() -> Reply:
    return desk.pages(_print_encounter(), "fights")


@screen.get("/fights/file")
@desk.in_turn
def fight_file() -> Reply:
    """The download of the requested fight's encounter sheet."""
    files = _print_encounter().files
    if not files:
        raise CritprintError(Problem("This fight", "has no foe yet", "Add one first."))
    return desk.download(files[0].name, files[0].content)


def _delete_fight() -> Reply:
    """Delete the requested fight, unless it is already gone, and go back to the screen."""
    if request.form.get("fight") in fights.fight_files(desk.folder()):
        fight = _requested_fight()
        with desk.folder().step(f"Delete {fight.title}"):
            fight.delete()
    return redirect(url_for(".fights_screen"), HTTPStatus.SEE_OTHER)


def _apply_edits(fight: Fight) -> tuple[list[str], dict[str, str]]:
    """Apply the request's edited title and counts to the fight, without saving it.

    Give Undo's words for each change, and a message for each count that is refused, by its field.
    """
    undo_words: list[str] = []
    notes: dict[str, str] = {}
    for field, edit in desk.edits().items():
        if field == "title":
            edit.refuse_if_file_changed(
                "" if fight.title == USUAL_TITLE else fight.title, fight.file
            )
            undo_words.append(f"Rename {fight.title}")
            fight.rename(edit.now)
        elif field.startswith("count."):
            foe = fight.foes.get(field.removeprefix("count."))
            if foe is None:
                raise ChangedError(Problem(fight.file, "no longer has that foe"))
            edit.refuse_if_file_changed(str(foe.count), fight.file)
            try:
                count = values.whole_number(1, limits.FOES)(edit.now)
            except ValueError:
                notes[field] = f"Give a number from 1 to {limits.FOES}."
                desk.keep_unsaved(field)
            else:
                fight.set_count(foe, count)
                undo_words.append(f"Change the count of {foe.name}")
    return undo_words, notes


def _render_screen(fight: Fight, search: str = "", **more: object) -> str:
    """The HTML of the Fights screen, with the bestiary's suggestions for what is in `search`."""
    folder = desk.folder()
    searched_name, _count = _split_search(search)
    matching = _matching_creatures(searched_name, desk.tables().core)
    found, more_found = _suggestions(searched_name, matching)
    return desk.screen(
        "fights",
        fight=fight,
        titles={name: fights.title_in(folder, name) for name in fights.fight_files(folder)},
        usual_title=USUAL_TITLE,
        search=search,
        found={bestiary.name_for(listing): listing for listing in found},
        is_unknown=bool(search.strip()) and not matching,
        more_found=more_found,
        **more,
    )


def _requested_fight() -> Fight:
    """The fight that the request names, with its foes not yet read.

    An empty name is a new fight. If the name is missing or unknown, a GET takes the fight that was
    changed last. A POST with an unknown name raises a ChangedError.
    """
    folder = desk.folder()
    names = fights.fight_files(folder)
    name = request.values.get("fight")
    is_unknown = name != "" and name not in names
    if is_unknown and request.method != "POST":
        name = max(names, key=_changed_at, default="")
    elif is_unknown and name:
        what = "was renamed or deleted in another tab or program, so your last change was not saved"
        raise ChangedError(Problem(f"{FIGHTS}/{name}", what))
    return Fight(folder, name or "", desk.tables().core)


def _changed_at(fight_name: str) -> float:
    return desk.folder().path_of(f"{FIGHTS}/{fight_name}").stat().st_mtime


def _print_encounter() -> Print:
    """Print the requested fight's encounter sheet. A fight with no foes gives no files."""
    folder = desk.folder()
    fight = _requested_fight()
    if fight.is_empty:
        return Print([])
    look = looks.look_of(folder, fight.name)
    return desk.printer().run(encounter, folder.path_of(fight.file), **look, **party_option())


# The search under "Add a foe"


def _split_search(text: str) -> tuple[str, int | None]:
    """The name and the count of '3 goblins', 'goblin x3' or 'goblins (3)'."""
    name, count = split_count(text)
    return split_number(name) if count is None else (name, count)


def _suggestions(name: str, matching: list[bestiary.Listing]) -> tuple[list[bestiary.Listing], int]:
    """The first few of the creatures that match a typed name, and how many more there are.

    If none matches, they are those with the nearest names.
    """
    found = matching
    if not found and words(name):
        found = bestiary.nearest(name)
    return _ranked(found, name)[:_MOST_SUGGESTIONS], max(0, len(found) - _MOST_SUGGESTIONS)


def first_found(text: str, core: CoreRules) -> str:
    """The name of the best match for a search, which Enter adds, or "" if nothing matches.

    A creature whose name is only near needs a click, as it may be the wrong one.
    """
    name, _count = _split_search(text)
    found = _ranked(_matching_creatures(name, core), name)
    return bestiary.name_for(found[0]) if found else ""


def _matching_creatures(name: str, core: CoreRules) -> list[bestiary.Listing]:
    """The bestiary's creatures, with any templates, that match a name. None match an empty name."""
    return template_names.search(name, core) if words(name) else []


def _ranked(listings: Sequence[bestiary.Listing], name: str) -> list[bestiary.Listing]:
    """The creatures in order: exact names, whole words, starts of words, and then the rest.

    Among equals, the shorter name comes first.
    """
    typed = words(name)
    exact_matches = bestiary.named(name)

    def rank(listing: bestiary.Listing) -> tuple[bool, bool, bool, int]:
        has_the_words = is_part(typed, words(listing.name))
        is_begun = f" {name.casefold()}" in f" {listing.name.casefold()}"
        return listing not in exact_matches, not has_the_words, not is_begun, len(listing.name)

    return sorted(listings, key=rank)
