"""Users' own pictures, made small enough to travel inside a file."""

import warnings
from base64 import b64decode, b64encode
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image, ImageOps

from hulldown_core.documents.reader import FileError, read_bytes
from hulldown_core.text import UserError, msg
from hulldown_printables.srgb import in_srgb, is_marked_adobe

FORMATS: Final = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
SUFFIXES: Final = ("png", "jpg", "jpeg", "webp", "bmp", "gif", "tif", "tiff")
MOST_PIXELS: Final = 80_000_000
LONGEST_URL: Final = 600_000  # characters, so that a club's photos still make a small file
LARGEST_KEPT: Final = (1500, 1500)  # 300 dots an inch on a standard card, even when it is cropped to half
LARGEST_ON_A_PAGE: Final = (1800, 1800)  # 250 dots an inch on a cover


def to_data_url(path: Path) -> str:
    """The picture as a data URL: upright, in sRGB, and no larger than a card can show. Raises FileError."""
    data = read_bytes(path)
    try:
        image = _read_and_shrink(data)
    except UserError as error:
        raise FileError(path, error.message) from None
    kind = "png" if image.mode == "RGBA" else "jpeg"
    while True:
        saved = BytesIO()
        image.save(saved, kind, quality=88, subsampling=0)  # subsampling would dull small patches of colour
        url = f"data:image/{kind};base64,{b64encode(saved.getvalue()).decode()}"
        if len(url) <= LONGEST_URL:
            return url
        image.thumbnail((0.8 * image.width, 0.8 * image.height))


@lru_cache(maxsize=16)
def from_data_url(url: str) -> Image.Image | None:
    """None if it is damaged."""
    try:
        return _read_and_shrink(b64decode(url.partition(",")[2]))
    except ValueError:
        return None


class PhotoPixels(NamedTuple):
    """A photo for the window: rows of red, green, blue and alpha bytes."""

    size: tuple[int, int]
    rgba: bytes


def photo_pixels(url: str) -> PhotoPixels | None:
    """None if it is damaged."""
    image = from_data_url(url)
    return None if image is None else PhotoPixels(image.size, image.convert("RGBA").tobytes())


class PagePicture(NamedTuple):
    """A picture for a booklet, which a PDF can hold as it is."""

    jpeg: bytes
    width: int
    height: int


def to_page_url(path: Path) -> str:
    """As `to_data_url`, but as large as a page can show. Raises FileError."""
    data = read_bytes(path)
    try:
        return f"data:image/jpeg;base64,{b64encode(_for_a_page(data).jpeg).decode()}"
    except UserError as error:
        raise FileError(path, error.message) from None


@lru_cache(maxsize=16)
def page_picture(url: str) -> PagePicture | None:
    """None if it is damaged."""
    try:
        return _for_a_page(b64decode(url.partition(",")[2]))
    except ValueError:
        return None


def _for_a_page(data: bytes) -> PagePicture:
    image = _read_and_shrink(data, LARGEST_ON_A_PAGE).convert("RGBA")
    on_paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    saved = BytesIO()
    on_paper.save(saved, "jpeg", quality=85)
    return PagePicture(saved.getvalue(), *image.size)


def _read_and_shrink(data: bytes, largest: tuple[int, int] = LARGEST_KEPT) -> Image.Image:
    too_large = UserError(msg("the picture has more than {n} million pixels", n=MOST_PIXELS // 1_000_000))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as found:
            if found.width * found.height > MOST_PIXELS:
                raise too_large
            found.draft(None, (largest[0], largest[0]))
            adobe = is_marked_adobe(found)
            image = ImageOps.exif_transpose(found)
            if image.mode.startswith("I;16"):  # converting would clip it to white
                image = image.point(lambda level: level / 256).convert("L")
            image = in_srgb(image, adobe)
    except Image.DecompressionBombError:
        raise too_large from None
    except UserError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise UserError(msg("this is not a whole {formats:or} picture", formats=list(FORMATS))) from None
    image.thumbnail(largest)
    opaque = image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255)
    return image.convert("RGB") if opaque else image
