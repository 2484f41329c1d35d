"""Take the figures and attack lines of the Pathfinder Reference Document, as data/bestiary.tsv.

git clone https://github.com/devonjones/PSRD-Data
python tools/make_bestiary.py PSRD-Data
"""

import html
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from critprint.model.attack import Attack
from critprint.readers.creatures.scores import class_levels_in, count_hit_dice, natural_armor_in
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.notation.text import clauses, split_outside
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

Block = dict[str, str]  # a stat block's fields, under the data's own keys

BESTIARY = Path(__file__).parents[1] / "data" / "bestiary.tsv"
NOTICE = "# Open Game Content, under the license in OGL.txt. Made by tools/make_bestiary.py."
BOOKS = {
    "bestiary": "Bestiary",
    "bestiary_2": "Bestiary 2",
    "bestiary_3": "Bestiary 3",
    "bestiary_4": "Bestiary 4",
    "game_mastery_guide": "GameMastery Guide",
    "monster_codex": "Monster Codex",
    "npc_codex": "NPC Codex",
}

# The names of characters, deities and places are Product Identity, which the license excludes.
PROPER_NAME = re.compile(
    r"\b(?:Bokrug|Cthulhu|Dagon|Grendel|Hastur|Kaiju|Kostchtchie|Leng|Pazuzu|Spring-Heeled Jack"
    r"|Styx|Tindalos|Yog-Sothoth)\b"
)

# People say "Dire Wolf" for "Wolf, Dire", but just "Kolyarut" for "Inevitable, Kolyarut".
UNSAID = re.compile(
    r"Aeon|Agathion|Angel|Asura|Azata|Cat|Chromatic|Daemon|Demon|Dinosaur|Div|Dolphin|Familiar"
    r"|Fleshwarp|Genie|Gremlin|Herd Animal|Imperial|Inevitable|Kami|Marsupial|Megafauna|Metallic"
    r"|Nightshade|Outer|Parasite|Primal|Primate|Protean|Psychopomp|Qlippoth|Sphinx"
)
SAID_OTHERWISE = {
    "Ape, Gorilla": "Gorilla",
    "Bat, Mobat": "Mobat",
    "Bat, Skaveling": "Skaveling",
    "Demon, Shadow": "Shadow Demon",
    "Devil, Erinyes": "Erinyes",
    "Devil, Imp": "Imp",
    "Devil, Lemure": "Lemure",
    "Elephant, Mastodon": "Mastodon",
    "Familiar, Cat": "Cat",
    "Giant Vulture": "Giant Vulture Companion",
    "Gorthek Mounts": "Gorthek Mount",
    "Horse, Pony": "Pony",
    "Kyton, Augur": "Augur",
    "Kyton, Eremite": "Eremite",
    "Kyton, Interlocutor": "Interlocutor",
    "Kyton, Ostiarius": "Ostiarius",
    "Kyton, Sacristan": "Sacristan",
    "Megafauna, Gylptodon": "Glyptodon",
    "Nightmare, Cauchemar": "Cauchemar",
    "Oni, Fire Yai": "Fire Yai",
    "Oni, Ice Yai": "Ice Yai",
    "Oni, Kuwa": "Kuwa",
    "Oni, Ogre Mage": "Ogre Mage",
    "Oni, Void Yai": "Void Yai",
    "Oni, Water Yai": "Water Yai",
    "Rakshasa, Dandasuka": "Dandasuka",
    "Rakshasa, Marai": "Marai",
    "Rakshasa, Raktavarna": "Raktavarna",
    "Rakshasa, Tataka": "Tataka",
    "Ray, Stingray": "Stingray",
    "Riding Rats": "Riding Rat",
    "ShieldBreaker": "Shieldbreaker",
    "Snake, Emperor Cobra": "Emperor Cobra",
    "Snake, Giant Anaconda": "Giant Anaconda",
    "Spider, Giant Black Widow": "Giant Black Widow",
    "Spider, Giant Tarantula": "Giant Tarantula",
    "Styracosaurus": "Styracosaurus Companion",
    "Titan, Hekatonkheires": "Hekatonkheires",
    "Vampire, Jiang-Shi": "Jiang-Shi",
    "Vampire, Nosferatu": "Nosferatu",
    "Water Strider, Nymph": "Water Strider Nymph",
    "Werewolf": "Werewolf (Human Form)",
    "Worg, Winter Wolf": "Winter Wolf",
}
ALSO_CALLED = {
    "Constrictor Snake": "Constrictor",
    "Grizzly Bear": "Grizzly",
    "Human Skeleton": "Skeleton",
    "Human Zombie": "Zombie",
}

