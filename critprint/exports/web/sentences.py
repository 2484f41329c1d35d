"""The sentences that the page's script says. It fills in each {blank} with `say`."""

from critprint.products import core_notes
from critprint.rules import sentences as shared

SENTENCES = {
    "misfire": core_notes.MISFIRE.body,
    # Where an entry does not play out as it is printed
    "immune": shared.immune_to_save("You are", "{save}"),
    "cannot_apply": shared.cannot_apply("{text}", "{victim}") + ".",
    "plain_miss": shared.PLAIN_MISS.capitalize(),
    "blank_card": "Nothing for this attack.",
    # Beside the damage
    "nonlethal": "{nonlethal} nonlethal",
    "both_sorts": shared.both_sorts("{nonlethal}", "{lethal}"),
    "takes_no_nonlethal": shared.immune_to_nonlethal("You are", "take"),
    "not_added": shared.NOT_ADDED + ": {riders}.",
    "choose_feats": shared.choose_feats("{count}") + ".",
    "save": shared.save_and_dc("{name}", "{dc}") + ".",
    "no_wound": "On a success, no wound:",
    # Questions, and the dice that answer them
    "call_out": "Call out {total}.",
    "ask_the_gm": "Ask the GM about a natural {face}.",
    "roll_again": "{face} does not count, so roll again",
    "dim_numbers": "If you roll a dim number, roll again.",
    "nearest_rows": "no face can end it, so take the nearest rows",
    "other_attacks_dice": "The dice below were rolled for another attack.",
    # What was typed wrongly
    "type_the_bonus": "Type the bonus like +9, or +9/+4.",
    "type_the_dice": "Type dice like 1d8+5.",
    "type_a_total": "Type one total, from {least} to {most}.",
}
