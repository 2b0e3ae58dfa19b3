"""The paper that a user who has not picked one is likely to have."""

import os
from functools import cache
from typing import Final

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinterInfo

from hulldown_app.printing.choices import is_paper
from hulldown_printables.options import PAPER_SIZES, Paper

# From the Unicode CLDR's table of paper sizes.
LETTER_COUNTRIES: Final = ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")


def usual_paper() -> Paper:
    """The default printer's, or else the locale's."""
    for paper in PAPER_SIZES:
        if is_paper(_printers_paper(), paper):
            return paper
    named = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER") or os.environ.get("LANG")  # Qt ignores LC_PAPER
    locale = QLocale(named) if named else QLocale.system()
    return "letter" if QLocale.territoryToCode(locale.territory()) in LETTER_COUNTRIES else "a4"


@cache
def _printers_paper() -> QPageSize:
    """Asked once, since a printer on a network may be slow to answer. With no printer it is of no size."""
    return QPrinterInfo.defaultPrinter().defaultPageSize()
