"""Which part of a photo shows in a frame."""

from typing import NamedTuple

from hulldown_core.documents.platoon import Crop
from hulldown_printables.options import Size


class PhotoPlace(NamedTuple):
    """Where the whole photo lies, from the frame's top left corner and in the frame's units."""

    left: float
    top: float
    width: float
    height: float


def zoom_for_whole(photo: Size, frame: Size) -> float:
    across, down = frame[0] / photo[0], frame[1] / photo[1]
    return min(across, down) / max(across, down)


def place_photo(photo: Size, frame: Size, crop: Crop | None) -> PhotoPlace:
    """Never distorted. With no crop, it is shown whole."""
    least = zoom_for_whole(photo, frame)
    zoom, x, y = (max(crop.zoom, least), crop.x, crop.y) if crop else (least, 0.5, 0.5)
    scale = zoom * max(frame[0] / photo[0], frame[1] / photo[1])
    width, height = photo[0] * scale, photo[1] * scale
    return PhotoPlace(_start(width, frame[0], x), _start(height, frame[1], y), width, height)


def _start(length: float, room: float, centre: float) -> float:
    """It leaves no gap that it could fill."""
    if length <= room:
        return (room - length) / 2
    return min(0, max(room - length, room / 2 - centre * length))
