import html
import json
import re
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest

from critprint.studio.server import open_server

FIELD = re.compile(r'<input [^>]*?name="([^"]+)" value="([^"]*)"')
TEXT_BOX = re.compile(r'<textarea [^>]*?name="([^"]+)"[^>]*>([^<]*)')
STATE = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)" data-state')
ADDRESS = re.compile(r'id="state" data-address="([^"]*)"')


class Tab:
    """Posts a screen's fields as its script would, with no browser."""

    def __init__(self, server):
        self.client = server.app.test_client()
        self.origin = f"http://127.0.0.1:{server.port}"

    def get(self, address, **headers):
        return self.client.get(address, base_url=self.origin, headers=headers)

    def open(self, address):
        self.address = address
        return self._show(self.get(address))

    def post(self, address, changes=(), status=200, **more):
        """Sends every field of the screen."""
        return self._send(address, self.fields | dict(changes) | more, status)

    def press(self, address, status=200, **fields):
        """Sends what a button does: the screen's state, and these fields."""
        return self._send(address, self.state | fields, status)

    def edit(self, address, changes, status=200, preview=False, **more):
        """Sends these fields as edits, each with the value that the screen showed."""
        old_values = {f"was.{name}": self.fields.get(name, "") for name in changes}
        more |= {"preview": "1"} if preview else {}
        return self._send(address, self.state | changes | old_values | more, status)

    def offer(self, direction):
        """What Undo or Redo says that it will do, or None."""
        offered = re.search(rf'id="{direction}"[^>]* title="\w+: (.*?)" data-step-key', self.text)
        return offered and offered[1]

    def undo(self, status=204):
        return self._undo_or_redo("undo", status)

    def redo(self, status=204):
        return self._undo_or_redo("redo", status)

    def _undo_or_redo(self, direction, status):
        key = re.search(rf'id="{direction}".*? data-step-key="(\w+)"', self.text)[1]
        return self._send(f"/{direction}", {"step": key}, status)

    def _send(self, address, data, status):
        response = self.client.post(
            address,
            base_url=self.origin,
            data=data | {"address": self.address},
            headers={"Origin": self.origin},
            follow_redirects=True,
        )
        assert response.status_code == status, response.text
        if status >= 400:
            return html.unescape(response.text)
        if not ADDRESS.search(response.text):  # as the script does, ask for the screen again
            self.open(self.address)
            self.text = html.unescape(response.text) + self.text
        else:
            self._show(response)
        self.unsaved = json.loads(response.headers["X-Unsaved"])
        return self

    def note(self, field):
        return re.search(rf'id="{re.escape(field)}-note"[^>]*>([^<]*)', self.text)[1]

    def _show(self, response):
        self.text = html.unescape(response.text)
        self.state = {name: html.unescape(value) for name, value in STATE.findall(response.text)}
        if address := ADDRESS.search(response.text):
            self.address = html.unescape(address[1])
        self.fields = {  # a browser drops the line breaks in a field
            name: html.unescape(value).replace("\n", "")
            for name, value in FIELD.findall(response.text)
        }
        if self.address.startswith("/cards"):  # the other screens' boxes are only for pasting
            boxes = TEXT_BOX.findall(response.text)
            self.fields |= {name: html.unescape(text) for name, text in boxes}
        return self


@pytest.fixture
def open_tab():
    """Opens a tab on a given server."""
    return lambda server, address: Tab(server).open(address)


@pytest.fixture
def tab():
    """Opens a tab on the studio of the working folder."""
    server = open_server(Path(), 0)
    yield lambda address: Tab(server).open(address)
    server.server_close()


@pytest.fixture
def studio(browser):
    """Starts a studio and opens it. No test may see a script fail, or a request leave it."""

    @contextmanager
    def started(screen="", width=1280):
        server = open_server(Path(), 0)
        faults = []
        address = f"http://127.0.0.1:{server.port}/"

        def note_if_elsewhere(request):
            if address not in request.url:
                faults.append(request.url)

        thread = Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        try:
            with browser.new_context(viewport={"width": width, "height": 800}) as context:
                page = context.new_page()
                page.on("request", note_if_elsewhere)
                page.on("pageerror", lambda error: faults.append(error))
                page.on("dialog", lambda dialog: dialog.accept())
                page.goto(address + screen)
                yield page
                page.wait_for_selector("body[data-idle]")
        finally:
            server.shutdown()
            thread.join()
        assert faults == []

    return started
