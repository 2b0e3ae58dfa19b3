"""What is on a PDF's pages, as PDFium sees it. Lengths are millimetres from the page's south-west corner."""

from ctypes import byref, c_float
from math import hypot
from typing import NamedTuple

import numpy
from pypdfium2 import PdfMatrix, raw

from hulldown_printables.page_pixels import opened

MM = 72 / 25.4


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @property
    def size(self):
        return self.east - self.west, self.north - self.south

    @property
    def centre(self):
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    def holds(self, other, margin=0):
        return (
            min(other.west - self.west, other.south - self.south, self.east - other.east, self.north - other.north)
            >= margin
        )

    def overlaps(self, other):
        across = min(self.east, other.east) - max(self.west, other.west)
        return min(across, min(self.north, other.north) - max(self.south, other.south)) > 0.05


def page_texts(pdf):
    """Each page's text, with all white space as single spaces."""
    with opened(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def page_box(pdf, number=0):
    with opened(pdf) as document:
        return Box(0, 0, *(length / MM for length in document[number].get_size()))


def _placed(thing):
    """Its matrix on the page, through any forms that hold it."""
    matrix = PdfMatrix()
    while (thing := thing.container) is not None:
        matrix = matrix.multiply(thing.get_matrix())
    return matrix


def _texts(pdf, number):
    with opened(pdf) as document:
        page = document[number]
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage()):
            outer = _placed(text)
            matrix = text.get_matrix().multiply(outer)
            box = Box(*(edge / MM for edge in outer.on_rect(*text.get_bounds())))
            yield text.extract().strip(), box, matrix, text.get_font_size()


def writings(pdf, number):
    """Each run of text, with its box and the direction in which it reads."""
    return [(words, box, numpy.sign(matrix.get()[:2]).tolist()) for words, box, matrix, _ in _texts(pdf, number)]


def type_sizes(pdf, number):
    """Each run of text, with its size on paper in points."""
    return [(words, size * hypot(matrix.a, matrix.b)) for words, _, matrix, size in _texts(pdf, number) if words]


def outlines(pdf, number):
    """The extent of each path that is drawn straight on the page, without the width of its line."""
    found = []
    with opened(pdf) as document:
        page = document[number]
        for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
            points, x, y = [], c_float(), c_float()
            for index in range(raw.FPDFPath_CountSegments(path)):
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), byref(x), byref(y))
                points.append(path.get_matrix().on_point(x.value, y.value))
            found.append(Box(*numpy.min(points, 0) / MM, *numpy.max(points, 0) / MM))
    return found


def sized(boxes, width, height):
    """The distinct ones of that size within 0.02 mm, upright or on their sides."""
    alike = (box for box in boxes if numpy.allclose(sorted(box.size), sorted((width, height)), atol=0.02))
    return list({tuple(numpy.round(box, 1)): box for box in alike}.values())


def darkness(pdf, number, dots_a_mm, within=None):
    """The rendered page or a part of it, from 0 for white to 1 for black, with its top row first."""
    page, part = page_box(pdf, number), within or page_box(pdf, number)
    crop = [MM * length for length in (part.west, part.south, page.east - part.east, page.north - part.north)]
    with opened(pdf) as document:
        return 1 - document[number].render(dots_a_mm / MM, crop=crop, grayscale=True).to_numpy().squeeze() / 255


def inked_size(pdf, number, within):
    """How wide and how high the ink is in that part of the rendered page."""
    rows, columns = numpy.nonzero(darkness(pdf, number, 40, within) > 0.1)
    return (numpy.ptp(columns) + 1) / 40, (numpy.ptp(rows) + 1) / 40
