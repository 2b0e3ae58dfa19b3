"""Pages as PNG."""

from io import BytesIO
from typing import Final

from PIL import Image

from hulldown_core.text import UserError, msg
from hulldown_printables.options import MM_PER_INCH, Size
from hulldown_printables.page_pixels import render_page

MOST_PIXELS: Final = 60_000_000
LONGEST_SIDE: Final = 30_000  # pixels


def pixels(size: Size, dots_an_inch: float) -> tuple[int, int]:
    width, height = (max(1, round(length * dots_an_inch / MM_PER_INCH)) for length in size)
    return width, height


def finest_scale(size: Size) -> int:
    """The most dots an inch at which so many millimetres can be drawn."""
    width, height = size
    by_area = (MOST_PIXELS / (width * height)) ** 0.5
    by_length = LONGEST_SIDE / max(size)
    return int(min(by_area, by_length) * MM_PER_INCH)


def capped_scale(size: Size, dots_an_inch: int) -> int:
    """That scale, or the nearest at which it can be drawn."""
    return max(1, min(dots_an_inch, finest_scale(size)))


def check_scale(size: Size, dots_an_inch: float) -> None:
    require_scale_up_to(finest_scale(size), dots_an_inch)


def require_scale_up_to(finest: int, dots_an_inch: float) -> None:
    if not 1 <= dots_an_inch <= finest:
        raise UserError(msg("the scale must be from 1 to {n} pixels an inch for this picture", n=finest))


def page_image(pdf: bytes, page: int, size: Size, dots_an_inch: float) -> Image.Image:
    drawn = render_page(pdf, page, dots_an_inch)
    image = Image.frombytes("RGB", (drawn.width, drawn.height), drawn.rgb, "raw", "RGB", drawn.stride)
    wanted = pixels(size, dots_an_inch)  # PDFium rounds up
    return image if image.size == wanted else image.resize(wanted, Image.Resampling.BICUBIC)


def to_png(image: Image.Image, dots_an_inch: float) -> bytes:
    saved = BytesIO()
    image.save(saved, "png", dpi=(dots_an_inch, dots_an_inch))
    return saved.getvalue()
