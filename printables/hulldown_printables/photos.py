"""Users' own pictures, made small enough to travel inside a file."""

import warnings
from base64 import b64decode, b64encode
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Final

from PIL import Image, ImageOps

from hulldown_core.documents.reader import FileError, read_bytes
from hulldown_core.text import UserError, msg

FORMATS: Final = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
SUFFIXES: Final = ("png", "jpg", "jpeg", "webp", "bmp", "gif", "tif", "tiff")
MOST_PIXELS: Final = 80_000_000
LARGEST_KEPT: Final = (900, 600)  # over 300 dots an inch on a standard card


def to_data_url(path: Path) -> str:
    """The picture as a data URL: upright, and no larger than a card can show. Raises FileError."""
    data = read_bytes(path)
    try:
        image = _read_and_shrink(data)
    except UserError as error:
        raise FileError(path, error.message) from None
    kind = "png" if image.mode == "RGBA" else "jpeg"
    saved = BytesIO()
    image.save(saved, kind, quality=90)
    return f"data:image/{kind};base64,{b64encode(saved.getvalue()).decode()}"


@lru_cache(maxsize=16)
def from_data_url(url: str) -> Image.Image | None:
    """None if it is damaged."""
    try:
        return _read_and_shrink(b64decode(url.partition(",")[2]))
    except ValueError:
        return None


def _read_and_shrink(data: bytes) -> Image.Image:
    too_large = UserError(msg("the picture has more than {n} million pixels", n=MOST_PIXELS // 1_000_000))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as found:
            if found.width * found.height > MOST_PIXELS:
                raise too_large
            found.draft(None, (LARGEST_KEPT[0], LARGEST_KEPT[0]))
            image = ImageOps.exif_transpose(found)
            if image.mode.startswith("I;16"):  # converting would clip it to white
                image = image.point(lambda level: level / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except UserError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise UserError(msg("this is not a whole {formats:or} picture", formats=list(FORMATS))) from None
    image.thumbnail(LARGEST_KEPT)
    opaque = image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255)
    return image.convert("RGB") if opaque else image
