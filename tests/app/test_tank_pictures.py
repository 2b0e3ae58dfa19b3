"""Tanks' profiles in the window."""

from PySide6.QtGui import QBitmap, QRegion

import hulldown_scenarios
from hulldown_app.widgets.painting import tank_picture

CATALOG = hulldown_scenarios.catalog()


def painted(name):
    picture = tank_picture(CATALOG.tank(name), CATALOG, 96, 32)
    assert picture.devicePixelRatio() >= 2 and picture.deviceIndependentSize().toTuple() == (96, 32)
    return QRegion(QBitmap.fromImage(picture.toImage().createAlphaMask())).boundingRect()


def test_tanks_in_a_list_share_a_scale_and_a_ground_line(qapp):
    sherman, stalin = painted("sherman-75"), painted("is-2")
    assert abs(sherman.bottom() - stalin.bottom()) <= 1
    assert abs(stalin.width() / sherman.width() - 9.9 / 5.89) < 0.08  # their real lengths, in metres
