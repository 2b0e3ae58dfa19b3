"""Qt's printer: its dialog, what was chosen there, and handing it a finished job."""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from hulldown_app.printing import cups
from hulldown_app.printing.choices import PAGE_SIZE_IDS, PageSet, PrintChoices
from hulldown_core.documents.disk import write_file
from hulldown_core.text import Message, UserError, msg
from hulldown_printables.options import Options, Sides
from hulldown_printables.page_pixels import page_count, render_page
from hulldown_printables.print_job import DOTS_AN_INCH

DUPLEX_MODES: Final[dict[Sides, QPrinter.DuplexMode]] = {
    "single": QPrinter.DuplexMode.DuplexNone,
    "long-edge": QPrinter.DuplexMode.DuplexLongSide,
    "short-edge": QPrinter.DuplexMode.DuplexShortSide,
}
# On Linux, Qt's dialog keeps some choices for the server under this key, as a list of names and values in turn.
CUPS_OPTIONS: Final = QPrintEngine.PrintEnginePropertyKey(0xFE00)
# The job's pages are already picked and sized, and the server must not do so again.
ALREADY_SETTLED: Final = ("page-ranges", "page-set", "number-up", "number-up-layout", "media", "PageSize", "PageRegion")


def printer_for(title: str, options: Options) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(PAGE_SIZE_IDS[options.paper]))
    printer.setDuplex(DUPLEX_MODES[options.sides if options.duplex else "single"])
    return printer


def ask_for_printer(parent: QWidget, title: str, pages: int, options: Options) -> QPrinter | None:
    printer = printer_for(title, options)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, pages)
    accepted = dialog.exec()
    dialog.deleteLater()
    return printer if accepted else None


def choices_of(printer: QPrinter, options: Options) -> PrintChoices:
    layout = printer.pageLayout()
    layout.setUnits(QPageLayout.Unit.Millimeter)
    for_cups = _cups_options(printer)
    choices = PrintChoices(
        paper=layout.pageSize(),
        ranges=for_cups.get("page-ranges") or printer.pageRanges().toString(),
        page_set=_page_set(for_cups.get("page-set"), printer.fromPage()),
        reverse=printer.pageOrder() == QPrinter.PageOrder.LastPageFirst,
        copies=1 if printer.supportsMultipleCopies() else printer.copyCount(),
        collate=printer.collateCopies(),
        grey=_is_grey(printer),
        landscape=layout.orientation() == QPageLayout.Orientation.Landscape,
        several_to_a_side=for_cups.get("number-up", "1") != "1",
        margin=_widest(layout.margins()),
    )
    if _is_file(printer):  # which takes any paper, to its very edge, and is turned over as the pack says
        papers = tuple(map(QPageSize, PAGE_SIZE_IDS.values()))
        return choices._replace(other_papers=papers, sides=options.sides if options.duplex else "single")
    about = QPrinterInfo(printer)
    return choices._replace(
        other_papers=tuple(about.supportedPageSizes()),
        sides=_sides(printer),
        unprintable=_widest(layout.minimumMargins()),
        stopped=about.state() == QPrinter.PrinterState.Error,
    )


def _is_file(printer: QPrinter) -> bool:
    return printer.outputFormat() == QPrinter.OutputFormat.PdfFormat


def _cups_options(printer: QPrinter) -> dict[str, str]:
    words = printer.printEngine().property(CUPS_OPTIONS) or []
    return dict(zip(words[::2], words[1::2], strict=True))


def _page_set(asked: str | None, first_page: int) -> PageSet:
    """Qt counts odd and even from the start of the range, and not of the pack."""
    if asked not in ("odd", "even"):
        return "all"
    swapped = first_page > 0 and first_page % 2 == 0
    return "odd" if (asked == "odd") != swapped else "even"


def _is_grey(printer: QPrinter) -> bool:
    """For a CUPS printer, the dialog has it among the driver's own options."""
    model = _cups_options(printer).get("ColorModel", "")
    return printer.colorMode() == QPrinter.ColorMode.GrayScale or "gray" in model.lower()


def _sides(printer: QPrinter) -> Sides:
    """Qt's “auto” is the long edge, for an upright page."""
    return next((sides for sides, mode in DUPLEX_MODES.items() if mode == printer.duplex()), "long-edge")


def _widest(margins: QMarginsF) -> float:
    return round(max(margins.left(), margins.top(), margins.right(), margins.bottom()), 1)


def hand_over(pdf: bytes, printer: QPrinter, paper: QPageSize, inputs: Iterable[Path] = ()) -> Message:
    """Sends the whole job, and says where it went. A file never replaces one of `inputs`. Raises UserError."""
    if _is_file(printer):
        write_file(Path(printer.outputFileName()), pdf, inputs)
        return msg("Wrote {file}.", file=printer.outputFileName())
    kept = {name: value for name, value in _cups_options(printer).items() if name not in ALREADY_SETTLED}
    if sys.platform not in ("win32", "darwin") and shutil.which("lp"):  # their dialogs have settings that lp lacks
        _submit(pdf, printer, paper, kept)
    else:
        kept["print-scaling"] = "none"
        printer.printEngine().setProperty(CUPS_OPTIONS, [word for option in kept.items() for word in option])
        paint(pdf, printer, paper)
    return msg("Sent to the printer.")


def _submit(pdf: bytes, printer: QPrinter, paper: QPageSize, more: dict[str, str]) -> None:
    more = more | {"copies": str(printer.copyCount()), "collate": "true" if printer.collateCopies() else "false"}
    if _is_grey(printer):
        more["print-color-mode"] = "monochrome"
    cups.submit(pdf, printer.printerName(), paper.key(), _sides(printer), more, printer.docName())


def paint(pdf: bytes, printer: QPrinter, paper: QPageSize) -> None:
    """Pictures of the pages, from the paper's own corner. Qt lets a thread do this, but cannot take a page back."""
    refused = UserError(msg("the printer did not take it; export the PDF instead"))
    printer.setFullPage(True)
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    painter = QPainter()
    if not printer.setPageSize(paper) or not painter.begin(printer):
        raise refused
    scale = printer.resolution() / DOTS_AN_INCH
    try:
        for page in range(page_count(pdf)):
            if page and not printer.newPage():
                raise refused
            width, height, stride, rgb = render_page(pdf, page, DOTS_AN_INCH)
            image = QImage(rgb, width, height, stride, QImage.Format.Format_RGB888)
            painter.drawImage(QRectF(0, 0, width * scale, height * scale), image)
    finally:
        painter.end()
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise refused
