"""The Horowitz rules in words. Every name and figure comes from the tables and the resolver."""

from collections.abc import Iterator

from critprint.model.conditions import Conditions
from critprint.model.table import Entry
from critprint.model.words import check_text, listed, signed
from critprint.press.theme import Role, Tone
from critprint.products import core_notes
from critprint.products.core_notes import MULTIPLIERS, damage_words
from critprint.products.widgets import Note, sentences, unbreakable
from critprint.products.wording import (
    EXAMPLE,
    EXAMPLE_ATTACK,
    Procedure,
    Step,
    Wording,
    example_damage,
    example_sum,
    quoted,
)
from critprint.systems.horowitz import resolver
from critprint.systems.horowitz.rules import (
    CONFIRMATIONS,
    CategoryKey,
    Confirmation,
    Horowitz,
    TableKey,
    self_hit,
)

TABLE_ROLL = "d20 + attack bonus − target’s AC"
ROLL_NAMES: dict[TableKey, str] = {"crit": "Effect roll", "fumble": "Fumble roll"}
ROLES: dict[TableKey, Role] = {"crit": "critical", "fumble": "fumble"}
SECOND_ROLLS: dict[Confirmation, str] = {
    "natural_20": "Natural 20",
    "hit": "Hit",
    "miss": "Miss",
    "natural_1": "Natural 1",
}
TONES: dict[CategoryKey, Tone] = {
    "critical_smash": Tone("critical"),
    "smash": Tone("critical", 0.76),
    "critical_hit": Tone("critical", 0.36),
    "hit": Tone("neutral", 0.7),
    "miss": Tone("neutral", 0.7),
    "stumble": Tone("fumble", 0.55),
    "fumble": Tone("fumble", 0.78),
    "catastrophe": Tone("fumble"),
}

OWN_CONDITIONS = ("Off Balance", "Crippled", "Mute", "Partial Blindness")  # not in the core rules

ROLL_AGAIN = "Roll the attack again"
BOTH_ROLLS = f"After a threat or a natural 1, {ROLL_AGAIN.lower()}."
HIGH_IS_GOOD = "High is good: the higher the total, the milder the fumble."
DAMAGE_ROLL = Note(
    "A damage roll",
    "This is the weapon’s normal damage, with its modifier but without extra dice.",
    ours=True,
)
PLAIN_TOTALS = Note("A natural 20 or 1", "On this roll, neither is special.", ours=True)
PLAYER_CALLS = Note(
    "Effect and fumble rolls",
    "If your result’s box has a number, even +0, roll d20 + that number + your attack bonus. "
    "Call out the total, and the GM subtracts the foe’s AC.",
)
WHICH_NUMBER = "If the box has several, your weapon’s column says which."
GM_ROLLS = [
    Note(
        "When a foe rolls",
        f"Roll {TABLE_ROLL}, and add the bonus in the result’s box. After a foe’s threat, also "
        "add its number under Effect.",
    ),
    Note("When a player calls out a total", "Subtract the foe’s AC, and read that row."),
]


