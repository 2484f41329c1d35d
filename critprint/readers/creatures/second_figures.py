"""Whether a block that repeats a label is another creature, or more figures for the one above."""

from itertools import pairwise

from critprint.errors import quote
from critprint.readers.creatures.block_lines import (
    ATTACK_KINDS,
    CHALLENGE_KINDS,
    SINGLE_KINDS,
    Line,
    block_lines,
    fields_in,
    names_a_foe,
)
from critprint.readers.creatures.block_profile import Block
from critprint.readers.creatures.states import is_plainly_state, may_be_state

_DEFENSE_KINDS = {"ac", "hp", "saves", "speed"}
_ANY_ATTACK_KINDS = ATTACK_KINDS | {"weapon"}
_KINDS_THAT_ARE_READ = {"ac", "hp", "saves", "protection"} | _ANY_ATTACK_KINDS


def join_second_figures(blocks: list[Block]) -> list[Block]:
    """The blocks, with any that only gives second figures joined to the creature above it.

    A block that could be either stays a creature, and has a doubt that says so.
    """
    joined = blocks[:1]
    for block in blocks[1:]:
        last = joined[-1]
        _take_name_from_above(block, last)
        if block.kinds & CHALLENGE_KINDS or not last.kinds & SINGLE_KINDS:
            joined.append(block)
        elif _is_headed_by_state(block, last):
            last.add(_with_state_set_aside(block))
        elif is_plainly_state(block.name.text) and _has_ac_hp_and_attack(block):
            block.doubts.append(_doubt_of_state(block, last))
            joined.append(block)
        elif not _has_doubtful_start(block, last):
            joined.append(block)
        elif _repeats_only_its_first_line(block, last):
            last.add(_with_name_set_aside(block))
        else:
            block.doubts.append(_doubt_of_start(block, last))
            joined.append(block)
    return joined


def gives_whole_creature(block: Block) -> bool:
    """Whether a block's first typed line has an AC with hit points or an attack beside it."""
    parts = _first_typed_line(block)
    labels = {label for part in parts for label, _ in fields_in(part)}
    return "ac" in labels and ("hp" in labels or any(part.is_attack for part in parts))


def _first_typed_line(block: Block) -> list[Line]:
    return [line for line in block.lines if line.first_number == block.lines[0].first_number]


def _take_name_from_above(block: Block, last: Block) -> None:
    """Give a nameless block with an attack the line over it, if that is like 'Rage: AC 12'.

    That line was taken for a state of the `last` block, which has its own attack already.
    """
    above = last.lines[-1]
    name, colon, figures = above.text.partition(": ")
    is_right_above = above.number + 1 == block.lines[0].first_number
    both_attack = block.kinds & ATTACK_KINDS and last.kinds & ATTACK_KINDS
    if block.name.number or not (above.kind == "other_state" and is_right_above and both_attack):
        return
    first_lines = [line._replace(number=above.number) for line in block_lines(figures)]
    kinds = {line.kind for line in first_lines}
    if colon and kinds and kinds <= _DEFENSE_KINDS - block.kinds:
        last.lines.pop()
        block.name = above._replace(text=name, kind="")
        block.above = [*block.above, block.name]
        block.lines = first_lines + block.lines
        block.kinds |= kinds


def _is_headed_by_state(block: Block, last: Block) -> bool:
    """Whether a block is named like 'Raging', and holds second figures for the `last` block.

    One with its own AC, hp and attack is a creature, unless it cuts into the `last` block. A name
    such as 'If the gong sounds' is no state where it is set off with several figures.
    """
    if block.name.heading and not block.kinds & last.kinds & SINGLE_KINDS:
        return False  # it only heads a part of the same creature
    if not may_be_state(block.name.text):
        return False
    is_set_off = block.name.heading or any(not line.text for line in block.above)
    last_stops_short = not (last.kinds & _ANY_ATTACK_KINDS or "hp" in _labels(last))
    if _has_ac_hp_and_attack(block) and (is_set_off or not last_stops_short):
        return False
    figure_kinds = block.kinds & _KINDS_THAT_ARE_READ
    if is_set_off and len(figure_kinds) > 1:
        return is_plainly_state(block.name.text)
    return bool(figure_kinds)


def _has_ac_hp_and_attack(block: Block) -> bool:
    return bool(block.kinds & _ANY_ATTACK_KINDS) and _labels(block) >= {"ac", "hp"}


def _labels(block: Block) -> set[str]:
    return {label for line in block.lines for label, _ in fields_in(line)}


def _has_doubtful_start(block: Block, last: Block) -> bool:
    """Whether a block follows the `last` one with no name, or as 'Bloodlust: AC 15' may.

    A blank line above such a name, a foe's name, or a list of such lines shows a new creature.
    """
    if not block.name.number:
        has_text_above = any(line.text for line in block.above)
        return block.lines[0].kind in _DEFENSE_KINDS and not has_text_above
    if not block.has_run_in_name or last.has_run_in_name or len(block.above) > 1:
        return False
    is_outer_item = block.name.bullet and block.name.bullet <= last.name.bullet
    return not (is_outer_item or names_a_foe(block.name.text))


def _repeats_only_its_first_line(block: Block, last: Block) -> bool:
    """Whether a block is one more line of defenses, and then only what the `last` block lacks."""
    first_parts = _first_typed_line(block)
    if first_parts[0].kind not in _DEFENSE_KINDS or any(part.is_attack for part in first_parts):
        return False
    kinds_below = {line.kind for line in block.lines[len(first_parts) :]}
    if block.name.number and kinds_below & ATTACK_KINDS and last.kinds & ATTACK_KINDS:
        return False  # 'Grik: AC 12' between a Melee and a Ranged line
    # A whole creature on one line would not have its hit points again below.
    if block.name.number and gives_whole_creature(block) and "hp" not in kinds_below:
        return False
    return not kinds_below & last.kinds & SINGLE_KINDS


def _with_name_set_aside(block: Block) -> list[Line]:
    """A block's lines, where any name on the first is taken for a state, with its figures."""
    if not block.name.number:
        return block.lines
    first_parts = _first_typed_line(block)
    text = " ".join([f"{block.name.text}:", *(part.text for part in first_parts)])
    in_state = first_parts[-1]._replace(text=text, kind="other_state")
    return [in_state, *block.lines[len(first_parts) :]]


def _with_state_set_aside(block: Block) -> list[Line]:
    """The lines of a block that a state heads, with those that belong to the state marked.

    Those are all under a Markdown heading. Else they end at a gap, or where a list moves out.
    """
    if block.has_run_in_name:
        return _with_name_set_aside(block)
    count = 1
    for above, line in pairwise(block.lines):
        is_apart = line.first_number > above.number + 1 or line.bullet < block.lines[0].bullet
        if is_apart and not block.name.heading:
            break
        count += 1
    in_state = [
        line._replace(text=f"{block.name.text}: {line.text}", kind="other_state")
        for line in block.lines[:count]
    ]
    return in_state + block.lines[count:]


def _doubt_of_state(block: Block, last: Block) -> str:
    return (
        f"line {block.name.number} was taken to start a new creature, but may name a state of "
        f"{quote(last.name.text)}. If it is a creature, add a CR after its name. "
        "If not, delete its figures."
    )


def _doubt_of_start(block: Block, last: Block) -> str:
    remedy = "put a blank line above it" if block.name.number else "put its name above it"
    return (
        f"line {block.lines[0].first_number} was taken to start a new creature, but may give "
        f"second figures for {quote(last.name.text)}. If it is a creature, {remedy}. "
        "If not, delete those figures."
    )
