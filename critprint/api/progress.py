"""How a job is getting on. Nothing is shown unless the command line sets a display."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple

Advance = Callable[[int], None]  # takes the steps just done


class Display(NamedTuple):
    bar: Callable[[str, int], AbstractContextManager[Advance]]
    mention: Callable[[str], None]


_SILENT = Display(lambda *_: nullcontext(lambda steps: None), lambda text: None)
DISPLAY = ContextVar("display", default=_SILENT)


def progress(doing: str, steps: int) -> AbstractContextManager[Advance]:
    return DISPLAY.get().bar(doing, steps)


def mention(text: str) -> None:
    DISPLAY.get().mention(text)
