"""Whether a block that repeats a label is another creature, or more figures for the one above."""

from itertools import pairwise

from critprint.errors import quote
from critprint.readers.creatures.block_lines import (
    ATTACK_KINDS,
    CHALLENGE_KINDS,
    SINGLE_KINDS,
    Line,
    block_lines,
    labels_given_by,
    names_a_foe,
)
from critprint.readers.creatures.block_profile import Block
from critprint.readers.creatures.states import is_plainly_state, may_be_state

_DEFENSE_KINDS = {"ac", "hp", "saves", "speed"}
_ANY_ATTACK_KINDS = ATTACK_KINDS | {"weapon"}
_KINDS_THAT_ARE_READ = {"ac", "hp", "saves", "protection"} | _ANY_ATTACK_KINDS


def join_second_figures(blocks: list[Block]) -> list[Block]:
    """The blocks, with any that only gives second figures joined to the creature above it.

    Second figures are like 'Raging: AC 15' under the usual AC. A block that could as well be a
    creature stays one, and gets a warning that says so.
    """
    joined = blocks[:1]
    for block in blocks[1:]:
        previous = joined[-1]
        _take_name_from_above(block, previous)
        if block.kinds & CHALLENGE_KINDS or not previous.kinds & SINGLE_KINDS:
            joined.append(block)
        elif _is_headed_by_state(block, previous):
            previous.add(_with_state_lines_marked(block))
        elif is_plainly_state(block.name.text) and _has_ac_hp_and_attack(block):
            block.doubts.append(_doubt_of_state(block, previous))
            joined.append(block)
        elif not _has_doubtful_start(block, previous):
            joined.append(block)
        elif _repeats_only_its_first_line(block, previous):
            previous.add(_with_first_line_as_state(block))
        else:
            block.doubts.append(_doubt_of_start(block, previous))
            joined.append(block)
    return joined


def gives_whole_creature(block: Block) -> bool:
    """Whether a block's first typed line has an AC with hit points or an attack beside it."""
    parts = _first_typed_line(block)
    labels = labels_given_by(*parts)
    return "ac" in labels and ("hp" in labels or any(part.is_attack for part in parts))


def _first_typed_line(block: Block) -> list[Line]:
    """The parts into which the block's first line, as the user typed it, was split."""
    return [line for line in block.lines if line.first_number == block.lines[0].first_number]


def _take_name_from_above(block: Block, previous: Block) -> None:
    """Move a line like 'Rage: AC 12' from the end of one block to the nameless `block` below it.

    The line was taken for a state of the creature above. It is moved only if both blocks have an
    attack and the lower one lacks those figures, and it then gives that block its name.
    """
    above = previous.lines[-1]
    name, colon, figures = above.text.partition(": ")
    is_right_above = above.number + 1 == block.lines[0].first_number
    both_attack = block.kinds & ATTACK_KINDS and previous.kinds & ATTACK_KINDS
    if block.name.number or not (above.kind == "other_state" and is_right_above and both_attack):
        return
    first_lines = [line._replace(number=above.number) for line in block_lines(figures)]
    kinds = {line.kind for line in first_lines}
    if colon and kinds and kinds <= _DEFENSE_KINDS - block.kinds:
        previous.lines.pop()
        block.name = above._replace(text=name, kind="")
        block.above = [*block.above, block.name]
        block.lines = first_lines + block.lines
        block.kinds |= kinds


def _is_headed_by_state(block: Block, previous: Block) -> bool:
    """Whether a block is named like 'Raging', and holds second figures for the block before.

    One with its own AC, hp and attack does not, unless it directly follows a block that still lacks
    hp and attacks. Nor does one named like 'If the gong sounds', if it has several figures and a
    heading or a blank line sets it off.
    """
    if block.name.heading and not block.kinds & previous.kinds & SINGLE_KINDS:
        return False  # it only heads a part of the same creature
    if not may_be_state(block.name.text):
        return False
    is_set_off = block.name.heading or any(not line.text for line in block.above)
    previous_stops_short = not (
        previous.kinds & _ANY_ATTACK_KINDS or "hp" in labels_given_by(*previous.lines)
    )
    if _has_ac_hp_and_attack(block) and (is_set_off or not previous_stops_short):
        return False
    figure_kinds = block.kinds & _KINDS_THAT_ARE_READ
    if is_set_off and len(figure_kinds) > 1:
        return is_plainly_state(block.name.text)
    return bool(figure_kinds)


