"""The sentences that both `roll` and the phone page say.

The phone page passes a blank such as "{text}" in place of each figure, and its script fills that
in. It speaks to the attacker, so it says "You are" where `roll` says "The attacker is".
"""

PLAIN_MISS = "nothing is left of it, so this is a plain miss."
NOT_ADDED = "Not added"  # stands before the riders


def cannot_apply(clause: str, victim: str) -> str:
    """Say that a clause of an entry cannot apply. The caller ends the sentence."""
    return f"“{clause}” cannot apply to {victim}"


def save_and_dc(save: str, dc: int | str) -> str:
    return f"{save} save, DC {dc}"


def immune_to_save(victim_is: str, save: str) -> str:
    """Say that the victim ignores all that allows a save. `victim_is` is like 'You are'."""
    return f"{victim_is} immune to {save} effects."


def immune_to_nonlethal(victim_is: str, takes: str) -> str:
    """Say that the victim is spared nonlethal damage.

    `victim_is` and `takes` agree, as in 'You are' and 'take', or 'The target is' and 'takes'.
    """
    return f"{victim_is} immune to nonlethal damage, and {takes} none of it."


def choose_feats(count: int | str) -> str:
    """Ask the player to pick among critical feats. The caller ends the sentence."""
    return f"Choose {count} of the critical feats"


def both_sorts(nonlethal: int | str, lethal: int | str) -> str:
    return f"{nonlethal} nonlethal and {lethal} lethal"
