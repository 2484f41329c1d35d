"""The core rules and our rulings that hold in every system, each worded once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from critprint.model.core import CoreRules, OnCritical
from critprint.model.dice import Dice
from critprint.model.words import counted, listed, signed, times
from critprint.products.widgets import Note, sentences
from critprint.rules.outcome import LEAST_DAMAGE, Damage
from critprint.rules.rolling import NATURAL_WEAPON

MULTIPLIERS = (2, 3, 4)  # the weapons whose figures are printed
IMMUNITY_WORDS = {  # for the names in core.toml that say too little by themselves
    "nonlethal": "nonlethal damage",
    "physical ability damage": "Str/Dex/Con damage",
    "fortitude": "most Fortitude effects",
    "stunned": "stun",
    "paralyzed": "paralysis",
    "fatigued": "fatigue",
    "exhausted": "exhaustion",
    "mind-affecting": "mind-affecting effects",
}
_SAMPLE_DICE = Dice.parse("1d8+4")
_SAMPLE_DRAIN = Dice.parse("1d4")

# The attack and its damage

THREAT = Note("A threat", "An attack roll is a threat if it is in the threat range and it hits.")
CONFIRM_BONUS = "For a threat, add any bonus to confirm."
NATURALS = Note(
    "A natural 20 or 1",
    "When you attack, confirm or save, a natural 20 always succeeds and a natural 1 always fails.",
)
MAXIMUM = Note(
    "Maximum damage",
    "Count the weapon’s dice at their highest, and add its modifier. "
    f"For {_SAMPLE_DICE}, that is {Damage(maximums=1).of(_SAMPLE_DICE)}.",
    ours=True,
)
EXTRA_DICE = Note(
    "Extra dice",
    "Dice such as sneak attack or flaming are rolled once. They are never maximized or multiplied.",
    ours=True,
)
TOO_LITTLE_DAMAGE = Note(
    "Least damage",
    f"If penalties bring a hit’s damage below {LEAST_DAMAGE}, "
    f"it deals {LEAST_DAMAGE} nonlethal damage.",
)
MISFIRE = Note(
    "Misfire",
    "A firearm that rolls its misfire number or less misses, whatever the total, and is broken. "
    "That is not a fumble.",
)
AFTER_A_FUMBLE = Note(
    "After a fumble", "You may finish a full attack, unless the fumble prevents it.", ours=True
)
FIRST_ATTACK_ONLY = Note("First attack only", "Only the first attack of a turn can fumble.")

# Defenses

FORTIFIED = Note(
    "Fortification",
    "Roll d100 for a critical hit or a sneak attack. If the roll is at or under the creature’s "
    "percentage, the hit deals only normal damage.",
)
INCORPOREAL = Note(
    "Incorporeal",
    "Only magic harms such a creature, and for half damage. A ghost touch weapon deals full "
    "damage, with criticals and sneak attack.",
)
SKIP_A_PART = Note(
    "Immunity", "Skip any part of an effect that the victim is immune to, or has no gear for."
)
IMMUNE_TO_PART = Note(
    SKIP_A_PART.title,
    f"{SKIP_A_PART.body} Undead and constructs ignore entries with a Fortitude save, "
    "except those marked “objects too.”",
)

SPELL_RESISTANCE = Note(
    "Spell resistance", "Check it after the attack hits. A resisted spell does nothing at all."
)
NO_GEAR = Note(
    "Gear", "A creature with only natural attacks has no weapon, armor or shield.", ours=True
)
BYSTANDERS = Note(
    "Allies and other foes",
    "If nobody is where the entry says, skip that part. If several are, you choose on a critical, "
    "and the GM on a fumble. Each rolls its own save.",
)

# Reading an entry

WHO = Note("You and it", "“You” means the attacker, and “it” means the target.")
TOUCH = Note(
    "Which AC", "Use the AC that you rolled against, such as touch AC for a ray or a bomb."
)
DAMAGE_TYPE = Note(
    "Damage type",
    "Magic is for a spell, or an attack with no physical damage. A magic sword is slashing. "
    "If a weapon has two types, choose one.",
)
ATTACK_KIND = Note(
    "Kind of attack", "A fist is melee, a thrown weapon is ranged, and a claw or bite is natural."
)
LEVEL = Note("Your level", "A monster uses its CR as its level, and always at least 1.")
ROUNDS = Note(
    "Rounds",
    "An effect starts at once. On anyone else, 1 round lasts until your next turn starts. "
    "On you, 1 round lasts through your next turn.",
)
STACKING = Note("Stacking", "Bonuses and penalties from different entries add up.")
SPEND = Note("Until you spend an action", "That action ends the effect, and does nothing else.")
CURES = Note(
    "A cure",
    "Any magic that restores hit points counts, and so do fast healing and regeneration. It does "
    "not undo ability damage or shorten a set duration.",
    ours=True,
)


def damage_words(damage: Damage | None) -> str:
    """A result's damage in words, such as 'maximum damage plus 2 damage rolls'."""
    if damage is None:
        return "no damage"
    if not damage.maximums:
        return "normal damage" if damage.rolls == 1 else f"×{damage.rolls} damage"
    multiple = {1: "", 2: "double ", 3: "triple ", 4: "quadruple "}
    maximum = multiple.get(damage.maximums, f"{damage.maximums} times ") + "maximum damage"
    return f"{maximum} plus {counted(damage.rolls, 'damage roll')}" if damage.rolls else maximum


