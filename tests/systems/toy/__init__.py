"""A whole system: a threat that hits is lucky, deals a multiple of its damage and draws a boon."""

from critprint.model.fields import Count
from critprint.model.table import Table
from critprint.products.fight.briefing import PLAIN, Result
from critprint.products.system_pages import SystemPages
from critprint.products.wording import Procedure, Step, Wording
from critprint.rules.defenses import ordinary
from critprint.rules.outcome import Damage, Outcome, Reached
from critprint.rules.system import DeckKind, System, SystemOption, SystemRules, titled
from critprint.tables.card_files import read_criticals


class Luck(SystemRules, frozen=True):
    multiple: Count
    boons: Table


def resolve(rules, situation, source):
    swing = situation.swing(source.d20(situation.swing))
    if swing != "threat" or situation.options.get("jinxed"):
        return ordinary(swing, situation, source)
    [card] = source.draw(rules.boons, 1, lambda card: ())
    boon = Reached("boons", card.panels[0], "target")
    return Outcome("lucky", Damage(rolls=rules.multiple), (boon,))


class Words(Wording):
    @property
    def procedures(self):
        damage = Step("Damage", f"A threat deals {self.rules.multiple} times its damage.")
        steps = [damage, Step("Boon", "Draw a boon.")]
        return [Procedure("On a threat", "critical", "You are in luck.", steps)]


class Pages(SystemPages):
    wording = Words

    def results(self, attack):
        lucky = Result("Lucky", Damage(rolls=self.words.rules.multiple), PLAIN, "draw a boon")
        return [Result("Hit", Damage(rolls=1), PLAIN, "no boon"), lucky]


TOY = System(
    name="toy",
    title="Toy",
    credit="Rules by nobody",
    read=lambda file, boons: file.convert_all(Luck, boons=boons),
    resolve=resolve,
    categories=titled("lucky", "hit", "miss"),
    pages="toy:Pages",
    decks=(
        DeckKind(
            "boons",
            "Z",
            read_criticals,
            lambda rules: rules.boons,
            "Boon",
            "critical",
            lambda _: "",
        ),
    ),
    options=(SystemOption("jinxed", "no luck today."),),
    data="toy",
)