# Slips in the data, as (wrong, right). Each right figure follows from the rest of its block.
SLIPS = {
    "Boggard Prophet": ("(plus sticky tongue)", "(sticky tongue)"),
    "Daemon, Purrodaemon": ("2d8+18/19-20/x3", "+32/+27/+22/+17 (2d8+18/19-20/x3)"),
    "Daemon, Thanadaemon": ("drain) or", "drain) or 2 claws +20 (1d4+5 plus energy drain)"),
    "Draugr": ("nausea) or", "nausea) or slam +5 (1d10+4 plus nausea)"),
    "Fleshwarp, Irnakurse": ("bite +8 14 (", "bite +13 ("),
    "Frost Giant Hunter": ("1d8+16.5", "1d8+16"),
    "Mongrelman": ("(1d6+3) or", "(1d6+3) or slam +4 (1d4+3)"),
    "Monster Hunter": ("4) or Rapid Shot +1 composite longbow +8/+8/+3 (1d8+4/x3)", "4/x3)"),
    "Nagaji": ("naginataUC", "naginata"),
    "Thriae Soldier": (" or Rapid Shot +6/+6 (1d8+5/x3 plus poison)", ""),  # the stance gives it
    "Undead Hunter": ("1d10+1d6+13 nonlethal/17-20", "1d10+13 nonlethal/17-20 plus 1d6"),
    "Vampire Savage": ("silver, DR 1/-", "silver, 1/-"),
    "Wereboar (Hybrid Form)": ("1d4+3/curse", "1d4+3 plus curse"),
}
SWARMLIKE = "immune to critical hits, cannot be flanked"
# Fields that the data lost, or has in another place.
LOST = {
    "Blindheim": {"size": "Small", "creature_type": "magical beast"},
    "Cruel Devotee": {"wisdom": "16", "charisma": "8"},
    "Galvo": {"defensive_abilities": SWARMLIKE},
    "Gnoll Bouda": {"size": "Medium", "creature_type": "humanoid", "creature_subtype": "gnoll"},
    "Gnoll Ravager": {"size": "Medium", "creature_type": "humanoid", "creature_subtype": "gnoll"},
    "Hobgoblin Bombardier": {
        "size": "Medium",
        "creature_type": "humanoid",
        "creature_subtype": "goblinoid",
    },
    "Ifrit": {"constitution": "12"},
    "Owl, Giant": {"charisma": "9"},
    "Rat King": {"defensive_abilities": SWARMLIKE},
    "Serpentfolk Illusionist": {"super_race": "illusionist"},
    "Vulture, Giant": {"base_attack": "+3"},
    "Worm That Walks": {"defensive_abilities": SWARMLIKE},
}
# A field may have run on into the one before it, under its label.
LABELS = {
    "CMD": "cmd",
    "Immune": "immune",
    "Melee": "melee",
    "Ranged": "ranged",
    "Ref": "reflex",
    "Special Attack": "special_attacks",
    "Special Attacks": "special_attacks",
    "Will": "will",
}
# One of those labels, as in "30 ft. Melee bite +2", but not the "Will" of "Will DC 14".
RUN_ON_LABEL = re.compile(rf"(?:^|(?<=[ ;,]))({'|'.join(sorted(LABELS, reverse=True))}) (?!DC)")
FIELDS_THAT_RUN_ON = ("speed", "melee", "base_attack", "fortitude", "dr")

# The feats that bear on an attack or a critical hit.
FEAT = re.compile(
    r"(?:Improved |Greater )?Vital Strike|Power Attack|Furious Focus|Deadly Aim|Rapid Shot|Manyshot"
    r"|Point-Blank Shot|Combat Expertise|Improved Critical(?: \([^()]*\))?"
    r"|Critical (?:Focus|Mastery)|[A-Z][a-z]+ing Critical"
)
FEAT_SPELLINGS = {"Imp.": "Improved", "Critcal": "Critical", "Point Blank": "Point-Blank"}
BONUS_OR_MYTHIC_MARK = re.compile(r"(?<=Critical) ?[BM]\b")  # as in "Improved CriticalB"
SNEAK_ATTACK = re.compile(r"(?<!impromptu )sneak attack \(?\+?(\d+d\d+)")
ENERGY_DRAIN = re.compile(r"energy drain \([^()]*\)")
AGAINST_CRITICALS = re.compile(
    r"traits|amorphous|incorporeal|constructed|fortification|critical hits?$|negate critical"
)
AGAINST_FLANKING = re.compile(r"all-around vision|improved uncanny dodge|cannot be flanked")
ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
FORTIFIED_ARMOR = re.compile(r"(?:light|moderate|heavy) fortification")
CROSS_REFERENCE = re.compile(r" \(see [^()]*\)")
COMMA = re.compile("[,;]")
# An "or" that lost its spaces, as in "(1d6+3)orslam +4".
SQUEEZED_OR = re.compile(r"(?<=\)) ?or(?=[a-z0-9+])")
# The first letter of a later word of a name, unless that word is "of", "the" or "in".
LOWERCASE_INITIAL = re.compile(r"(?<= )(?!(?:of|the|in) )[a-z]")

