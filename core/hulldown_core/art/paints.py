"""How a tank is painted: a named scheme, or any one colour."""

from dataclasses import dataclass, field
from typing import Final, Literal

from hulldown_core.art.colours import WHITE, contrast
from hulldown_core.text import Text, msg


@dataclass(frozen=True)
class Paint:
    """A coat of paint, and the camouflage over it."""

    name: Text = field(compare=False)
    colour: str
    camouflage: tuple[str, ...] = ()
    pattern: Literal["bands", "patches", "stripes"] = "bands"

    @property
    def is_pale(self) -> bool:
        """So that white markings would be lost on it."""
        return contrast(self.colour, WHITE) < 2


PAINTS: Final[dict[str, Paint]] = {
    "olive-drab": Paint(msg("Olive drab"), "#7c8350"),
    "olive-and-black": Paint(msg("Olive and black"), "#7c8350", ("#41463a",)),
    "khaki": Paint(msg("Khaki"), "#8c8356"),
    "forest-green": Paint(msg("Forest green"), "#63824f"),
    "green-and-earth": Paint(msg("Green and earth"), "#63824f", ("#a8966a", "#5c4b38"), "patches"),
    "panzer-grey": Paint(msg("Panzer grey"), "#7d8894"),
    "dark-yellow": Paint(msg("Dark yellow"), "#c7ae6c"),
    "three-tone": Paint(msg("Three-tone"), "#c7ae6c", ("#6b7843", "#85533a")),
    "ambush": Paint(msg("Ambush"), "#c7ae6c", ("#85533a", "#6b7843"), "patches"),
    "green-stripes": Paint(msg("Green stripes"), "#c7ae6c", ("#6b7843",), "stripes"),
    "desert": Paint(msg("Desert sand"), "#dcc394"),
    "winter": Paint(msg("Winter whitewash"), "#dfe2de", ("#8d9c84",), "stripes"),
}


def paint_named(name: str) -> Paint:
    """From the id of a scheme, or from a colour as #rrggbb."""
    return PAINTS.get(name) or Paint(name, name.lower())
