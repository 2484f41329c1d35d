"""Serving the studio to this computer's browser, and to nothing else."""

import errno
import logging
import os
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from threading import Thread

from flask import Flask, Request, Response, abort, request
from werkzeug.serving import BaseWSGIServer, make_server

from critprint import limits
from critprint.errors import CritprintError, Problem, option
from critprint.studio import cards_screen, fights_screen, kit_screen, party_screen
from critprint.studio.desk import shared
from critprint.studio.folder import Folder
from critprint.studio.prints import Printer

_HOST = "127.0.0.1"
_USUAL_PORT = 8520  # the same each time, so that an open tab works again after a restart
# Python asks Windows for a file's type, and a browser runs no script that is called plain text.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(folder: Path, port: int | None, *, browser: bool, say: Callable[[str], None]) -> None:
    """Run until Ctrl-C. With no `port`, take the usual one, or any other if that is busy."""
    server = open_server(folder, port)
    address = f"http://{_HOST}:{server.port}/"
    say(f"The studio is at {address}")
    say(f"It saves your work in {folder.absolute()}. Press Ctrl-C here to stop it.")
    if browser:  # in a thread, as some systems wait until the browser closes
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()


def open_server(folder: Path, port: int | None) -> BaseWSGIServer:
    """The studio's server for this folder, bound to a port on this computer but not yet serving."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # or it lists every request
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = _make_app(Folder(folder), {f"{_HOST}:{port}", f"localhost:{port}"})
        return make_server(_HOST, port, app, threaded=True, fd=listener.fileno())


def _listen(port: int | None) -> socket.socket:
    """A socket on the port that is given.

    With None, on the usual port, or any other if it is busy.
    """
    if port is None:
        with suppress(OSError):
            return socket.create_server((_HOST, _USUAL_PORT))
    try:
        return socket.create_server((_HOST, port or 0))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        what = "is in use" if busy else f"cannot be used: {os.strerror(error.errno or 0)}"
        hint = f"Give another {option('port')}, or leave it out to take a free one."
        raise CritprintError(Problem(f"port {port}", what, hint)) from None


class _Request(Request):
    max_content_length = limits.FILE_BYTES + limits.MIB
    max_form_memory_size = limits.TEXT_BYTES

    def _get_file_stream(self, *_arguments: object, **_options: object) -> BytesIO:
        """Keep an upload in memory. A large one would otherwise be written outside the folder."""
        return BytesIO()


def _make_app(folder: Folder, hosts: set[str]) -> Flask:
    """The Flask app with every screen, which answers only requests for one of these `hosts`."""
    app = Flask(__name__)
    app.request_class = _Request
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config["PRINTER"] = Printer(folder)
    app.register_blueprint(shared)
    for module in (kit_screen, party_screen, fights_screen, cards_screen):
        app.register_blueprint(module.screen)

    @app.before_request
    def refuse_other_sites() -> None:
        """Refuse what another site makes the browser send, except a link to a screen."""
        host = request.headers.get("Host")
        origin = request.headers.get("Origin")
        is_from_own_page = origin == f"http://{host}"
        is_plain_visit = origin is None and request.method == "GET"
        is_embedded = (
            request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
            and request.headers.get("Sec-Fetch-Dest") != "document"
        )
        if host not in hosts or is_embedded or not (is_plain_visit or is_from_own_page):
            abort(403, "The studio answers only its own pages.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code == HTTPStatus.OK:
            response.mimetype = _STATIC_TYPES[Path(request.path).suffix]
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app