WEAPONS = Tables(SYSTEMS).weapons
NO_BETTER_CRITICAL = re.compile("broken|improvised")  # by the rules, these are 20/x2
DAMAGE = re.compile(r"\(\d+d\d+(?:[+-]\d+)?")  # as in "(2d6+4"
PLAIN_CRITICAL = (20, 2)


def main(checkout: Path) -> None:
    rows = [row_for(block) for block in read_books(checkout)]
    # Creatures that share both a name and a CR are told apart by their books.
    namesakes = Counter((row["name"], row["cr"]) for row in rows)
    for row in rows:
        if namesakes[row["name"], row["cr"]] > 1:
            row["name"] += f" ({row['source']})"
    rows.sort(key=lambda row: row["name"].casefold())
    lines = [NOTICE, "\t".join(rows[0].keys())]
    lines += ["\t".join(row.values()) for row in rows]
    BESTIARY.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    print(f"{BESTIARY}: {len(rows):,} creatures")


def read_books(checkout: Path) -> list[Block]:
    """Read and mend every stat block that the license lets us use."""
    blocks = {}
    for folder, book in BOOKS.items():
        for path in sorted((checkout / folder / "creature").rglob("*.json")):
            for block in stat_blocks(json.loads(path.read_text("utf-8"))):
                if not PROPER_NAME.search(block["name"]):
                    blocks[block["name"], book] = mended(block) | {"source": book}
    for (name, book), block in blocks.items():
        if "cr" not in block:  # a lycanthrope has one CR, which stands over its human form
            kind = name.removesuffix(" (Hybrid Form)")
            human_form = blocks.get((kind, book)) or blocks[f"{kind} (Human Form)", book]
            block["cr"] = human_form["cr"]
    return list(blocks.values())


def stat_blocks(section: dict[str, Any]) -> Iterator[Block]:
    """Find the stat blocks in a section of a book, at any depth."""
    # A family's introduction is filed as a creature too, but has no AC.
    if section.get("type") == "creature" and "ac" in section:
        yield {key: plain_text(text) for key, text in section.items() if isinstance(text, str)}
    for subsection in section.get("sections", []):
        yield from stat_blocks(subsection)


def plain_text(markup: str) -> str:
    """Turn a field's HTML into one line of text, with plain hyphens and an x for ×."""
    text = re.sub(r"</?p\b[^>]*>", " ", markup)  # paragraphs are joined by a space
    text = re.sub(r"<[^>]*>", "", text)  # other tags leave nothing
    text = html.unescape(re.sub(r"&mdash;?", "-", text))
    text = re.sub("[–−—]", "-", text).replace("×", "x")
    text = SQUEEZED_OR.sub(" or ", text)
    return " ".join(text.split())


def mended(block: Block) -> Block:
    """Correct a block's slips, part the fields that ran together, and restore the lost ones."""
    if block["name"] in SLIPS:
        wrong, right = SLIPS[block["name"]]
        [key] = [key for key, text in block.items() if wrong in text]
        block[key] = block[key].replace(wrong, right)
    for key in FIELDS_THAT_RUN_ON:
        own_text, *labels_and_texts = RUN_ON_LABEL.split(block.get(key, ""))
        block[key] = own_text
        for label, text in zip(labels_and_texts[::2], labels_and_texts[1::2], strict=True):
            block[LABELS[label]] = text
    trimmed = {key: text.strip(" ,;") for key, text in block.items()}
    return trimmed | LOST.get(block["name"], {})


def row_for(block: Block) -> dict[str, str]:
    """Make a creature's row of the bestiary, whose columns are labeled as a party's are."""
    filed_name = block["name"]
    name = spoken_name(filed_name)
    lost_its_family = "," in filed_name and len(filed_name.split()) > len(name.split())
    immunities = [text for text in items(block, "immune") if not PROPER_NAME.search(text)]
    hit_dice = block["hp"].partition("(")[2].partition(")")[0]  # as in "47 (5d10+20)"
    ac, touch, flat_footed = re.findall(r"-?\d+", block["ac"])[:3]
    return {
        "name": name,
        "also": filed_name if lost_its_family else ALSO_CALLED.get(name, ""),
        "source": block["source"],
        "cr": block["cr"].strip("-"),
        "size": block["size"],
        "creature type": block["creature_type"].lower(),
        "subtype": block.get("creature_subtype", ""),
        "ac": ac,
        "touch": touch,
        "flat-footed": flat_footed,
        "hp": leading_number(block["hp"]),
        "fort": leading_number(block["fortitude"]),
        "ref": leading_number(block["reflex"]),
        "will": leading_number(block["will"]),
        "bab": leading_number(block["base_attack"]),
        "cmd": leading_number(block["cmd"]),
        "dr": block["dr"],
        "sr": block.get("sr", ""),
        "immune": ", ".join(immunities),
        "resist": block.get("resist", "").removesuffix(" (see energy resistance below)"),
        "weaknesses": ", ".join(weaknesses(block)),
        "defensive abilities": ", ".join(defensive_abilities(block)),
        "melee": with_criticals(block["melee"]),
        "ranged": with_criticals(block.get("ranged", "")),
        "special attacks": ", ".join(special_attacks(block)),
        "feats": ", ".join(feats(block.get("feats", ""))),
        **{ability[:3]: leading_number(block[ability]) or "-" for ability in ABILITY_NAMES},
        "hd": str(count_hit_dice(hit_dice)),
        "natural armor": str(natural_armor_in(block["ac"]) or 0),
        "class": classes(block),
    }