def immunities_in_words(immunities: Sequence[str]) -> list[str]:
    """Immunities as they are printed, such as 'stun' for 'stunned'.

    Physical ability damage is left out if all ability damage is among them.
    """
    if "ability damage" in immunities:
        immunities = [name for name in immunities if name != "physical ability damage"]
    return [IMMUNITY_WORDS.get(name, name) for name in immunities]


def by_weapon(values: Sequence[object]) -> str:
    """Values in words, such as '2d10 for a ×3 weapon and 3d10 for ×4'.

    The values belong to the highest `MULTIPLIERS`, so two values are for ×3 and ×4.
    """
    first, *others = MULTIPLIERS[-len(values) :]
    weapons = [f"a ×{first} weapon", *(f"×{multiplier}" for multiplier in others)]
    return listed([f"{value} for {weapon}" for value, weapon in zip(values, weapons, strict=True)])


def too_big_to_move(core: CoreRules) -> Note:
    """The rule that a far larger target cannot be moved or tripped, and that fliers do not fall."""
    return Note(
        "Size and flight",
        f"You cannot push, hurl or knock prone a target {core.too_small_to_move} or more sizes "
        "larger. A flier or swimmer never falls prone. A dazed or stunned flier stays up.",
    )


def natural_weapons(effect_kinds: Collection[str]) -> list[Note]:
    """One note on what effects, such as dropping a weapon, do to a natural weapon.

    It covers only these kinds of effect, and the list is empty if none of them needs a rule.
    """
    rules = [rule for effect_kind, rule in NATURAL_WEAPON.items() if effect_kind in effect_kinds]
    lead = "A target never drops one."
    return [Note("Natural weapons", sentences(lead, *rules))] if rules else []


def fortification(core: CoreRules) -> Note:
    """The rule for fortification, with the percentage of each grade."""
    grades: dict[int, str] = {}  # the first name for each percentage
    for name, percent in core.fortification.items():
        grades.setdefault(percent, name)
    if not grades:
        return FORTIFIED
    percents = listed([f"{name} is {percent}%" for percent, name in sorted(grades.items())])
    return FORTIFIED._replace(body=f"{FORTIFIED.body} {percents.capitalize()}.")


def mind_affecting(core: CoreRules) -> Note:
    """The note on which effects and conditions count as mind-affecting."""
    conditions = listed(core.covers.get("mind-affecting", ()), "or")
    also = f"So is being {conditions}." if conditions else ""
    return Note("Mind-affecting", sentences("Any charm, taunt or command is mind-affecting.", also))


def keen(core: CoreRules) -> Note:
    """The note on how keen and Improved Critical widen a threat range."""
    return Note(
        "Keen, Improved Critical",
        f"Either one makes the threat range {times(core.keen_factor)} as wide. They do not stack.",
    )


def critical_focus(core: CoreRules, roll: str) -> Note:
    """The rule for Critical Focus. `roll` names the roll that it helps, if the system has one."""
    helps = f"Add {signed(core.critical_focus)} to {roll}, and to nothing else."
    return Note("Critical Focus", helps if roll else "It does nothing, as no roll confirms.")


def bursts(core: CoreRules) -> Iterator[Note]:
    """The rule for weapons such as flaming burst, if the core rules list any."""
    qualities = defaultdict(list)  # by the number of sides of their dice
    for quality, burst in core.bursts.items():
        qualities[burst.die].append(quality)
    if qualities:
        usual, *others = qualities
        dice = by_weapon([str(core.dice_of_burst(usual, multiplier)) for multiplier in MULTIPLIERS])
        other_dice = (f"A {listed(qualities[die], 'or')} weapon rolls d{die}s." for die in others)
        rule = f"Add {dice}, even if immunity or fortification stops the critical."
        yield Note("Burst weapons", sentences(rule, *other_dice))


def spells(core: CoreRules, multiplied_on: str) -> Note:
    """The rule on whether a spellstrike's dice, negative levels and ability damage are multiplied.

    `multiplied_on` names the hit that multiplies them, such as 'any threat that hits', or is "" if
    none does.
    """
    multiplied = (
        f"On {multiplied_on}, roll a spellstrike’s dice {times(core.spellstrike_multiplier)}. "
        "Roll negative levels and a spell’s ability damage or drain "
        f"{times(core.drain_multiplier)}, so {_SAMPLE_DRAIN} becomes "
        f"{_SAMPLE_DRAIN * core.drain_multiplier} at any multiplier. "
        "Never multiply poison, or an entry’s own effect."
    )
    never = (
        "Roll negative levels, ability damage and a spellstrike’s dice once. They are never "
        "maximized or multiplied."
    )
    return Note("Spellstrike and drains", multiplied if multiplied_on else never)


def critical_feats(core: CoreRules, critical_hit: str) -> Note:
    """The rule for all critical feats. `critical_hit` names what counts as one in this system."""
    return Note(
        "Critical feats",
        f"Add one feat’s effect to {critical_hit}. Critical Mastery allows {core.critical_mastery} "
        f"feats. The save DC is {core.critical_feat_dc} + your base attack bonus.",
    )


def on_critical(name: str, feat: OnCritical) -> Note:
    """A note on one critical feat or weapon quality: its effect, any weapon it needs, any save."""
    weapon = f"The weapon must be {listed(feat.types, 'or')}." if feat.types else ""
    save = f"DC {feat.dc} {feat.save}" if feat.dc else feat.save
    outcome = f"lessens that to “{feat.if_saved}.”" if feat.if_saved else "negates that."
    if_saved = f"A {save} save {outcome}" if save else ""
    return Note(name, sentences(f"{feat.effect}.", weapon, if_saved))
