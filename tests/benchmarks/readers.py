"""How each reader's time grows with its input, and what a refusal costs.

python3 run.py python -m tests.benchmarks.readers
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.documents.reader import parse
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.text import UserError
from tests.app.test_hard_input import PAST_A_LIMIT
from tests.core.campaign.samples import fields, onward
from tests.core.formats import test_rosters, test_workbooks
from tests.core.formats import test_sister_games as sister
from tests.core.formats.test_battlescribe import DESERT_FILES
from tests.core.formats.test_rosters import LAYOUTS
from tests.core.formats.test_spreadsheet import ROWS, as_csv, workbook
from tests.core.formats.test_workbooks import ods, xlsx
from tests.samples import platoon, raw, slab

CATALOG = hulldown_scenarios.catalog()


def opening(made, checked=True):
    data = json.dumps(made).encode()
    return lambda: check(parse(data, ""), CATALOG) if checked else parse(data, "")


def importing(name, data):
    return lambda: import_document([InputFile(name, data if isinstance(data, bytes) else data.encode())], CATALOG)


def refusing(data):
    def work():
        with pytest.raises(UserError):
            importing("a", data)()

    return work


def table(pieces):
    across = round(pieces**0.5)
    corners = [(200 + n % across * 200, 200 + n // across * 200) for n in range(pieces)]
    terrain = [slab(f"p{x}-{y}", x, y, x + 80, y + 80, kind="building") for x, y in corners]
    size = 600 + 200 * across
    return raw("skirmish") | {
        "terrain": terrain,
        "table": {"width": size, "depth": size},
        "mission": {"type": "annihilation"},
    }


def rows(count):
    return [ROWS[0], *([f"Tank {n}", *ROWS[1][1:]] for n in range(count))]


def catalogue(count):
    head, rest = DESERT_FILES["old.cat"].split(b"<entries>")
    entry, tail = rest.split(b"</entries>")
    return b"".join(
        [head, b"<entries>", *(entry.replace(b"T34/85", b"T%d" % n) for n in range(count)), b"</entries>", tail]
    )


def merged_in_twos(book, count):
    return book({"tanks": rows(count)}, [f"B{row}:B{row + 1}" for row in range(2, count + 1, 2)])


def sister_game(count):
    """Every tank links to the one group of cards."""
    tanks = sister.entries(*(sister.tank(f"Mark {n}", sister.links("Equipment")) for n in range(count)))
    cards = sister.entries(*(sister.card(f"Gadget {n}", "+1 Defence. It whirs.") for n in range(3 * count)))
    return importing("a.cat", sister.catalogue(tanks, sister.shared(sister.group("Equipment", cards))))


def roster(layout):
    return lambda n: importing("a", LAYOUTS[layout]("Cats", [("Panther", ["Tool Kit", "Scout"])] * n))


READERS = {
    **{f"a roster's tanks, as {layout}": (5, roster(layout)) for layout in LAYOUTS},
    "a platoon's tanks, checked": (5, lambda n: opening(platoon(*[["m10", "scout"]] * n))),
    "a table's pieces, checked": (10, lambda n: opening(table(n))),
    "a campaign's missions": (2, lambda n: opening(fields(*(onward(f"m{m}", "end") for m in range(n))), False)),
    "a text list's tanks": (5, lambda n: importing("a.txt", "US 50 pts\n" + "Sherman 76 + Scout\n" * n)),
    "CSV rows": (30, lambda n: importing("a.csv", as_csv(rows(n)))),
    "xlsx rows": (30, lambda n: importing("a.xlsx", workbook(tanks=rows(n)))),
    "ods rows": (30, lambda n: importing("a.ods", ods({"tanks": rows(n)}))),
    "xlsx rows, merged in twos": (30, lambda n: importing("a.xlsx", merged_in_twos(xlsx, n))),
    "ods rows, merged in twos": (30, lambda n: importing("a.ods", merged_in_twos(ods, n))),
    "a list's full designations": (5, lambda n: importing("a.txt", "35 - PzKpfw VI Tiger Ausf. E + Tool Kit\n" * n)),
    "a list's rows": (5, lambda n: importing("a.txt", "Tank;Cards;Points\n" + "Panther;Tool Kit;33\n" * n)),
    "a sister game's tanks, each with three cards more": (10, sister_game),
    "BattleScribe entries": (30, lambda n: importing("a.cat", catalogue(n))),
}


def quickest(work):
    times = []
    for _ in range(4):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main():
    for name, (usual, make) in READERS.items():
        a, b, c = (quickest(make(usual * times)) for times in (1, 10, 100))
        print(
            f"{name}: {usual} take {1000 * a:.1f} ms; ten times, {b / a:.1f} times that; ten times again, {c / b:.1f}"
        )
    for name, (make, _) in (test_rosters.PAST_A_LIMIT | test_workbooks.PAST_A_LIMIT).items():
        print(f"{name}: refused in {1000 * quickest(refusing(make())):.0f} ms")
    for cause, make in PAST_A_LIMIT.items():
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "a.json")).write_text(make())
            start = time.perf_counter()
            child = subprocess.Popen([sys.executable, "-m", "hulldown_app", "check", file], stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        print(f"{cause}: status {child.returncode}, {time.perf_counter() - start:.1f} s, {usage.ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
