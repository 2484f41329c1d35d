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
_TURN = Lock()  # files, warnings and pypdfium2 all need one request at a time


class Edit(NamedTuple):
    """What a field held when it was shown, and what it holds now."""

    was: str
    now: str

    def check(self, in_file: str, file: str) -> None:
        """Refuse the edit if someone else has changed this same value meanwhile."""
        if _as_in_a_field(in_file) not in (_as_in_a_field(self.was), _as_in_a_field(self.now)):
            raise ChangedError.of_file(file)


def in_turn(view: Callable[..., Reply]) -> Callable[..., Reply]:
    """Make a view wait until no other runs, and answer with a page of words if it fails."""

    @wraps(view)
    def view_in_turn(**arguments: Any) -> Reply:
        g.unsaved = []
        with _TURN, gathered_warnings(), _options_in_words():
            folder().address = request.values.get("address", "")
            try:
                # A system's error that no step has put into words is most often a full disk.
                with writing("The studio's folder"), _draft_in_force():
                    response = make_response(view(**arguments))
            except CritprintError as error:
                if isinstance(error, ChangedError):
                    return _trouble_page(error), HTTPStatus.CONFLICT
                return _trouble_page(error), HTTPStatus.UNPROCESSABLE_ENTITY
        response.headers["X-Unsaved"] = json.dumps(g.unsaved)
        return response

    return view_in_turn


def edits() -> dict[str, Edit]:
    """The fields that were edited, by name. The script sends no others."""
    form = request.form
    return {name: Edit(form[f"was.{name}"], form[name]) for name in form if f"was.{name}" in form}


def keep_unsaved(*names: str) -> None:
    """Tell the script that these fields were not saved, so that it keeps them marked."""
    g.unsaved += names


def is_preview() -> bool:
    """Whether this request only tries out what is being typed."""
    return "preview" in request.form


@contextmanager
def _draft_in_force() -> Iterator[None]:
    """A preview writes to a new draft. Requests that name that draft then read from it."""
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
    """In the block, messages name options as the studio does, and omit what it lacks."""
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
    return printer().progress, {"Content-Type": "text/plain; charset=utf-8"}


@shared.app_errorhandler(RequestEntityTooLarge)
def too_large(_error: Exception) -> Reply:
    file_limit = limits.FILE_BYTES // limits.MIB
    text_limit = limits.TEXT_BYTES // limits.MIB
    what = f"is past the limit of {file_limit} MiB for a file, or {text_limit} MiB for pasted text"
    return _trouble_page(CritprintError(Problem("That", what))), HTTPStatus.REQUEST_ENTITY_TOO_LARGE


@shared.app_template_filter()
def sentence(message: Problem | str) -> str:
    """A job's message, as a page shows it: with each file named from the studio's folder."""
    return as_sentences(message, folder().path)


@shared.app_template_global()
def own_look_of(fight: str) -> dict[str, str]:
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
    """Render a screen's template, with the settings and the history that every screen shows."""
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
    """The group's theme files, which stay on offer while another theme is chosen."""
    root = folder().path
    paths = [*root.glob("*.toml"), *root.glob("[!.]*/*.toml")]
    names = [
        path.relative_to(root).as_posix()
        for path in paths
        if path.name != SETTINGS_FILE and not path.name.startswith(".") and holds_theme(path)
    ]
    return {name: name for name in sorted(names)}


def pages(made: Print, name: str, **more: object) -> str:
    """Render the pictures of a job's pages, for the screen of this name."""
    return render_template("pages.html", screen=name, made=made, **more)


def _trouble_page(error: CritprintError) -> str:
    """The page for an error. It still offers Undo, which may bring back a file that works."""
    history = folder().history() if request.method == "GET" else None
    return render_template("trouble.html", error=error, history=history)


@contextmanager
def uploaded_source() -> Iterator[Source]:
    """The file that was opened, or the text that was pasted, where a reader can get at it."""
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
    """The download of one of a job's files, by its name."""
    contents = {file.name: file.content for file in made.files}
    if not contents.get(name):
        abort(404)
    return download(PurePath(name).name, contents[name])


def download(name: str, content: bytes) -> Reply:
    response = send_file(BytesIO(content), as_attachment=True, download_name=name)
    return response, {"X-File-Name": quote(name)}
