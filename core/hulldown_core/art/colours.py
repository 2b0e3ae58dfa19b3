"""The palette of cards, sheets and sides, and which colours can be read on which."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from typing import Final

from hulldown_core.art.paths import darker

INK: Final = "#16181a"
WHITE: Final = "#ffffff"
STONE: Final = "#e4e4dc"
STEEL: Final = "#55534d"
# These four differ in lightness as well as in hue, so that they stay apart in grey and to colour-blind eyes.
BLUE: Final = "#17427e"
RED: Final = "#c8431f"
TEAL: Final = "#4cb5a5"
YELLOW: Final = "#f2cf3a"

READABLE: Final = 4.5  # the contrast that WCAG 2 asks of text


def _channels(colour: str) -> list[float]:
    return [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]


@cache
def _luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: str, other: str) -> float:
    dark, light = sorted((_luminance(colour), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def readable_on(ground: str) -> str:
    """White or ink, whichever stands out more."""
    return max((WHITE, INK), key=lambda text: contrast(text, ground))


@cache
def as_text(colour: str) -> str:
    """The colour, darkened as far as it takes to be read on white."""
    while contrast(colour, WHITE) < READABLE:
        colour = darker(colour, 0.05)
    return colour


def pastel(colour: str) -> str:
    """Its hue, as light and as soft as a sky."""
    hue, _, saturation = rgb_to_hls(*_channels(colour))
    warmed = (hue + 0.04) % 1 if hue < 0.05 else hue  # a pale red would be pink
    soft = min(0.62, 1.7 * saturation)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in hls_to_rgb(warmed, 0.88, soft))
