"""What the screens share: taking turns, the folder, the edited fields, and each kind of reply.

A preview is a request that tries out what is being typed. It runs the code that saves, but on a
draft of the folder, so no file changes.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import wraps
from http import HTTPStatus
from io import BytesIO
from pathlib import PurePath
from pkgutil import get_data
from threading import Lock
from typing import Any, Literal, NamedTuple, cast
from urllib.parse import quote

from flask import (
    Blueprint,
    abort,
    current_app,
    g,
    make_response,
    render_template,
    request,
    send_file,
)
from flask.typing import ResponseReturnValue as Reply
from werkzeug.exceptions import RequestEntityTooLarge

from critprint import limits
from critprint.api.inputs import flatten
from critprint.api.job import Job
from critprint.api.jobs.kit import kit
from critprint.errors import OPTION_WORDING, OPTIONS_NOT_OFFERED, CritprintError, Problem
from critprint.model.words import counted
from critprint.press.paper import paper_name
from critprint.products.file_names import file_stem
from critprint.readers.source import Source
from critprint.studio.disk import writing
from critprint.studio.folder import ChangedError, Draft, Folder
from critprint.studio.looks import look_of
from critprint.studio.prints import Print, Printer, gathered_warnings
from critprint.studio.wording import as_sentences, option_in_words
from critprint.systems import DEFAULT_SYSTEM, SYSTEMS
from critprint.tables.house import SETTINGS_FILE, Tables, built_in_tables
from critprint.tables.themes import THEMES, holds_theme

shared = Blueprint("shared", __name__)
shared.add_app_template_filter(counted)

_FONTS = ("Cinzel-Bold", "FiraSansCondensed-Regular", "FiraSansCondensed-SemiBold")
_KEPT_DRAFTS = 8  # one for each open tab
_WIDEST_PICTURE = 2400  # pixels
_CACHE_FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}
_ONE_REQUEST_AT_A_TIME = Lock()  # as files, warnings and pypdfium2 all need


class Edit(NamedTuple):
    """What a field held when it was shown, and what it holds now."""

    was: str
    now: str

    def refuse_if_file_changed(self, value_in_file: str, file_name: str) -> None:
        """Raise a ChangedError if the file now holds neither what was shown nor what is typed."""
        expected = (_as_in_a_field(self.was), _as_in_a_field(self.now))
        if _as_in_a_field(value_in_file) not in expected:
            raise ChangedError.of_file(file_name)


def in_turn(view: Callable[..., Reply]) -> Callable[..., Reply]:
    """Make a Flask view wait until no other runs, and answer a CritprintError with an error page.

    The view works on a draft of the folder if the request asks for one. A header of its reply lists
    the fields that it did not save.
    """

    @wraps(view)
    def view_in_turn(**arguments: Any) -> Reply:
        g.unsaved = []
        with _ONE_REQUEST_AT_A_TIME, gathered_warnings(), _options_in_words():
            folder().address = request.values.get("address", "")
            try:
                # A system's error that no step has put into words is most often a full disk.
                with writing("The studio's folder"), _draft_in_force():
                    response = make_response(view(**arguments))
            except CritprintError as error:
                if isinstance(error, ChangedError):
                    return _error_page(error), HTTPStatus.CONFLICT
                return _error_page(error), HTTPStatus.UNPROCESSABLE_ENTITY
        response.headers["X-Unsaved"] = json.dumps(g.unsaved)
        return response

    return view_in_turn


def edits() -> dict[str, Edit]:
    """The request's edited fields, by name. The page's script sends each with its old value."""
    form = request.form
    return {name: Edit(form[f"was.{name}"], form[name]) for name in form if f"was.{name}" in form}


def keep_unsaved(*names: str) -> None:
    """Have the reply tell the page's script to keep showing these fields as unsaved."""
    g.unsaved += names


def is_preview() -> bool:
    """Whether this request only tries out what is being typed."""
    return "preview" in request.form


@contextmanager
def _draft_in_force() -> Iterator[None]:
    """In the block, the folder is a draft if the request asks for one, and else the real files.

    A preview starts a new draft, which takes its writes. A later GET that names that draft reads
    from it. Only the newest few drafts are kept.
    """
    drafts: dict[str, Draft] = current_app.config.setdefault("DRAFTS", {})
    if is_preview():
        key = request.form["preview"]
        drafts.pop(key, None)
        drafts[key] = {}
        for old_key in list(drafts)[:-_KEPT_DRAFTS]:
            del drafts[old_key]
    else:
        key = request.args.get("draft", "") if request.method == "GET" else ""
    drafting = folder().drafting(drafts[key]) if key in drafts else nullcontext()
    with drafting:
        yield


@contextmanager
def _options_in_words() -> Iterator[None]:
    """In the block, messages name an option by its label or setting, and not by its flag.

    Hints leave out the options that the studio does not offer.
    """
    wording = OPTION_WORDING.set(option_in_words)
    not_offered = OPTIONS_NOT_OFFERED.set(["who", "check", "bestiary", "init"])
    try:
        yield
    finally:
        OPTION_WORDING.reset(wording)
        OPTIONS_NOT_OFFERED.reset(not_offered)


def _as_in_a_field(text: str) -> str:
    """Text as a field holds it: a browser drops the line breaks, and saving drops outer spaces."""
    return text.replace("\r", "").replace("\n", "").strip()


