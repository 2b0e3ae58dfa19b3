"""A PDF's pages as pixels, so that a preview shows the very file that will be printed."""

from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

import pypdfium2

# PDFium must not be entered from two threads at once, even for different documents.
_PDFIUM = Lock()


class Picture(NamedTuple):
    width: int
    height: int
    stride: int
    rgb: bytes


def page_count(pdf: bytes) -> int:
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def pictures(pdf: bytes, dots_an_inch: float, most: int) -> Iterator[Picture]:
    for number in range(min(most, page_count(pdf))):
        with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
            bitmap = document[number].render(scale=dots_an_inch / 72, rev_byteorder=True)
            picture = Picture(bitmap.width, bitmap.height, bitmap.stride, bytes(bitmap.buffer))
            bitmap.close()
        yield picture
