"""Problems and options, in words for someone who has a page before them and no command line."""

import os
from pathlib import Path

from critprint.errors import Problem
from critprint.model.words import capitalized
from critprint.tables.house import SETTINGS_FILE

# The settings that the Kit screen has a field for, by that field's label.
SETTING_LABELS = {
    "system": "System",
    "paper": "Paper",
    "theme": "Theme",
    "orientation": "Orientation",
    "pockets": "Pockets",
    "panels": "Panels",
    "card_size": "Card size",
    "backs": "Backs",
}


def option_in_words(name: str, value: object = None) -> str:
    """An option for a message: 'the paper “a4”', or else the line to put in critprint.toml.

    The first form is for the options that have a field on the Kit screen.
    """
    if name in SETTING_LABELS:
        words = SETTING_LABELS[name].lower()
        if value is None:
            return f"{words} setting"
        return f"the {words} “{str(value).replace(',', ', ')}”"
    key = name.replace("_", "-")
    line = f"{key} = …" if value is None else f'{key} = "{value}"'
    return f"a line “{line}” in {SETTINGS_FILE}"


def as_sentences(message: Problem | str, folder: Path) -> str:
    """A problem or a warning as whole sentences, with its files named from `folder`."""
    if isinstance(message, Problem):
        parts = [f"{message.where}: {message.what}", message.hint]
    else:
        parts = [message]
    parts = [part.replace(f"{folder}{os.sep}", "") for part in parts if part]
    return " ".join(map(_as_sentence, parts))


def _as_sentence(text: str) -> str:
    """The text with a period at its end, and a capital unless it starts with a file's name."""
    starts_with_file = "." in text.partition(" ")[0]
    if not starts_with_file:
        text = capitalized(text)
    return text if text.endswith((".", "?")) else f"{text}."
