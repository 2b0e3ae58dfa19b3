"""A designer's own pictures on a booklet's pages: whole, undistorted and in their own colours."""

from io import BytesIO

from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable

from hulldown_core.text import Text, msg
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.sheet import Illustration


def picture_block(pen: Pen, url: str | None, owner: Text, width: float, tallest: float) -> list[Flowable]:
    """As large as fits, or nothing if there is no picture or it is damaged."""
    if not url:
        return []
    from hulldown_printables.photos import page_picture  # Pillow loads on first use

    picture = page_picture(url)
    if picture is None:
        pen.warnings.append(msg("The picture of “{name}” is damaged, so it is left out.", name=owner))
        return []
    height = min(tallest, width * picture.height / picture.width)

    def paint(room: float) -> None:
        if not pen.dry:
            image = ImageReader(BytesIO(picture.jpeg))
            pen.canvas.drawImage(image, 0, 0, room * mm, height * mm, preserveAspectRatio=True)

    return [Illustration(height, paint)]
