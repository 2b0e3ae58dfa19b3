"""Makes the manual's pictures again: python3 run.py python -m tests.screenshots

With --no-lab, it leaves that of the lab, whose games take minutes.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.window.main import MainWindow
from hulldown_core.art.markers import LIVERIES
from hulldown_core.art.paths import rounded
from hulldown_core.geometry import Pose
from hulldown_printables.built_tanks import platoon_tanks
from hulldown_printables.cards.tank import tank_cards
from hulldown_printables.cards.upgrade import critical_cards, upgrade_cards
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from hulldown_printables.page_pixels import render_page
from hulldown_printables.pen import Pen
from tests.app.conftest import leave_nothing_to_ask
from tests.app.user import User
from tests.club_walkthrough import club_of_seven
from tests.phone.browser import Phone
from tests.phone.picture import phones_picture
from tests.samples import ROOT
from tests.walkthroughs import first_campaign, first_tank

# The part of a page that its steps are about: left, top, right and bottom.
CROPS = {
    "tank-list": (0, 0, 392, 597),
    "kursk-factions": (946, 0, 1366, 250),
    "kursk-bridge": (0, 30, 1030, 604),
    "kursk-table": (0, 30, 1030, 604),
    "kursk-side": (0, 0, 1070, 310),
    "club-sign-up": (283, 185, 1083, 490),
}

# Deployment, and then turn after turn of moves, up to the Panther's choice of target.
BARKMANN = [
    *(Pose(500, 120, 90), Pose(270, 120, 90), Pose(420, 780, 270)),
    *(Pose(500, 215, 90), Pose(500, 310, 90), Pose(270, 215, 90), Pose(270, 310, 90)),
    *(Pose(405, 690, 262), Pose(392, 600, 262)),
]


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Patience:
    """What `User` needs of pytest-qt."""

    def waitUntil(self, condition, timeout=5000):
        for _ in range(timeout // 50):
            if condition():
                return
            wait(50)
        raise TimeoutError(condition)


def save_small(picture, path):
    few_colours = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    few_colours.save(path, optimize=True)


def pack_picture():
    sources = [PrintSource(hulldown_scenarios.example(name)) for name in ("the-mill-pond", "four-corners")]
    made = pack(sources, hulldown_scenarios.catalog(), Options())
    first = {title: page - 1 for page, title in made.bookmarks}
    pages = [
        render_page(made.pdf, page, 54) for page in (0, first["Tank cards"], first["Markers"], first["Tank tiles"])
    ]
    sheet = Image.new("RGB", (len(pages) * (pages[0].width + 10) + 10, pages[0].height + 20), "#d5d3c6")
    for index, (width, height, stride, rgb) in enumerate(pages):
        sheet.paste(Image.frombytes("RGB", (width, height), rgb, "raw", "RGB", stride), (10 + index * (width + 10), 10))
    save_small(sheet, ROOT / "docs" / "pictures" / "pack.png")


def cards_picture():
    """Four tanks over a crew card, two upgrades and a critical."""
    catalog = hulldown_scenarios.catalog()
    pen = Pen(Options(), "", page=(4 * 66 + 3, 2 * 91 + 3))
    tanks = [
        platoon_tanks(hulldown_scenarios.example(name), catalog, None, "")[0]
        for name in ("kampfgruppe-luchs", "baker-platoon", "burya-company", "badger-troop")
    ]
    cards = [tank_cards(pen, tank._replace(side=side))[0] for tank, side in zip(tanks, LIVERIES.values(), strict=True)]
    cards += [
        upgrade_cards(pen, catalog.card(name), catalog)[0] for name in ("oskin", "bulldog-mascot", "tungsten-shot")
    ]
    cards.append(critical_cards(pen, catalog.critical("busted-track"), catalog)[0])
    pen.panel(0, 0, pen.width, pen.height, "#d5d3c6")
    for index, card in enumerate(cards):
        with pen.at(3 + index % 4 * 66, 94 - index // 4 * 91):
            pen.clip(rounded(0, 0, 63, 88, 3))
            pen.panel(0, 0, 63, 88, "#ffffff")
            card.front(pen)
    width, height, stride, rgb = render_page(pen.finish(), 0, 130)
    picture = Image.frombytes("RGB", (width, height), rgb, "raw", "RGB", stride)
    picture.save(ROOT / "docs" / "pictures" / "cards.png", optimize=True)


def main():
    cards_picture()
    pack_picture()
    QApplication([])
    for language, folder in (("en", ROOT / "docs" / "pictures"), ("es", ROOT / "docs" / "es" / "pictures")):
        with tempfile.TemporaryDirectory() as home:
            save_small(phones_picture(language, Path(home)), folder / "phones.png")
            window_pictures(language, Path(home), folder, with_lab="--no-lab" not in sys.argv)


def window_pictures(language, home, folder, with_lab):
    settings = QSettings(str(home / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("language", language)
    settings.setValue("fairness_meter", "off")
    window = MainWindow(settings, home)
    window.resize(1366, 730)
    window.show()

    def take(name, widget=window):
        wait(1200)
        widget.grab().save(str(home / "shot.png"))
        picture = Image.open(home / "shot.png").convert("RGB")
        save_small(picture.crop(CROPS.get(name)), folder / f"{name}.png")

    phone = Phone()
    for walkthrough in (first_tank, first_campaign, partial(club_of_seven, phone=phone, folder=home)):
        window.tabs.setCurrentIndex(0)
        for name, widget in walkthrough(User(Patience(), window)):
            take(name, widget)
        leave_nothing_to_ask(window)
        window.close_tab(1)
    phone.driver.quit()
    window.preferences.club_catalog.change(lambda catalog: catalog.changed(tanks=(), cards=(), terrain=()))

    for name, example in (
        ("builder", "dog-company"),
        ("campaign", "the-road-to-vaudrey"),
        ("table", "the-last-bridge"),
    ):
        window.open_document(hulldown_scenarios.example(example))
        take(name)
    if with_lab:
        window.open_document(hulldown_scenarios.example("the-sawmill"))
        window.workspace.go("lab")
        while window.workspace.pages["lab"].job.busy:
            wait(200)
        take("lab")
    window.open_document(hulldown_scenarios.example("barkmanns-corner"))
    window.workspace.go("play")
    playing = window.workspace.game_on_show
    playing.restart(playing.scenario, 1944)
    for answer in BARKMANN:
        playing.answer(answer)
    take("sandbox")
    window.close()


if __name__ == "__main__":
    main()
