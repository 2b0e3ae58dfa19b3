"""The user's own photograph of a tank, cropped as they chose."""

from typing import Final

from hulldown_core.geometry import Point, rectangle
from hulldown_core.text import msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cropping import place_photo
from hulldown_printables.options import Size
from hulldown_printables.pen import Pen

DOTS_A_MM: Final = 16


def draw_photo(pen: Pen, built: BuiltTank, centre: Point, frame: Size, bleed: float = 0) -> bool:
    """Returns whether the tank has one. The PDF holds only the part that shows."""
    url, crop = built.entry.picture, built.entry.crop
    if not url:
        return False
    from hulldown_printables.photos import from_data_url  # Pillow loads on first use

    image = from_data_url(url)
    if image is None:
        pen.warnings.append(msg("The picture of {tank} is damaged, so its silhouette is shown.", tank=built.label))
        return False
    place = place_photo(image.size, frame, crop)
    width, height = min(place.width, frame[0]), min(place.height, frame[1])

    def draw() -> None:
        dots = image.width / place.width
        left, top = max(0, -place.left) * dots, max(0, -place.top) * dots
        part = left, top, min(image.width, left + width * dots), min(image.height, top + height * dots)
        across, down = (max(1, round(length * min(dots, DOTS_A_MM))) for length in (width, height))
        pen.draw_image(image.resize((across, down), box=part), width, height)

    key = url, place, frame
    with pen.at(*centre):
        if bleed and width > frame[0] - 0.01:  # mirrored into the bleed, so that the cut card is as previewed
            pen.clip(rectangle(width + 2 * bleed, height))
            for x in (0.05 - width, width - 0.05):
                with pen.at(x, 0):
                    pen.canvas.scale(-1, 1)
                    pen.reuse(key, draw)
        pen.reuse(key, draw)
    return True
