"""What `export` can write for. This module is light, as `--help` lists them."""

NEXT_STEP = {
    "png": "Each is at trim size.",
    "mpc": "Upload them to MakePlayingCards as they are: the bleed is included.",
    "gamecrafter": "Upload them to The Game Crafter as they are: the bleed is included.",
    "drivethru": "For DriveThruCards, one PDF is one deck, and the bleed is included.",
    "tts": "Copy the .json into Tabletop Simulator's Saves/Saved Objects folder.",
    "foundry": "In Foundry, make a Rollable Table for each, right-click it and choose Import Data.",
}
TARGETS = (*NEXT_STEP, "web")
_IMAGES = [it for it in NEXT_STEP if it != "foundry"]
TARGETS_OF: dict[str, list[str]] = {  # the options that only some targets take
    "dpi": ["png"],
    "url_prefix": ["tts"],
    **dict.fromkeys(["only", "copies", "card_size", "font"], _IMAGES),
    "theme": [*_IMAGES, "web"],
}


def unused_options(target: str) -> list[str]:
    return [name for name, targets in TARGETS_OF.items() if target.lower() not in targets]
