"""Pages as PNG."""

from io import BytesIO
from typing import Final

from PIL import Image

from hulldown_core.text import UserError, msg
from hulldown_printables.options import Size
from hulldown_printables.page_pixels import picture

MOST_PIXELS: Final = 60_000_000
INCH: Final = 25.4


def pixels(size: Size, dots_an_inch: float) -> tuple[int, int]:
    return max(1, round(size[0] * dots_an_inch / INCH)), max(1, round(size[1] * dots_an_inch / INCH))


def finest(size: Size) -> int:
    """The most dots an inch at which so many millimetres can be drawn."""
    return int(min((MOST_PIXELS / (size[0] * size[1])) ** 0.5, 30_000 / max(size)) * INCH)


def require_room(size: Size, dots_an_inch: float) -> None:
    if not 1 <= dots_an_inch <= finest(size):
        raise UserError(msg("the scale must be from 1 to {n} pixels an inch for this picture", n=finest(size)))


def rendered(pdf: bytes, page: int, size: Size, dots_an_inch: float) -> Image.Image:
    drawn = picture(pdf, page, dots_an_inch)
    image = Image.frombytes("RGB", (drawn.width, drawn.height), drawn.rgb, "raw", "RGB", drawn.stride)
    wanted = pixels(size, dots_an_inch)  # PDFium rounds up
    return image if image.size == wanted else image.resize(wanted, Image.Resampling.BICUBIC)


def to_png(image: Image.Image, dots_an_inch: float) -> bytes:
    saved = BytesIO()
    image.save(saved, "png", dpi=(dots_an_inch, dots_an_inch))
    return saved.getvalue()
