"""How far a long job has come. Nothing is shown unless the command line sets a display."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]  # takes the steps just done
Display = Callable[[str, int], AbstractContextManager[Advance]]

DISPLAY: ContextVar[Display] = ContextVar("display", default=lambda *_: nullcontext(lambda _: None))


def progress(doing: str, steps: int) -> AbstractContextManager[Advance]:
    return DISPLAY.get()(doing, steps)
