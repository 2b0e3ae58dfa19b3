"""Whole processes that print cards, against a bare ReportLab script: python3 run.py python -m tests.benchmarks.cards"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import hulldown_scenarios
from tests.samples import platoon, written

RUNS = 9
BARE = """
import sys
from reportlab.pdfgen.canvas import Canvas
canvas = Canvas(sys.argv[1])
for card in range(200):
    x, y = 30 + card % 3 * 178, 45 + card // 3 % 3 * 249
    for shape in range(17):
        canvas.setFillColorRGB(shape / 17, 0.5, 0.5)
        canvas.rect(x + shape, y + 12 * shape, 100, 10, fill=1)
    for string in range(10):
        canvas.drawString(x, y + 20 * string, f"Card {card}, line {string}")
    if card % 9 == 8:
        canvas.showPage()
canvas.save()
"""


def different_tanks(count):
    """Each has its own call sign and three random cards. The list is far from legal, so each card also says why."""
    catalog = hulldown_scenarios.catalog()
    random = Random(1)
    tanks = []
    for _ in range(count):
        tank = random.choice(catalog.tanks)
        cards = random.sample(catalog.cards, 3)
        tanks.append([tank.id, *(card.id for card in cards)])
    return platoon(*tanks, limit=100_000)


def seconds(folder, *command):
    """With cached bytecode, as a user has from the second run on."""
    caching = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True, env=caching)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = {"bare": ("-c", BARE, folder / "bare.pdf")}
        for count in (200, 2000):
            file = written(folder, different_tanks(count), f"{count}.json")
            commands[count] = ("-m", "hulldown_app", "print", file, "-o", folder / "out.pdf")
        times = {label: [] for label in commands}
        for _ in range(RUNS):
            for label, command in commands.items():
                times[label].append(seconds(folder, *command))
    bare, few, many = map(median, times.values())
    print(f"bare script, 200 cards: {bare:.2f} s")
    print(f"200 cards: {few:.2f} s, {few / bare:.1f} times the bare script (at most 7)")
    print(f"2,000 cards: {many:.2f} s, {many / few:.1f} times 200 (at most 11)")


if __name__ == "__main__":
    main()
