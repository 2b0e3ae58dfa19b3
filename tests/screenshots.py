"""Makes the manual's pictures again: python3 run.py python -m tests.screenshots"""

import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.window.main import MainWindow
from hulldown_core.geometry import Pose
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from hulldown_printables.page_pixels import render_page
from tests.samples import ROOT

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
    sheet.save(ROOT / "docs" / "pictures" / "pack.png", optimize=True)


def main():
    pack_picture()
    QApplication([])
    for language, folder in (("en", ROOT / "docs" / "pictures"), ("es", ROOT / "docs" / "es" / "pictures")):
        with tempfile.TemporaryDirectory() as home:
            window_pictures(language, Path(home), folder)


def window_pictures(language, home, folder):
    settings = QSettings(str(home / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("language", language)
    window = MainWindow(settings, home)
    window.resize(1366, 730)
    window.show()

    def take(name):
        wait(1200)
        folder.mkdir(exist_ok=True)
        window.grab().save(str(home / "shot.png"))
        Image.open(home / "shot.png").convert("RGB").quantize(dither=Image.Dither.NONE).save(folder / f"{name}.png")

    for name, example in (("builder", "dog-company"), ("campaign", "the-road-to-vaudrey"), ("table", "the-sawmill")):
        window.open_document(hulldown_scenarios.example(example))
        take(name)
    if language == "en":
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
