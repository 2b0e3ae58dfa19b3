"""A PDF's pages as pixels, so that a preview shows the very file that will be printed."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

import pypdfium2

_PDFIUM = Lock()


class PagePixels(NamedTuple):
    """A rendered page: rows of red, green and blue bytes, each `stride` bytes long."""

    width: int
    height: int
    stride: int
    rgb: bytes


@contextmanager
def opened(pdf: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """PDFium must not be entered from two threads at once, even for different documents."""
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        yield document


def page_count(pdf: bytes) -> int:
    with opened(pdf) as document:
        return len(document)


def render_page(pdf: bytes, page: int, dots_an_inch: float) -> PagePixels:
    """Pages count from 0."""
    with opened(pdf) as document:
        bitmap = document[page].render(scale=dots_an_inch / 72, rev_byteorder=True)
        pixels = PagePixels(bitmap.width, bitmap.height, bitmap.stride, bytes(bitmap.buffer))
        bitmap.close()
    return pixels