def _has_ac_hp_and_attack(block: Block) -> bool:
    return bool(block.kinds & _ANY_ATTACK_KINDS) and labels_given_by(*block.lines) >= {"ac", "hp"}


def _has_doubtful_start(block: Block, previous: Block) -> bool:
    """Whether a block may be no new creature: it has no name, or starts as 'Bloodlust: AC 15'.

    A blank line above such a name, a bestiary word in it, or a list of such lines removes the
    doubt.
    """
    if not block.name.number:
        has_text_above = any(line.text for line in block.above)
        return block.lines[0].kind in _DEFENSE_KINDS and not has_text_above
    if not block.has_run_in_name or previous.has_run_in_name or len(block.above) > 1:
        return False
    is_outer_item = block.name.bullet and block.name.bullet <= previous.name.bullet
    return not (is_outer_item or names_a_foe(block.name.text))


def _repeats_only_its_first_line(block: Block, previous: Block) -> bool:
    """Whether a block is one line of second defenses, and then the rest of the block before.

    So it is with 'Bloodlust: AC 15' under a creature's AC, and above its only hp and attacks.
    """
    first_parts = _first_typed_line(block)
    if first_parts[0].kind not in _DEFENSE_KINDS or any(part.is_attack for part in first_parts):
        return False
    kinds_below = {line.kind for line in block.lines[len(first_parts) :]}
    if block.name.number and kinds_below & ATTACK_KINDS and previous.kinds & ATTACK_KINDS:
        return False  # 'Grik: AC 12' between a Melee and a Ranged line
    # A whole creature on one line would not have its hit points again below.
    if block.name.number and gives_whole_creature(block) and "hp" not in kinds_below:
        return False
    return not kinds_below & previous.kinds & SINGLE_KINDS


def _with_first_line_as_state(block: Block) -> list[Line]:
    """A block's lines, with its name and first figures as one line that holds only at times.

    'Bloodlust' and 'AC 15' become 'Bloodlust: AC 15'. A nameless block's lines are unchanged.
    """
    if not block.name.number:
        return block.lines
    first_parts = _first_typed_line(block)
    text = " ".join([f"{block.name.text}:", *(part.text for part in first_parts)])
    in_state = first_parts[-1]._replace(text=text, kind="other_state")
    return [in_state, *block.lines[len(first_parts) :]]


def _with_state_lines_marked(block: Block) -> list[Line]:
    """The lines of a block named like 'Raging', with that state's own ones marked as such.

    'AC 15' becomes 'Raging: AC 15', of the kind "other_state". Under a Markdown heading all the
    lines are the state's. Otherwise they end at a gap, or where a list moves out.
    """
    if block.has_run_in_name:
        return _with_first_line_as_state(block)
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


def _doubt_of_state(block: Block, previous: Block) -> str:
    """The warning for a whole creature that is named like a state of the one before."""
    return (
        f"line {block.name.number} was taken to start a new creature, but may name a state of "
        f"{quote(previous.name.text)}. If it is a creature, add a CR after its name. "
        "If not, delete its figures."
    )


def _doubt_of_start(block: Block, previous: Block) -> str:
    """The warning for a creature that may only be second figures for the one before."""
    remedy = "put a blank line above it" if block.name.number else "put its name above it"
    return (
        f"line {block.lines[0].first_number} was taken to start a new creature, but may give "
        f"second figures for {quote(previous.name.text)}. If it is a creature, {remedy}. "
        "If not, delete those figures."
    )