@shared.post("/<any(undo, redo):direction>")
@in_turn
def undo_or_redo(direction: Literal["undo", "redo"]) -> Reply:
    folder().undo_or_redo(direction, request.form["step"])
    return "", HTTPStatus.NO_CONTENT


@shared.get("/pictures/<key>/<int:number>/<int:width>.jpg")
@in_turn
def picture(key: str, number: int, width: int) -> Reply:
    """A JPEG of one page, counted from 0, of the recently printed PDF that has this key."""
    width = max(1, min(width, _WIDEST_PICTURE))
    image = printer().picture(key, number, width)
    if not image:
        abort(404)
    return image, {"Content-Type": "image/jpeg", **_CACHE_FOR_EVER}


@shared.get("/fonts/<name>.ttf")
def font(name: str) -> Reply:
    content = get_data("critprint.fonts", f"{name}.ttf") if name in _FONTS else None
    if not content:
        abort(404)
    return content, {"Content-Type": "font/ttf", **_CACHE_FOR_EVER}


@shared.get("/progress")
def progress() -> Reply:
    """How far the running job is, such as 'Cards: 40 of 104'. It does not wait its turn."""
    return printer().progress, {"Content-Type": "text/plain; charset=utf-8"}


@shared.app_errorhandler(RequestEntityTooLarge)
def too_large(_error: Exception) -> Reply:
    file_limit = limits.FILE_BYTES // limits.MIB
    text_limit = limits.TEXT_BYTES // limits.MIB
    what = f"is past the limit of {file_limit} MiB for a file, or {text_limit} MiB for pasted text"
    return _error_page(CritprintError(Problem("That", what))), HTTPStatus.REQUEST_ENTITY_TOO_LARGE


@shared.app_template_filter()
def sentence(message: Problem | str) -> str:
    """A job's message, as a page shows it: with each file named from the studio's folder."""
    return as_sentences(message, folder().path)


@shared.app_template_global()
def own_look_of(fight: str) -> dict[str, str]:
    """The theme and orientation that are set for this fight's file alone, if any."""
    return look_of(folder(), fight)


def folder() -> Folder:
    return printer().folder


def printer() -> Printer:
    return cast(Printer, current_app.config["PRINTER"])


def tables() -> Tables:
    """The tables with the house rules, or the built-in tables if the house rules cannot be read."""
    if "tables" not in g:
        try:
            g.tables = printer().job().tables
        except CritprintError:
            g.tables = built_in_tables(*SYSTEMS.values())
    return cast(Tables, g.tables)


def shown_settings() -> dict[str, str]:
    """The settings, as their fields show them."""
    typed = folder().typed_settings()
    return {name: ", ".join(map(str, flatten([value]))) for name, value in typed.items()}


def screen(name: str, **context: object) -> str:
    """The HTML of a screen, such as 'kit', with the settings and Undo that every screen shows."""
    settings = shown_settings()
    summary = ""
    with suppress(CritprintError):
        job = Job(kit, {setting: settings.get(setting) for setting in ("system", "paper")})
        settings["system"] = job.system or DEFAULT_SYSTEM
        summary = f"{SYSTEMS[settings['system']].title} · {paper_name(job.paper)}"
    return render_template(
        f"{name}.html",
        screen=name,
        settings=settings,
        summary=summary,
        themes=THEMES,
        own_themes=_own_theme_files(),
        history=None if is_preview() else folder().history(),
        **context,
    )


def _own_theme_files() -> dict[str, str]:
    """The theme files in the folder or one level down, as a menu's labels by their values."""
    root = folder().path
    paths = [*root.glob("*.toml"), *root.glob("[!.]*/*.toml")]
    names = [
        path.relative_to(root).as_posix()
        for path in paths
        if path.name != SETTINGS_FILE and not path.name.startswith(".") and holds_theme(path)
    ]
    return {name: name for name in sorted(names)}


def pages(made: Print, name: str, **more: object) -> str:
    """The HTML that shows a job's pages as pictures, beside the screen of this name."""
    return render_template("pages.html", screen=name, made=made, **more)


def _error_page(error: CritprintError) -> str:
    """The HTML for an error. After a GET it offers Undo, which may bring back a file that works."""
    history = folder().history() if request.method == "GET" else None
    return render_template("trouble.html", error=error, history=history)


@contextmanager
def uploaded_source() -> Iterator[Source]:
    """The request's uploaded file or else its pasted text, as a file that lasts for the block."""
    if upload := request.files.get("file"):
        name = PurePath(upload.filename or "")
        content = upload.read()
    else:
        name = PurePath("pasted.txt")
        content = request.form["pasted"].encode()
    with folder().scratch() as scratch:
        path = scratch / f"{file_stem(name.stem)}.{file_stem(name.suffix or 'txt').lower()}"
        with writing(path.name):
            path.write_bytes(content)
        yield Source(path, folder().encoding if upload else None)


def file_of(made: Print, name: str) -> Reply:
    """The download of the named one of a job's files, or a 404 if it made no such file."""
    contents = {file.name: file.content for file in made.files}
    if not contents.get(name):
        abort(404)
    return download(PurePath(name).name, contents[name])


def download(name: str, content: bytes) -> Reply:
    response = send_file(BytesIO(content), as_attachment=True, download_name=name)
    return response, {"X-File-Name": quote(name)}
