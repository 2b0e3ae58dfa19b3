"""A picture's colours in sRGB, which is what a PDF and the window take them to be."""

from contextlib import suppress
from functools import cache
from io import BytesIO
from typing import Final

from PIL import ExifTags, Image, ImageCms, ImageFilter

USUAL_GAMMA: Final = 1 / 2.2
ADOBE_GAMMA: Final = 563 / 256
ADOBE_MARK: Final = "R03"  # how a camera says Adobe RGB, without embedding the profile


def is_marked_adobe(image: Image.Image) -> bool:
    exif = image.getexif()
    if ExifTags.IFD.Interop not in exif.get_ifd(ExifTags.IFD.Exif):
        return False
    return exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == ADOBE_MARK


def in_srgb(image: Image.Image, adobe: bool) -> Image.Image:
    """RGB or RGBA, with no profile left on it to be applied a second time."""
    converted = _colours(image, adobe)
    if image.has_transparency_data:
        converted.putalpha(image.convert("RGBA").getchannel("A"))
    converted.info.clear()
    return converted


def _colours(image: Image.Image, adobe: bool) -> Image.Image:
    if profile := image.info.get("icc_profile"):
        own_space = {"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB")
        with suppress(ImageCms.PyCMSError, OSError, TypeError):  # a damaged profile is passed over
            own, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            if converted := ImageCms.profileToProfile(image.convert(own_space), own, srgb, outputMode="RGB"):
                return converted
    plain = image.convert("RGB")
    if adobe:
        return plain.filter(_adobe_table())
    gamma = image.info.get("gamma", USUAL_GAMMA)  # a PNG's
    if "srgb" in image.info or gamma <= 0 or abs(gamma - USUAL_GAMMA) < 0.01:
        return plain
    return plain.point(lambda level: round(255 * _encoded((level / 255) ** (1 / gamma))))


@cache
def _adobe_table() -> ImageFilter.Color3DLUT:
    def convert(*levels: float) -> tuple[float, float, float]:
        red, green, blue = (level**ADOBE_GAMMA for level in levels)
        return _encoded(1.39836 * red - 0.39836 * green), _encoded(green), _encoded(1.04293 * blue - 0.04293 * green)

    return ImageFilter.Color3DLUT.generate(33, convert)


def _encoded(light: float) -> float:
    """The sRGB curve."""
    light = min(1, max(0, light))
    return 12.92 * light if light <= 0.0031308 else 1.055 * float(light ** (1 / 2.4)) - 0.055