class HorowitzWords(Wording[Horowitz]):
    icon = "crit"
    pitch = (
        "After a threat or a natural 1, you roll the attack again to grade it. The best and worst "
        "grades then roll on a chart, where skill counts."
    )
    suits = "for the least to print and cut, as it needs no cards."
    entry = "row"
    effect = "effect roll"
    confirmation = "the second roll after a threat"

    @property
    def procedures(self) -> list[Procedure]:
        """The printed steps after a threat, and after a natural 1: one for each second roll."""

        def steps(line: dict[Confirmation, CategoryKey]) -> list[Step]:
            # A step's tag has room only for "20", "Hit", "Miss" or "1".
            return [
                self.step(line[roll], SECOND_ROLLS[roll].removeprefix("Natural "))
                for roll in CONFIRMATIONS
            ]

        grid = self.rules.grid
        threat_lead = f"{ROLL_AGAIN}, with any bonus to confirm."
        fumble_lead = self.fumble_lead(f"{ROLL_AGAIN}, with the same bonus.")
        return [
            Procedure("On a threat", "critical", threat_lead, steps(grid.threat)),
            Procedure("On a natural 1", "fumble", fumble_lead, steps(grid.natural_1)),
        ]

    def step(self, key: CategoryKey, roll: str = "") -> Step:
        """What to do on reaching a category. `roll` names the second roll that leads to it."""
        gist = sentences(self._damage_sentence(key), self.next_roll(key)) or "Nothing more happens."
        return Step(self.rules.categories[key].name, gist, roll=roll, tone=TONES[key])

    def _damage_sentence(self, key: CategoryKey) -> str:
        """The sentence that gives a category's damage for any weapon, or "" if it deals none."""
        usual = resolver.damage(self.rules, key, MULTIPLIERS[0])
        if usual is None:
            return ""
        heavier = {
            multiplier: resolver.damage(self.rules, key, multiplier)
            for multiplier in MULTIPLIERS[1:]
        }
        if all(dealt and dealt.maximums == multiplier for multiplier, dealt in heavier.items()):
            return "Deal maximum damage times the weapon’s multiplier."
        rolls = [dealt.rolls for dealt in heavier.values() if dealt and dealt.rolls != usual.rolls]
        for_heavier = f" ({core_notes.by_weapon(rolls)})" if rolls else ""
        return f"Deal {damage_words(usual)}{for_heavier}."

    def next_roll(self, key: CategoryKey) -> str:
        """The sentence that calls for a category's roll on a table, or "" if it has none."""
        category = self.rules.categories[key]
        if category.table is None:
            return ""
        roll = "an effect roll" if category.table == "crit" else "a fumble roll"
        return f"Make {roll} at {signed(category.bonus)}." if category.bonus else f"Make {roll}."

    def bonuses(self, table: TableKey) -> list[tuple[str, str]]:
        """Every bonus to a roll on a table, with its reason, as in ("+5", "for a Smash")."""
        bonuses = [
            (category.bonus, f"for a {category.name}")
            for category in self.rules.in_play().values()
            if category.table == table
        ]
        if table == "crit":
            for multiplier in MULTIPLIERS:
                bonus = resolver.weapon_bonus(self.rules, multiplier)
                bonuses.append((bonus, f"for a ×{multiplier} weapon"))
        return [(signed(bonus), reason) for bonus, reason in bonuses if bonus]

    def table_roll(self, table: TableKey) -> Note:
        """The note that says how to roll on a table."""
        added = listed([" ".join(pair) for pair in self.bonuses(table)])
        body = sentences(
            f"Roll {TABLE_ROLL}, and read that row.",
            f"Add {added}." if added else "",
            HIGH_IS_GOOD if table == "fumble" else "",
        )
        return Note(ROLL_NAMES[table], body)

    @property
    def two_naturals(self) -> list[Note]:
        """A note for each Ricksecker rule, which makes two 20s or two 1s count for less."""
        rules = self.rules

        def note(face: int, verb: str, key: CategoryKey, usual: CategoryKey) -> Note:
            case = f"If you can {verb} only on a natural {face}"
            result = f"a {rules.categories[key].name}, not a {rules.categories[usual].name}"
            return Note(f"Hard to {verb}", f"{case}, two {face}s are {result}.")

        notes = []
        two_20s = rules.ricksecker.only_20_hits
        if two_20s and two_20s != rules.grid.two_20s:
            notes.append(note(20, "hit", two_20s, usual=rules.grid.two_20s))
        two_1s = rules.ricksecker.only_1_misses
        if two_1s and two_1s != rules.grid.two_1s:
            notes.append(note(1, "miss", two_1s, usual=rules.grid.two_1s))
        return notes

    @property
    def terms(self) -> list[Note]:
        damage = [core_notes.MAXIMUM, DAMAGE_ROLL, core_notes.EXTRA_DICE]
        return [core_notes.THREAT, *self.two_naturals, *damage]

    def row_notes(self, *tables: TableKey) -> list[Note]:
        """The notes that a reader needs in order to follow the rows of these tables."""
        rows = self._rows_of(tables)
        effects = [effect for row in rows for effect in row.mechanics.effects]
        notes = []
        if any(row.again for row in rows):
            rule = "Keep the same modifier. If a new roll also says to roll again, reroll it."
            notes.append(Note("Rolling again", rule))
        if any(effect.random_ability for effect in effects):
            notes.append(self._random_ability_note())
        if any(effect.kind == "ability_bleed" for effect in effects):
            rule = "The victim takes that much Constitution damage each turn."
            notes.append(Note("Con bleed", rule))
        if any(effect.kind == "drop_weapon" and effect.damage_rolls for effect in effects):
            notes.append(Note("Direction", "On the d8, 1 is toward the target. Count clockwise."))
        if any(effect.damage_rolls for effect in effects):
            notes.append(DAMAGE_ROLL)
        if any(row.mechanics.save for row in rows):
            notes.append(self.saves)
        if "fumble" in tables:
            notes.extend(self._self_hit_notes())
        return notes

    def _rows_of(self, tables: tuple[TableKey, ...]) -> list[Entry]:
        return [row for key in tables for row in self.rules.table(key).entries]

    def _random_ability_note(self) -> Note:
        abilities = self.rules.abilities
        faces = [
            unbreakable(f"{face} is {ability}") for face, ability in enumerate(abilities, start=1)
        ]
        return Note("A random ability", f"Roll d{len(abilities)}, where {listed(faces)}.")

    def own_conditions(self, conditions: Conditions, *tables: TableKey, brief: bool) -> list[Note]:
        """A note for each condition of Horowitz's own, such as Off Balance, that these tables name.

        With `brief`, a row that explains itself, after a colon or in brackets, needs no note.
        """
        rows = self._rows_of(tables)
        if brief:
            rows = [row for row in rows if ":" not in row.text and "(" not in row.text]
        return [
            Note(condition.name, condition.in_system(self.ruleset.name).text)
            for condition in conditions.named_by(rows)
            if condition.name in OWN_CONDITIONS
        ]

    def _self_hit_notes(self) -> Iterator[Note]:
        """The note on hitting oneself, if any row of the fumble table deals such a hit."""
        mildest_first = reversed(self.rules.fumble.entries)
        keys = dict.fromkeys(filter(None, map(self_hit, mildest_first)))
        if not keys:
            return
        hits = [self.rules.categories[key] for key in keys]
        with_effect_roll = listed([hit.name for hit in hits if hit.table], "or")
        damage = "Take the damage of the hit that the row names, with extra dice."
        effect = f"For a {with_effect_roll}, also make the effect roll against your own AC."
        yield Note("A hit on yourself", sentences(damage, effect if with_effect_roll else ""))

    @property
    def critical_hit(self) -> str:
        """The words for what counts as a critical hit for feats: 'a Smash or Critical Smash'."""
        categories = self.rules.in_play().items()
        names = [category.name for key, category in categories if key in resolver.CRITICAL_HITS]
        return f"a {listed(names[::-1], 'or')}" if names else "nothing"

    @property
    def on_a_critical(self) -> Note:
        """The note on what feats mean by a critical hit, which the category Critical Hit is not."""
        note = super().on_a_critical
        lesser = self.rules.categories["critical_hit"].name
        return note._replace(body=f"{note.body} The result called {lesser} does not count.")

    @property
    def fallback(self) -> str:
        """The sentence on what happens when no part of a row's effect can apply to its victim."""
        return "A hit still deals its damage, and a miss is only a miss."

    @property
    def saves(self) -> Note:
        return Note(
            "Saves",
            "Unless the row gives a DC, it is the total of the second roll. On a fumble, it is "
            "the AC that you attacked.",
        )

    @property
    def examples(self) -> list[tuple[Note, Role]]:
        critical = self._worked_example(attack_face=20, second_face=12, table_face=17)
        fumble = self._worked_example(attack_face=1, second_face=5, table_face=18)
        return [(Note("Example", critical), "critical"), (Note("Example", fumble), "fumble")]

    def _worked_example(self, attack_face: int, second_face: int, table_face: int) -> str:
        """The story of the example's attack, played with these three rolls of the d20."""
        outcome = self.play_example(attack_face, second_face, table_face)
        key = next(key for key in self.rules.categories if key == outcome.category)
        category = self.rules.categories[key]
        verdict = "hits" if EXAMPLE.hits(second_face) else "misses"
        dealt = ""
        if outcome.damage:
            dealt = f": {damage_words(outcome.damage)}, or {example_damage(outcome.damage)}"
        story = (
            f"{EXAMPLE_ATTACK} and roll a natural {attack_face}. Your second roll is "
            f"{check_text(second_face, EXAMPLE.bonus)}, which {verdict}. "
            f"That is a {category.name}{dealt}."
        )
        if not (category.table and outcome.reached):
            return story
        weapon = resolver.weapon_bonus(self.rules, EXAMPLE.attack.multiplier)
        parts = {
            "attack": EXAMPLE.bonus,
            "AC": -EXAMPLE.ac,
            category.name: category.bonus,
            "weapon": weapon if category.table == "crit" else 0,
        }
        name = ROLL_NAMES[category.table].lower()
        row = outcome.reached[0]
        worked_sum = example_sum(table_face, parts, row.total)
        return f"{story} Your {name} is {worked_sum}: {quoted(row.entry)}"
