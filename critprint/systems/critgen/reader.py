"""Reading and checking critgen.toml."""

from critprint.errors import refuse
from critprint.model.cards import Deck
from critprint.systems.critgen.model import Critgen
from critprint.tables.toml_file import TomlFile


def read_critgen(file: TomlFile, crit: Deck, fumble: Deck) -> Critgen:
    rules = file.whole(Critgen, crit=crit, fumble=fumble)
    if not 1 <= rules.fumble_method <= len(rules.methods):
        hint = f"Choose from 1 to {len(rules.methods)}."
        file.complain("fumble_method", f"there is no method {rules.fumble_method}", hint)
    refuse(file.problems)
    return rules
