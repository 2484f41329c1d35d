"""The foes' attacks, in columns that line up from foe to foe."""

from collections.abc import Iterator, Sequence

from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.model.words import crit_text
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.text import Text
from critprint.press.theme import Ink
from critprint.products.encounter.defenses import immunities
from critprint.products.fight import figures
from critprint.products.fight.briefing import ANY_ATTACK, Briefing
from critprint.products.fight.parts import widest
from critprint.products.widgets.bands import run_on
from critprint.products.widgets.parts import STRIPE, formula
from critprint.products.widgets.shapes import tile

_INDENT = 0.9  # ems, for what belongs to the attack above
_TO_HIT = formula("To hit")
_PAD = 1.0  # ems between the figures of two columns


class AttackTable:
    def __init__(self, foes: Sequence[Creature], briefing: Briefing, fonts: Fonts) -> None:
        self._briefing = briefing
        self._attacks = [it for foe in foes for it in foe.attacks] or [ANY_ATTACK]
        self._results = briefing.results(ANY_ATTACK)
        self._others = [*briefing.figures(ANY_ATTACK)]
        heads = [_TO_HIT, "Threat", *(it.name for it in self._results), *self._others]
        rows = [[it.replace(" ", "\n") for it in ["", *heads]], self._buffs()]
        rows += [cells for it in self._attacks for cells in self._lines(it)]
        _, *columns = zip(*rows, strict=True)
        self._widths = [1, *(Ems(widest(column, fonts) + _PAD) for column in columns)]

    @property
    def figures_width(self) -> float:
        """Of all but the attacks' names, in ems."""
        return sum(self._widths[1:])

    def head(self) -> Flow:
        """Over every foe's attacks at once."""
        label, _, _, *cells = self._buffs()
        buffs = [Text(label, 0.9, ink="muted", align="right", leading=1.1)]
        buffs += [Text(it, 0.9, ink="muted", align="centre") for it in cells]
        heads = Row([_heading("Attack"), self.figure_heads()], [1, Ems(self.figures_width)])
        return Stack([heads, Row(buffs, [1, *self._widths[3:]])], 0.15)

    def figure_heads(self) -> Flow:
        tiles = [tile(_heading(it.name, "accent"), it.tone, pad=(0, 0.15)) for it in self._results]
        tiles = [Box(it, pad=(0.1, 0), align="fill") for it in tiles]
        heads = [_heading(_TO_HIT), _heading("Threat"), *tiles, *map(_heading, self._others)]
        return Row(heads, self._widths[1:])

    def buffs_in_words(self) -> Flow:
        label, _, _, *cells = self._buffs()
        added = (formula(f"{n} to {it.name}") for it, n in zip(self._results, cells, strict=False))
        return Text(f"{label} {', '.join(added)}", 0.9, ink="muted", align="right", leading=1.1)

    def of(self, foe: Creature) -> Flow:
        """What is true of all its attacks is said once, at the end."""
        remarks = [[*figures.remarks(it, self._briefing)] for it in foe.attacks]
        shared = [it for each in remarks[:1] for it in each if all(it in own for own in remarks)]
        lines: list[Flow] = [] if foe.attacks else [Text("No attack that can crit.", ink="muted")]
        for attack, own in zip(foe.attacks, remarks, strict=True):
            first, *more = self._lines(attack)
            main = self._row(first, "bold", foe)
            lines.append(Box(main, STRIPE, pad=(0, 0.03), radius=0.15, bare="none"))
            lines += (self._row(it, "text", foe) for it in more)
            if notes := [it for it in own if it not in shared]:
                lines.append(Box(run_on(notes), pad=(_INDENT, 0)))
        notes = [*shared, *figures.left_out(foe), *immunities(foe.defenses)]
        return Stack([*lines, run_on(notes)] if notes else lines, 0.12)

    def _row(self, texts: Sequence[str], face: Typeface, foe: Creature) -> Flow:
        name = Text(texts[0], 1, face, leading=1.1, where=foe.name)
        cells = [Text(it, 1, face, align="centre", leading=1.1) for it in texts[1:]]
        return Row([Box(name, pad=(_INDENT if face == "text" else 0.2, 0)), *cells], self._widths)

    def _lines(self, attack: Attack) -> Iterator[list[str]]:
        """The attack's own, then any for its stances and extra dice."""
        results = self._briefing.results(attack)
        name = f"{attack.name or 'attack'} ({attack.damage_label})".removesuffix(" ()")
        own = figures.damage_line(name, attack, results)
        to_hit = figures.to_hit_text(own.bonuses, across=3) + (" touch" if attack.touch else "")
        others = self._briefing.figures(attack).values()
        yield [name, to_hit, crit_text(attack), *own.cells, *others]
        for it in (*figures.stance_lines(attack, results), *figures.extra_lines(attack, results)):
            to_hit = figures.to_hit_text(it.bonuses, across=3)
            yield [it.label, to_hit, "", *it.cells, *[""] * len(others)]

    def _buffs(self) -> list[str]:
        """What a damage buff adds to each result: by multiplier, where that matters."""
        weapons = dict(sorted({it.multiplier: it for it in self._attacks}.items()))
        added = [figures.buff_cells(self._briefing.results(it)) for it in weapons.values()]
        cells = ["/".join(dict.fromkeys(column)) for column in zip(*added, strict=True)]
        label = "A +1 damage buff adds"
        if "/" in "".join(cells):
            label += f" (with a {'/'.join(f'×{it}' for it in weapons)} weapon)"
        return [label, "", "", *cells, *[""] * len(self._others)]


def _heading(text: str, ink: Ink = "muted") -> Text:
    return Text(text, 1, "bold", ink, "centre", leading=1.02)
