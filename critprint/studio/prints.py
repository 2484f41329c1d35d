"""Running the jobs as their commands would run in the folder, and showing the PDFs as pictures."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import pypdfium2

from critprint.api.job import DISPLAY, Advance, Display, Job
from critprint.api.jobs.kit import kit
from critprint.api.license import LICENSE_FILE
from critprint.api.output import Made, Written
from critprint.api.settings import settings_for
from critprint.errors import CritprintWarning
from critprint.press.paper import Size
from critprint.products.file_names import title_of
from critprint.studio.folder import Folder
from critprint.systems import SHARED_DECKS

_KEPT_FILES = 60  # a few kits, with their handouts
_ALL_HANDOUTS = "handouts/party.pdf"


class Printed(NamedTuple):
    """One file that a job made, held in memory."""

    name: str  # from the job's folder: 'handouts/party.pdf'
    content: bytes
    summary: str  # what the job says of it: '41 poker cards on 5 sheets'
    key: str  # to ask for its pictures by
    pages: Sequence[Size]
    sheets: int  # of paper; none for the backs of cards, which go on their fronts' sheets

    @property
    def is_single_handout(self) -> bool:
        """Whether this is one hero's handout, in a kit that also has them all in one file."""
        return self.name.startswith("handouts/") and self.name != _ALL_HANDOUTS

    @property
    def title(self) -> str:
        """The file's title on the page, such as 'Crit deck, backs' for deck-crit-backs.pdf."""
        if self.name == _ALL_HANDOUTS:
            return "Handouts"
        words = Path(self.name).stem.split("-")
        if words[0] == "deck" and len(words) > 1:
            return ", ".join([f"{words[1].title()} deck", *words[2:]])
        return "GM screen" if words[0] == "screen" else title_of(" ".join(words))

    @property
    def is_optional(self) -> bool:
        """Whether this is a deck that no system needs, such as the condition cards."""
        return self.name.startswith(tuple(f"deck-{deck}" for deck in SHARED_DECKS))


class Print(NamedTuple):
    """The files that one run of a job made, with its advice and its warnings."""

    files: list[Printed]
    advice: Sequence[str] = ()  # how to print them
    warnings: Sequence[str] = ()
    licenses: Sequence[Printed] = ()  # which go in the zip, but which nobody has to print

    def zipped(self) -> bytes:
        file = BytesIO()
        with ZipFile(file, "w") as archive:
            for printed in (*self.files, *self.licenses):
                archive.writestr(printed.name, printed.content)
        return file.getvalue()


class Printer:
    """Runs jobs and draws their pages. It is not safe in two threads, so callers take turns."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.progress = ""  # for whoever waits: 'Cards: 40 of 104'
        self._pdfs: dict[str, bytes] = {}  # by key, the oldest first

    def job(self) -> Job:
        """A job with the folder's settings, from which to ask for the tables and the system."""
        return Job(kit, self.folder.settings())

    def run(self, job: Callable[..., Written], *arguments: object, **given_options: Any) -> Print:
        """Run a job with the folder's settings, and these options over them, and give what it made.

        The files are held in memory, and none is left in the folder.
        """
        named = dict(given_options)
        if job.__name__ == "export":  # which settings it takes depends on its target
            named["target"] = arguments[0]
        options = settings_for(job, self.folder.settings(), named) | given_options
        DISPLAY.set(Display(self._progress_bar, lambda text: None))
        with self.folder.scratch() as scratch, gathered_warnings() as messages:
            written = job(*arguments, **options | {"output": scratch})
            files = [self._read_back(path, scratch, written) for path in written]
        return Print(
            files=[file for file in files if file.name != LICENSE_FILE],
            advice=written.advice,
            warnings=messages,
            licenses=[file for file in files if file.name == LICENSE_FILE],
        )

    def picture(self, key: str, number: int, width: int) -> bytes | None:
        """A JPEG, `width` pixels wide, of a page of a kept PDF, or None if there is no such page.

        Pages count from 0. A JPEG takes a tenth of the time of a PNG.
        """
        if key not in self._pdfs:
            return None
        with pypdfium2.PdfDocument(self._pdfs[key]) as document:
            if number >= len(document):
                return None
            page = document[number]
            file = BytesIO()
            bitmap = page.render(scale=width / page.get_width(), rev_byteorder=True)
            bitmap.to_pil().convert("RGB").save(file, "JPEG", quality=90, subsampling=0)
            bitmap.close()  # now, and not in whichever thread collects it
        return file.getvalue()

    def _read_back(self, path: Path, folder: Path, written: Written) -> Printed:
        """Read back a file that a job wrote. A PDF is also kept, to draw its pictures from."""
        name = path.relative_to(folder)
        content = path.read_bytes()
        key = sha256(content).hexdigest()[:16]
        pages = []
        if path.suffix == ".pdf":
            self._keep_pdf(key, content)
            with pypdfium2.PdfDocument(content) as document:
                pages = [Size(*document.get_page_size(page)) for page in range(len(document))]
        made = next((item for item in written.made if path in item.paths), Made([path], ""))
        sheets = len(pages) if made.sheets is None else made.sheets
        if path != made.paths[0]:  # such as the backs, which go on their fronts' sheets
            sheets = 0
        return Printed(name.as_posix(), content, made.summary, key, pages, sheets)

    def _keep_pdf(self, key: str, content: bytes) -> None:
        """Keep a PDF as the newest, and forget the oldest if there are too many."""
        self._pdfs.pop(key, None)
        self._pdfs[key] = content
        for old_key in list(self._pdfs)[:-_KEPT_FILES]:
            del self._pdfs[old_key]

    @contextmanager
    def _progress_bar(self, doing: str, steps: int) -> Iterator[Advance]:
        """Give the block a function that counts finished steps into the text `progress`."""
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            done += more
            self.progress = f"{doing}: {done} of {steps}"

        try:
            yield advance
        finally:
            self.progress = ""


@contextmanager
def gathered_warnings() -> Iterator[list[str]]:
    """Gather critprint's warnings in a list, which is filled when the block ends."""
    messages: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CritprintWarning)
        try:
            yield messages
        finally:
            messages += dict.fromkeys(
                str(warning.message) for warning in caught if warning.category is CritprintWarning
            )
