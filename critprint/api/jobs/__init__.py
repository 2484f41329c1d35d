"""A job is one function, for Python and for its command. It loads, calls, and writes or returns."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

_JOBS_BY_MODULE = {
    "kit": ("kit", "guide"),
    "screen": ("screen",),
    "cards": ("deck", "box", "calibrate"),
    "fight": ("handouts", "encounter"),
    "export": ("export",),
    "roll": ("roll",),
    "odds": ("odds",),
    "draw": ("draw",),
    "lookup": ("show", "bestiary"),
    "house": ("init", "check"),
}


def load_job(name: str) -> Callable[..., Any]:
    """Import the job with this name. Jobs load one by one, so `roll` never pays for ReportLab."""
    [module] = (module for module, jobs in _JOBS_BY_MODULE.items() if name in jobs)
    function: Callable[..., Any] = getattr(import_module(f"{__name__}.{module}"), name)
    return function
