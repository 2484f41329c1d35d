"""The Kit screen: the settings, and the pages and files that follow from them."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Reply

from critprint.api.job import Job
from critprint.api.jobs.kit import guide, kit
from critprint.api.jobs.screen import panel_choice
from critprint.errors import OptionError
from critprint.press.paper import CARD_SIZES, PAPERS
from critprint.products.system_pages import pages_of
from critprint.studio import desk, looks
from critprint.studio.party_screen import party_option
from critprint.studio.prints import Print
from critprint.studio.wording import SETTING_LABELS
from critprint.systems import DEFAULT_SYSTEM, SYSTEMS
from critprint.tables.house import SETTINGS_FILE

screen = Blueprint("kit", __name__)


@screen.get("/")
def start() -> Reply:
    return redirect(url_for(".kit_screen"))


@screen.get("/kit")
@desk.in_turn
def kit_screen() -> Reply:
    words = {name: pages_of(desk.tables().ruleset(name)).words for name in SYSTEMS}
    return desk.screen("kit", words=words, papers=PAPERS, card_sizes=CARD_SIZES)


@screen.post("/settings")
@desk.in_turn
def change_settings() -> Reply:
    """Save the edited settings as one step for Undo, and answer with a message for each bad one."""
    edits = {name: edit for name, edit in desk.edits().items() if name in SETTING_LABELS}
    notes = dict.fromkeys(SETTING_LABELS, "")
    with desk.folder().step(_undo_description(edits)):
        for name, edit in edits.items():
            in_file = desk.shown_settings().get(name)
            if in_file is not None and in_file.lower() != edit.was.lower():
                edit.refuse_if_file_changed(in_file, SETTINGS_FILE)
            try:
                _store_setting(name, edit.now.strip())
            except OptionError as error:
                notes[name] = error.what
                desk.keep_unsaved(name)
    return render_template("setting.html", notes=notes)


@screen.post("/look")
@desk.in_turn
def change_look() -> Reply:
    """Change the theme or the orientation of one fight."""
    fight = request.form["look_of"]
    edits = desk.edits()
    if not set(edits) <= set(looks.LOOK_SETTINGS):
        abort(400)
    with desk.folder().step(f"{_undo_description(edits)} for one fight"):
        for name, edit in edits.items():
            looks.set_look(desk.folder(), fight, name, edit.now)
    return render_template("setting.html", notes={})


@screen.get("/kit/pages")
@desk.in_turn
def kit_pages() -> Reply:
    """The pictures of the kit's pages, each handout once, and of the guide to the systems."""
    made = _print_kit()
    made = made._replace(files=[file for file in made.files if not file.is_single_handout])
    [comparison] = desk.printer().run(guide, **party_option()).files
    return desk.pages(made, "kit", comparison=comparison)


@screen.get("/kit/files/<path:name>")
@desk.in_turn
def kit_file(name: str) -> Reply:
    """The download of one of the kit's files or, for kit.zip, of all of them."""
    made = _print_kit()
    return desk.download(name, made.zipped()) if name == "kit.zip" else desk.file_of(made, name)


def _store_setting(name: str, typed: str) -> None:
    """Write one setting to critprint.toml. An OptionError refuses a bad value."""
    if name == "panels":  # only the job knows which panels there are
        job = Job(kit, desk.folder().settings() | {name: typed})
        panel_choice(job, [job.system or DEFAULT_SYSTEM])
    desk.folder().set(name, typed)


def _undo_description(edits: dict[str, desk.Edit]) -> str:
    """What Undo calls these edits of the settings."""
    if len(edits) != 1:
        return "Change the settings"
    [(name, edit)] = edits.items()
    label = SETTING_LABELS[name].lower()
    return f"Set the {label} to {edit.now}" if edit.now else f"Clear the {label}"


def _print_kit() -> Print:
    """Print the kit. Its guide comes first, and its optional decks last."""
    made = desk.printer().run(kit, desk.printer().job().system or DEFAULT_SYSTEM, **party_option())
    made.files.sort(key=lambda file: (file.name != "guide.pdf", file.is_optional))
    return made
