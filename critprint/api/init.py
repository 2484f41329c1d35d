"""The job that gives a group an editable copy of the tables, with samples."""

from pathlib import Path

from critprint.api.output import Written, staged
from critprint.errors import option
from critprint.model.words import counted, listed
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables
from critprint.tables.toml_file import built_in

_SAMPLES = ("party.csv", "foes.txt", "deck.csv", "theme.toml")


def init(folder: Path) -> Written:
    files = {name: built_in(name, package) for name, package in Tables(SYSTEMS).packages.items()}
    files |= {name: built_in(f"sample-{name}") for name in _SAMPLES}
    there = {path.name.lower() for path in folder.iterdir()} if folder.is_dir() else set()
    with staged(folder) as stage:
        for name, content in files.items():
            if name not in there:
                stage.write(name, content)
    kept, data = ", ".join(name for name in files if name in there), option("data", folder)
    return Written(
        stage.paths,
        f"{folder}: wrote {counted(len(stage.paths), 'file')}. The samples are {listed(_SAMPLES)}.",
        kept and f"Already there, and left alone: {kept}.",
        f"Edit the tables, run `critprint check {data}`, and give any command {data}.",
    )
