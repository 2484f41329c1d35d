"""House rules of format 1, which began as whole copies of the tables of release 1.0, 1.1 or 1.2.

Comparing such a copy with its release shows what the group changed. `data/released.tsv` has a
digest of each released entry for that purpose. Reading a file never rewrites it.
"""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from critprint.tables.addresses import Address, Entries, comparable
from critprint.tables.card_files import has_numbered_lists, with_numbered_cards
from critprint.tables.overlay import Changes, entries_of
from critprint.tables.toml_file import TomlFile, built_in_bytes

Digests = dict[Address, str]

# A file of these kinds gains whatever it does not mention, whether it is a copy or not.
GAINING_FILES = ("stances", "templates", "weapons", "core")


def migrated_changes(file: TomlFile) -> Changes | None:
    """What the group changed in a file of format 1, or None if the file is wholly their own."""
    entries = entries_of(file)
    is_numbered_by_place = has_numbered_lists(file)
    candidates = []
    for release in _releases().get(file.stem, ()):
        aligned = _with_released_refs(entries, release) if is_numbered_by_place else entries
        changes = _differences(aligned, release)
        unchanged_count = len(aligned) - len(changes.changed)
        if unchanged_count * 2 > len(release):
            candidates.append(changes)
    if not candidates:
        return Changes(entries) if file.stem in GAINING_FILES else None
    changed, removed = min(candidates, key=_change_count)
    removed = [address for address in removed if _was_meant_to_go(address, file)]
    return Changes(changed | _blank_flavors(changed, file), removed)


def digest(entry: object) -> str:
    """A short fingerprint of an entry or a comment, as the lists of released ones keep it."""
    return sha256(json.dumps(entry, sort_keys=True, default=str).encode()).hexdigest()[:10]


def is_released_comment(comment: str) -> bool:
    """Whether a comment came with a release's tables of cards or of a system."""
    return digest(comment.strip()) in _released_comments()


@cache
def _released_comments() -> frozenset[str]:
    """The digests of the comments that came with the releases."""
    return frozenset(built_in_bytes("released-comments.txt").decode().split())


@cache
def _releases() -> dict[str, list[Digests]]:
    """The entries of each file in each release, the latest release first."""
    lines = built_in_bytes("released.tsv").decode().splitlines()
    releases: dict[str, list[Digests]] = {}
    for line in lines[1:]:
        stem, address, *digests = line.split("\t")
        of_file = releases.setdefault(stem, [{} for _ in digests])
        for release, released_digest in zip(of_file, reversed(digests), strict=True):
            if released_digest != "-":
                release[comparable(tuple(address.split("/")))] = released_digest
    return {stem: list(filter(None, of_file)) for stem, of_file in releases.items()}


def _differences(entries: Entries, release: Digests) -> Changes:
    """The entries that differ from those of a release, and the released ones that are gone."""
    changed = {
        address: entry
        for address, entry in entries.items()
        if release.get(comparable(address)) != digest(entry)
    }
    present = set(map(comparable, entries))
    present_cards = {address[:2] for address in present}
    removed = []
    for address in release:
        if address not in present:
            # A card that is gone must also lose any entries that it has gained since the release.
            is_card_gone = address[0] == "cards" and address[:2] not in present_cards
            removed.append(address[:2] if is_card_gone else address)
    return Changes(changed, removed)


def _change_count(changes: Changes) -> int:
    return len(changes.changed) + len(changes.removed)


def _was_meant_to_go(address: Address, file: TomlFile) -> bool:
    """Whether leaving an entry out turned it off. Some took their built-in value instead."""
    is_single_setting = len(address) == 1
    section_was_filled_in = file.stem in GAINING_FILES and address[0] not in file.content
    return not is_single_setting and not section_was_filled_in


def _blank_flavors(changed: Entries, file: TomlFile) -> Entries:
    """An empty flavor for each wound that the group renamed and gave none.

    Such a wound must not gain the built-in wound's line to read aloud.
    """
    if file.stem != "wounds":
        return {}
    renamed = [address[:2] for address in changed if address[2:] == ("title",)]
    wounds = with_numbered_cards(file).get("cards", {}).values()
    titles_with_flavor = [wound.get("title") for wound in wounds if "flavor" in wound]
    return {
        (*wound, "flavor"): ""
        for wound in renamed
        if changed[(*wound, "title")] not in titles_with_flavor
    }


def _with_released_refs(entries: Entries, release: Digests) -> Entries:
    """Give wounds or mishaps the refs that they had in the release.

    Format 1 numbered them by their place, so taking one out renumbered all those after it.
    """
    places = _refs_in(entries)
    released_refs = _refs_in(release)
    refs = _refs_by_likeness(entries, release)
    for index, place in enumerate(places):
        if place in refs:
            continue
        letter = place[0]
        follows_another = index > 0 and places[index - 1][0] == letter
        number = _number(refs[places[index - 1]]) + 1 if follows_another else 1
        if f"{letter}{number:02}" in refs.values():
            # No released card is missing here, so this one is new and not a rewritten one.
            taken = [*released_refs, *refs.values()]
            number = max(_number(ref) for ref in taken if ref[0] == letter) + 1
        refs[place] = f"{letter}{number:02}"
    return {
        (address[0], refs[address[1]], *address[2:]) if address[0] == "cards" else address: entry
        for address, entry in entries.items()
    }


def _refs_by_likeness(entries: Entries, release: Digests) -> dict[str, str]:
    """Pair each card with the released card that shares the most entries with it, if any does."""
    released_refs: dict[tuple[str, str], list[str]] = {}
    for (_, ref, part), released_digest in release.items():
        released_refs.setdefault((part, released_digest), []).append(_usual_ref(ref))
    shared_entries: Counter[tuple[str, str]] = Counter()
    for address, entry in entries.items():
        for ref in released_refs.get((address[-1], digest(entry)), ()):
            if address[0] == "cards" and ref[0] == address[1][0]:
                shared_entries[address[1], ref] += 1
    refs: dict[str, str] = {}
    for (place, ref), _ in shared_entries.most_common():
        if place not in refs and ref not in refs.values():
            refs[place] = ref
    return refs


def _refs_in(addresses: Iterable[Address]) -> list[str]:
    refs = (_usual_ref(address[1]) for address in addresses if address[0] == "cards")
    return list(dict.fromkeys(refs))


def _usual_ref(ref: str) -> str:
    return f"{ref[0].upper()}{_number(ref):02}"


def _number(ref: str) -> int:
    return int(ref[1:])
