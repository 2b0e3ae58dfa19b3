"""A pack's pages as a printer is to get them: picked, put in order, and at their true size on its paper."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Final

from pypdfium2 import PdfDocument, PdfImage, PdfMatrix, PdfPage, raw

from hulldown_printables.options import POINTS_PER_MM, Size
from hulldown_printables.page_pixels import opened

DOTS_AN_INCH: Final = 400  # of a page that has to go as a picture


def arranged(pdf: bytes, order: Sequence[int | None], paper: Size) -> bytes:
    """Pages count from 0, and None is a blank one. Each is in the middle of the paper, so backs stay behind fronts."""
    width, height = (length * POINTS_PER_MM for length in paper)
    with opened(pdf) as source, PdfDocument.new() as job:
        job.import_pages(source, [number for number in order if number is not None])
        for place, number in enumerate(order):
            if number is None:
                job.new_page(width, height, place)
            else:
                _centre(job[place], width, height)
        return _saved(job, source)


def in_grey(pdf: bytes, progress: Callable[[float], None]) -> bytes:
    """Each page as a grey picture, since not every driver heeds a request for grey. `progress` may raise to cancel."""
    with opened(pdf) as source, PdfDocument.new() as job:
        for done, page in enumerate(source):
            progress(done / len(source))
            width, height = page.get_size()
            bitmap = page.render(scale=DOTS_AN_INCH / 72, grayscale=True)
            picture = PdfImage.new(job)
            picture.set_bitmap(bitmap)
            picture.set_matrix(PdfMatrix().scale(width, height))
            bitmap.close()
            grey_page = job.new_page(width, height)
            grey_page.insert_obj(picture)
            grey_page.gen_content()
            grey_page.close()
        return _saved(job, source)


def _centre(page: PdfPage, width: float, height: float) -> None:
    own_width, own_height = page.get_size()
    shift = PdfMatrix().translate((width - own_width) / 2, (height - own_height) / 2)
    raw.FPDFPage_TransFormWithClip(page, shift.to_raw(), None)
    page.set_mediabox(0, 0, width, height)
    page.set_cropbox(0, 0, width, height)
    page.close()


def _saved(job: PdfDocument, source: PdfDocument) -> bytes:
    raw.FPDF_CopyViewerPreferences(job, source)  # which ask a viewer not to scale it
    file = BytesIO()
    job.save(file)
    return file.getvalue()