def classes(block: Block) -> str:
    """The creature's class levels, such as "fighter 3/rogue 2"."""
    # The data cuts the line of race and classes in two, sometimes within an archetype.
    line = f"{block.get('super_race', '')} {block.get('level', '')}"
    return "/".join(f"{name} {level}" for name, level in class_levels_in(line).items())


def spoken_name(filed_name: str) -> str:
    """Turn a name as the books file it, such as "Wolf, Dire", into the one that people say."""
    *families, last = filed_name.split(", ")
    said_families = [family for family in reversed(families) if not UNSAID.fullmatch(family)]
    name = SAID_OTHERWISE.get(filed_name, " ".join([last, *said_families]))
    return LOWERCASE_INITIAL.sub(lambda letter: letter[0].upper(), name)


def leading_number(text: str) -> str:
    found = re.match(r"[+-]?\d+", text)
    return found[0] if found else ""


def items(block: Block, *keys: str) -> list[str]:
    """The items of the named fields, which are lists parted by commas or semicolons."""
    found = []
    for key in keys:
        for item in split_outside(COMMA, block.get(key, "")):
            if item.strip():
                found.append(item.strip().removeprefix("and "))
    return found


def weaknesses(block: Block) -> list[str]:
    """The creature's weaknesses, less a swarm's traits, which go with its defensive abilities."""
    stated = [CROSS_REFERENCE.sub("", weakness) for weakness in items(block, "weaknesses")]
    return [weakness for weakness in stated if not AGAINST_CRITICALS.search(weakness)]


def defensive_abilities(block: Block) -> list[str]:
    """The creature's abilities that guard it against critical hits or flanking."""
    stated = items(block, "defensive_abilities", "special_qualities", "weaknesses")
    against_criticals = [ability for ability in stated if AGAINST_CRITICALS.search(ability)]
    against_flanking = AGAINST_FLANKING.findall(", ".join([*stated, block.get("senses", "")]))
    abilities = [*dict.fromkeys(against_criticals), *dict.fromkeys(against_flanking)]
    states_its_fortification = any("%" in ability for ability in abilities)
    if not states_its_fortification:
        abilities += FORTIFIED_ARMOR.findall(block.get("other_gear", ""))
    return abilities


def with_criticals(line: str) -> str:
    """Add to an attack line the criticals that the books leave out, as for a fire giant's sword."""
    for clause, *_ in clauses(line, "melee"):
        attack = parse_attacks(clause)[0]
        if not isinstance(attack, Attack) or attack.touch or NO_BETTER_CRITICAL.match(attack.name):
            continue
        if (attack.threat, attack.multiplier) == PLAIN_CRITICAL:
            threat, multiplier = WEAPONS.usual_crit(attack.name) or PLAIN_CRITICAL
            critical = ""
            if threat < 20:
                critical += f"/{threat}-20"
            if multiplier > 2:
                critical += f"/x{multiplier}"
            line = line.replace(clause, DAMAGE.sub(rf"\g<0>{critical}", clause, count=1))
    return line


def special_attacks(block: Block) -> list[str]:
    """The creature's sneak attack, energy drain and pounce, which are all that critprint uses."""
    text = block.get("special_attacks", "")
    attacks = []
    if sneak_attack := SNEAK_ATTACK.search(text):
        attacks.append(f"sneak attack +{sneak_attack[1]}")
    attacks += ENERGY_DRAIN.findall(text)
    if "pounce" in items(block, "special_attacks", "special_qualities"):
        attacks.append("pounce")
    return attacks


def feats(text: str) -> list[str]:
    for wrong, right in FEAT_SPELLINGS.items():
        text = text.replace(wrong, right)
    return FEAT.findall(BONUS_OR_MYTHIC_MARK.sub("", text))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
