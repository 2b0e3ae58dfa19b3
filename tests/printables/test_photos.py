"""A photo's crop and its colours."""

import struct

import pytest
from PIL import ExifTags, Image, PngImagePlugin
from PySide6.QtGui import QColorSpace

from hulldown_printables.images.raster import page_image
from hulldown_printables.photos import from_data_url, to_data_url
from tests.printables.printing import printed
from tests.samples import platoon

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
NAMED = QColorSpace.NamedColorSpace


def kept(path, colour, mode="RGB", **saving):
    Image.new(mode, (32, 32), colour).save(path, **saving)
    return from_data_url(to_data_url(path)).getpixel((16, 16))


@pytest.mark.parametrize(
    ("crop", "shown"),
    [(None, WHITE), ({"zoom": 1}, GREEN), ({"y": 0}, RED), ({"y": 1, "x": 1, "zoom": 3}, BLUE)],
)
def test_the_chosen_part_fills_the_picture_into_the_bleed_and_with_no_crop_it_is_whole(tmp_path, crop, shown):
    stripes = Image.new("RGB", (1, 3))
    stripes.putdata([RED, GREEN, BLUE])
    stripes.resize((300, 600), Image.Resampling.NEAREST).save(tmp_path / "tall.png")
    fields = platoon(["m10"])
    fields["tanks"][0] |= {"picture": to_data_url(tmp_path / "tall.png"), "crop": crop}
    card = page_image(printed(fields, print_shop=True), 0, (69, 94), 25.4)
    for x in (1, 10, 67):
        assert card.getpixel((x, 24)) == pytest.approx(shown, abs=6)


# The expected values are from the spaces' published primaries.
@pytest.mark.parametrize(("space", "srgb"), [(NAMED.DisplayP3, (215, 93, 31)), (NAMED.AdobeRgb, (227, 100, 42))])
@pytest.mark.parametrize(("name", "mode"), [("p.jpg", "RGB"), ("p.png", "RGBA")])
def test_an_embedded_profile_is_applied_once(tmp_path, space, srgb, name, mode):
    profile = QColorSpace(space).iccProfile().data()
    pixel = kept(tmp_path / name, (200, 100, 50, 128)[: len(mode)], mode, icc_profile=profile)
    assert pixel == pytest.approx((*srgb, 128)[: len(mode)], abs=3)


def test_a_cameras_mark_a_pngs_gamma_cmyk_and_a_damaged_profile(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.IFD.Interop: {1: "R03"}}
    assert kept(tmp_path / "camera.jpg", (200, 100, 50), exif=exif) == pytest.approx((227, 100, 42), abs=3)
    linear = PngImagePlugin.PngInfo()
    linear.add(b"gAMA", struct.pack(">I", 100_000))
    assert kept(tmp_path / "linear.png", (128,) * 3, pnginfo=linear) == pytest.approx((188,) * 3, abs=2)
    assert kept(tmp_path / "press.jpg", (0, 255, 255, 0), "CMYK") == pytest.approx(RED, abs=3)
    assert kept(tmp_path / "bad.jpg", (200, 100, 50), icc_profile=b"no") == pytest.approx((200, 100, 50), abs=3)
