"""Straight to a printer."""

from collections.abc import Callable
from typing import Final

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from hulldown_printables.options import Options
from hulldown_printables.page_pixels import render_page

DOTS_AN_INCH: Final = 400


def printer_for(title: str, options: Options) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4 if options.paper == "a4" else QPageSize.PageSizeId.Letter))
    modes = {"long-edge": QPrinter.DuplexMode.DuplexLongSide, "short-edge": QPrinter.DuplexMode.DuplexShortSide}
    printer.setDuplex(modes.get(options.sides, QPrinter.DuplexMode.DuplexNone))
    return printer


def ask_for_printer(parent: QWidget, title: str, pages: int, options: Options) -> QPrinter | None:
    printer = printer_for(title, options)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, pages)
    accepted = dialog.exec()
    dialog.deleteLater()
    return printer if accepted else None


def send(pdf: bytes, pages: int, printer: QPrinter, progress: Callable[[float], None]) -> bool:
    """Each page at its true size, from the paper's own corner. Qt lets a thread paint on a printer."""
    ranges = printer.pageRanges()
    wanted = [page for page in range(pages) if ranges.isEmpty() or ranges.contains(page + 1)]
    if not printer.supportsMultipleCopies():
        wanted *= printer.copyCount()
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        return False
    scale = printer.resolution() / DOTS_AN_INCH
    try:
        for done, page in enumerate(wanted):
            progress(done / len(wanted))
            if done and not printer.newPage():
                return False
            width, height, stride, rgb = render_page(pdf, page, DOTS_AN_INCH)
            image = QImage(rgb, width, height, stride, QImage.Format.Format_RGB888)
            painter.drawImage(QRectF(0, 0, width * scale, height * scale), image)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()
    return printer.printerState() != QPrinter.PrinterState.Error
