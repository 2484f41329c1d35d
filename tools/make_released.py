"""Make the digests by which house rules of format 1 are migrated: python tools/make_released.py

data/released.tsv tells a group's own entries from the released ones, and
data/released-comments.txt does the same for comments. They cover the three releases that wrote
format 1. No later release writes that format, so the list of releases never grows.
"""

import subprocess
from itertools import chain
from pathlib import Path

from critprint.api.house_rules import file_names
from critprint.systems import SYSTEMS
from critprint.tables.addresses import Address
from critprint.tables.format_1 import NO_DIGEST, digest
from critprint.tables.house import Tables
from critprint.tables.overlay import entries_of
from critprint.tables.toml_file import TomlFile
from critprint.tables.toml_text import comments_in

ROOT = Path(__file__).parents[1]
RELEASES = {"1.0": "8719dc8", "1.1": "70ed06f", "1.2": "da90084"}


def released_digests(commit: str, name: str) -> dict[Address, str]:
    """The digest of each entry of a file, or none if that release lacked the file."""
    shown = subprocess.run(["git", "show", f"{commit}:data/{name}"], cwd=ROOT, capture_output=True)
    if shown.returncode:
        return {}
    entries = entries_of(TomlFile(name, shown.stdout.decode()))
    return {address: digest(entry) for address, entry in entries.items()}


def write_entry_digests() -> None:
    """Write a row for each entry that any release had, as the repository's history shows it."""
    rows = [["file", "entry", *RELEASES]]
    for name in Tables(SYSTEMS).packages:
        releases = [released_digests(commit, name) for commit in RELEASES.values()]
        for address in dict.fromkeys(chain(*releases)):
            digests = [release.get(address, NO_DIGEST) for release in releases]
            rows.append([name.removesuffix(".toml"), "/".join(address), *digests])
    write_lines("released.tsv", ["\t".join(row) for row in rows])


def write_comment_digests() -> None:
    """Write the digest of each comment in the folders that the releases' `init` made."""
    digests = set()
    for system in SYSTEMS:
        for name in file_names(system):
            for path in (ROOT / "tests" / "stored").glob(f"init-1.*/{name}"):
                for comment in comments_in(path.read_text("utf-8")):
                    digests.add(digest(comment.strip()))
    write_lines("released-comments.txt", sorted(digests))


def write_lines(name: str, lines: list[str]) -> None:
    (ROOT / "data" / name).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    write_entry_digests()
    write_comment_digests()
