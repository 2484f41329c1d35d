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

NO_DIGEST = "-"  # in released.tsv, for a release that lacked an entry

# A file of these kinds gains whatever it does not mention, whether it is a copy or not.
GAINING_FILES = ("stances", "templates", "weapons", "core")


def migrated_changes(file: TomlFile) -> Changes | None:
    """What the group changed in a file of format 1, beside the release that it is most like.

    A file that is mostly unlike every release gives None, as it replaces the built-in one. If it is
    one of the `GAINING_FILES`, which add to the built-in file, all its entries count as changes
    instead.

    Wounds and mishaps, which format 1 numbered by position, first get back their released refs. An
    entry that the file leaves out counts as removed, unless format 1 gave it its built-in value.
    """
    entries = entries_of(file)
    is_numbered_by_place = has_numbered_lists(file)
    candidates = []
    for release in _releases().get(file.stem, ()):
        aligned = _with_released_refs(entries, release) if is_numbered_by_place else entries
        changes = _differences(aligned, release)
        unchanged_count = len(aligned) - len(changes.changed)
        is_mostly_a_copy = unchanged_count * 2 > len(release)
        if is_mostly_a_copy:
            candidates.append(changes)
    if not candidates:
        return Changes(entries) if file.stem in GAINING_FILES else None
    changed, removed = min(candidates, key=_change_count)
    removed = [address for address in removed if _omission_turned_it_off(address, file)]
    return Changes(changed | _blank_flavors_of_renamed_wounds(changed, file), removed)


def digest(entry: object) -> str:
    """A short fingerprint of an entry or a comment, as the lists of released ones keep it."""
    return sha256(json.dumps(entry, sort_keys=True, default=str).encode()).hexdigest()[:10]


def is_released_comment(comment: str) -> bool:
    """Whether a comment came with a release's tables of cards or of a system."""
    return digest(comment.strip()) in _released_comments()


@cache
def _released_comments() -> frozenset[str]:
    return frozenset(built_in_bytes("released-comments.txt").decode().split())


@cache
def _releases() -> dict[str, list[Digests]]:
    """For each table file's stem, the digests of its entries in each release, the latest first.

    A digest is a short fingerprint, and is kept by the entry's address. A release that lacked the
    file is left out.
    """
    _header, *lines = built_in_bytes("released.tsv").decode().splitlines()
    releases: dict[str, list[Digests]] = {}
    for line in lines:
        stem, address, *digests = line.split("\t")
        of_file = releases.setdefault(stem, [{} for _ in digests])
        for release, released_digest in zip(of_file, reversed(digests), strict=True):
            if released_digest != NO_DIGEST:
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


def _omission_turned_it_off(address: Address, file: TomlFile) -> bool:
    """Whether leaving this entry out of a file of format 1 turned it off.

    A top-level setting took its built-in value instead. So did a whole section that was missing
    from one of the `GAINING_FILES`, such as stances.toml.
    """
    is_single_setting = len(address) == 1
    section_was_filled_in = file.stem in GAINING_FILES and address[0] not in file.content
    return not is_single_setting and not section_was_filled_in


def _blank_flavors_of_renamed_wounds(changed: Entries, file: TomlFile) -> Entries:
    """An empty flavor, by address, for each wound that the group renamed and gave no flavor.

    A flavor is the line to read aloud, and such a wound must not gain that of the built-in wound.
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
    """The entries, with each wound or mishap under the ref that it had in the release.

    Format 1 numbered them by their position, so taking one out renumbered all those after it.
    """
    positional_refs = _refs_in(entries)
    released_refs = _refs_in(release)
    new_refs = _refs_by_likeness(entries, release)
    for index, positional_ref in enumerate(positional_refs):
        if positional_ref in new_refs:
            continue
        # A card that is like no released one takes the ref after that of the card before it.
        letter = positional_ref[0]
        follows_another = index > 0 and positional_refs[index - 1][0] == letter
        number = _number(new_refs[positional_refs[index - 1]]) + 1 if follows_another else 1
        if f"{letter}{number:02}" in new_refs.values():
            # No released card is missing here, so this one is new and not a rewritten one.
            taken = [*released_refs, *new_refs.values()]
            number = max(_number(ref) for ref in taken if ref[0] == letter) + 1
        new_refs[positional_ref] = f"{letter}{number:02}"

    renumbered: Entries = {}
    for address, entry in entries.items():
        if address[0] == "cards":
            section, positional_ref, part = address
            renumbered[section, new_refs[positional_ref], part] = entry
        else:
            renumbered[address] = entry
    return renumbered


def _refs_by_likeness(entries: Entries, release: Digests) -> dict[str, str]:
    """The released ref of each card, by the ref that its position in the file gave it.

    A card is paired with the released card of its letter that shares the most entries with it. No
    released card is used twice, and a card that is like none is left out.
    """
    refs_by_entry: dict[tuple[str, str], list[str]] = {}
    for (_section, ref, part), released_digest in release.items():
        refs_by_entry.setdefault((part, released_digest), []).append(_as_printed(ref))
    shared_entries: Counter[tuple[str, str]] = Counter()
    for address, entry in entries.items():
        if address[0] != "cards":
            continue
        _section, positional_ref, part = address
        for ref in refs_by_entry.get((part, digest(entry)), ()):
            has_same_letter = ref[0] == positional_ref[0]
            if has_same_letter:
                shared_entries[positional_ref, ref] += 1
    refs: dict[str, str] = {}
    for (positional_ref, ref), _count in shared_entries.most_common():
        if positional_ref not in refs and ref not in refs.values():
            refs[positional_ref] = ref
    return refs


def _refs_in(addresses: Iterable[Address]) -> list[str]:
    """The refs of the cards at these addresses, each once and in order."""
    refs = (_as_printed(address[1]) for address in addresses if address[0] == "cards")
    return list(dict.fromkeys(refs))


def _as_printed(ref: str) -> str:
    """A ref as its card shows it: B03 for b3."""
    return f"{ref[0].upper()}{_number(ref):02}"


def _number(ref: str) -> int:
    """The number in a ref of one letter and some digits: 3 for B03."""
    return int(ref[1:])
