"""Time critprint against its targets, and print the table in docs/performance.md.

    python benchmarks/run.py [--no-rivals]

Whole processes are timed in alternating pairs, so that a busy moment slows both sides alike.
It needs Linux or macOS, and exits 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import pypdfium2
from inputs import write_bestiary, write_deck, write_party
from PIL import ImageStat

ROOT = Path(__file__).resolve().parent.parent
RIVALS = ROOT / "benchmarks" / "rivals"
CRITPRINT = Path(sys.executable).with_name("critprint")
PAIRS = 9

Command = Sequence[object]


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    cpu_seconds: float


class Figure(NamedTuple):
    what: str
    measured: str
    value: float
    limit: float | None = None
    unit: str = "×"

    @property
    def missed(self) -> bool:
        return self.limit is not None and self.value > self.limit

    def __str__(self) -> str:
        target = "" if self.limit is None else f"≤ {self.limit:g}{self.unit}"
        result = f"{self.value:.3g}{self.unit}{' MISSED' * self.missed}"
        return f"| {self.what} | {self.measured} | {result} | {target} |"


def run(command: Command) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen([str(each) for each in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    per_mebibyte = 2**20 if sys.platform == "darwin" else 2**10
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Run(time.perf_counter() - start, usage.ru_maxrss / per_mebibyte, cpu_seconds)


def compare(
    what: str,
    ours: Command,
    theirs: Command,
    limit: float | None = None,
    pairs: int = PAIRS,
    clock: str = "seconds",
) -> Figure:
    """The median of the pairs' ratios."""
    times = [(getattr(run(ours), clock), getattr(run(theirs), clock)) for _ in range(pairs)]
    first, second = map(median, zip(*times, strict=True))
    ratio = median(a / b for a, b in times)
    return Figure(what, f"{first:.2f} s / {second:.2f} s", ratio, limit)


def ink(folder: Path, theme: str) -> float:
    """The mean darkness of the kit's pages: 0 is blank paper and 1 is solid black."""
    run([CRITPRINT, "kit", "--theme", theme, "-o", folder])
    pages = (page for file in folder.iterdir() for page in pypdfium2.PdfDocument(file))
    greys = (page.render(grayscale=True).to_pil() for page in pages)
    return mean(1 - ImageStat.Stat(grey).mean[0] / 255 for grey in greys)


def rivals_python() -> Path:
    folder = ROOT / ".venv-rivals"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = folder / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-qr", RIVALS / "requirements.txt"], check=True)
    return python


def figures(work: Path, rivals: Path | None) -> Iterator[Figure]:
    decks = {cards: write_deck(work / f"{cards}.csv", cards) for cards in (104, 1040, 10_000)}
    kit = [CRITPRINT, "kit", "-o", work / "kit"]

    def deck(cards: int) -> Command:
        return [CRITPRINT, "deck", decks[cards], "--backs", "none", "-o", work / "ours.pdf"]

    def script(python: object, name: str, cards: int) -> Command:
        return [python, RIVALS / f"{name}.py", decks[cards], work / f"{name}.pdf", ROOT / "fonts"]

    def handouts(characters: int) -> Command:
        party = write_party(work / f"party-{characters}.csv", characters)
        return [CRITPRINT, "handouts", party, "-o", work / f"handouts-{characters}"]

    run([sys.executable, "-m", "compileall", ROOT / "critprint"])  # as an install does
    run(kit)
    for cards, limit in ((104, 4), (1040, 7)):
        floor = script(sys.executable, "floor", cards)
        yield compare(f"{cards:,} cards / the floor", deck(cards), floor, limit)
    if rivals:
        for cards, pairs in ((104, 3), (1040, 1)):
            typst, protograf = (
                script(rivals, it, cards) for it in ("with_typst", "with_protograf")
            )
            yield compare(f"{cards:,} cards / protograf", deck(cards), protograf, 0.1, pairs)
            yield compare(f"{cards:,} cards / Typst", deck(cards), typst)
        protograf = script(rivals, "with_protograf", 104)
        yield compare("`kit` / protograf's 104 cards", kit, protograf, 0.5, pairs=3)
    yield compare("10,000 cards / 1,040 cards", deck(10_000), deck(1040), 10.5, pairs=3)
    yield Figure("10,000 cards, peak memory", "", run(deck(10_000)).mebibytes, 300, " MiB")
    for system in ("horowitz", "severity", "critgen"):
        roll = [CRITPRINT, "roll", system, "longsword +9 (1d8+5/19-20)", "--ac", 18, "--d20", 20]
        yield compare(
            f"`roll {system}` / `import click`", roll, [sys.executable, "-c", "import click"], 4, 21
        )
    yield compare("200 handouts / 20 handouts", handouts(200), handouts(20), 12, pairs=3)
    yield Figure("200 handouts, peak memory", "", run(handouts(200)).mebibytes, 200, " MiB")
    bestiary = [CRITPRINT, "check", write_bestiary(work / "bestiary.csv", 5000)]
    what = "`check` of 5,000 creatures / `kit`, in CPU time"
    yield compare(what, bestiary, kit, 5, pairs=3, clock="cpu_seconds")
    yield Figure("5,000 creatures, peak memory", "", run(bestiary).mebibytes, 300, " MiB")
    yield compare("`kit`, `parchment` / `color`", kit, [*kit, "--theme", "color"], 1.5)
    themes = ("ink-saver", "color", "parchment")
    saver, color, parchment = (ink(work / theme, theme) for theme in themes)
    size = sum(file.stat().st_size for file in (work / "parchment").iterdir())
    yield Figure("`kit`, all its files", "", size / 10**6, 8, " MB")
    yield Figure("Ink, `color` / `parchment`", f"{color:.1%} / {parchment:.1%}", color / parchment)
    yield Figure("Ink, `ink-saver` / `color`", f"{saver:.1%} / {color:.1%}", saver / color, 0.5)


def main() -> None:
    rivals = None if "--no-rivals" in sys.argv else rivals_python()
    print("| What | Measured | Result | Target |\n|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as work:
        for figure in figures(Path(work), rivals):
            print(figure, flush=True)
            missed |= figure.missed
    sys.exit(missed)


if __name__ == "__main__":
    main()
