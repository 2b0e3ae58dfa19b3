"""A table from above, edge to edge, so that a virtual tabletop's grid lines up with it."""

from typing import Final, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hulldown_core.art.paths import Drawing, Path, darker, placed
from hulldown_core.art.scene import Scene
from hulldown_core.geometry import Shape, box
from hulldown_core.text import Language, Message, Text, msg, render
from hulldown_printables import font
from hulldown_printables.images.raster import check_scale, page_image, pixels, to_png
from hulldown_printables.ink import ALARM, INK, WHITE
from hulldown_printables.options import POINTS_PER_MM, Options
from hulldown_printables.pen import PEN_LOCK, Pen
from hulldown_printables.prose import ems

ZONE_OPACITY: Final = 0.14


class Caption(NamedTuple):
    """A line of text on the picture, from the start of its baseline."""

    words: str
    x: float
    y: float
    size: float  # in millimetres
    colour: str


class TableImage:
    """A table as PNG or SVG. A bare one has no labels and no scale bar, but still says if it is not legal."""

    def __init__(self, scene: Scene, name: Text, fault: Message | None, language: Language, bare: bool) -> None:
        font.register()
        self._scene, self._language, self._name = scene, language, name
        self.size = scene.width, scene.depth
        self._em = max(self.size) / 64  # the size of its text, in millimetres
        self._ground = [Path(box(0, 0, *self.size), scene.ground)]
        for sprite in scene.sprites:
            self._ground += placed(sprite.drawing, sprite.pose)
        self._zones: Drawing = []
        self._plates: Drawing = []  # behind the captions
        self._captions: list[Caption] = []
        if not bare:
            self._add_zones()
            self._add_labels()
            self._add_scale_bar()
        if fault:
            self._write(msg("NOT LEGAL: {reason}", reason=fault), scene.width / 2, scene.depth / 2, ALARM, centred=True)

    def _add_zones(self) -> None:
        em = self._em
        for area in self._scene.areas:
            shape = Shape(area.outline)
            self._zones.append(Path(area.outline, area.colour, area.colour, em / 12))
            self._write(area.label, shape.west + em / 2, shape.north - 1.5 * em, darker(area.colour, 0.2))

    def _add_labels(self) -> None:
        """Under each tank and marker, or over one that is near the south edge."""
        for sprite in self._scene.sprites:
            if sprite.kind == "piece" or not sprite.outline:
                continue
            shape = Shape(sprite.pose.place(sprite.outline))
            near_south = sprite.pose.y < self._scene.depth / 4
            y = shape.north + 0.7 * self._em if near_south else shape.south - 1.2 * self._em
            self._write(sprite.label, sprite.pose.x, y, darker(sprite.colour or INK, 0.2), centred=True)

    def _add_scale_bar(self) -> None:
        em = self._em
        width, depth = self.size
        bar = 100 * max(1, round(width / 1000))
        words = msg("{bar:length} · Table {width:length} × {depth:length}", bar=bar, width=width, depth=depth)
        if self._name:
            words = msg("{across} · {up}", across=words, up=self._name)
        self._write(words, bar + em, 0, INK)
        for half, colour in enumerate((INK, WHITE)):
            west = em / 2 + half * bar / 2
            east = em / 2 + (half + 1) * bar / 2
            self._plates.append(Path(box(west, 0.6 * em, east, em), colour, INK, em / 20))

    def _words(self, text: Text) -> str:
        one_line = " ".join(render(text, self._language).split())
        return "".join(filter(str.isprintable, one_line))

    def _write(self, text: Text, x: float, y: float, colour: str, centred: bool = False) -> None:
        """On a white plate, shrunk and moved as needed to stay on the table."""
        words = self._words(text)
        if not words:
            return
        size = min(self._em, (self._scene.width - self._em) / ems(words, True))
        width = ems(words, True) * size
        pad = size / 4
        if centred:
            x -= width / 2
        x = max(pad, min(x, self._scene.width - width - pad))
        y = max(2 * pad, min(y, self._scene.depth - size))
        self._plates.append(Path(box(x - pad, y - 1.4 * pad, x + width + pad, y + size), WHITE))
        self._captions.append(Caption(words, x, y, size, colour))

    def png(self, dots_an_inch: float) -> bytes:
        check_scale(self.size, dots_an_inch)
        with PEN_LOCK:
            pen = Pen(Options(language=self._language), self._name, page=self.size)
            pen.draw(self._ground)
            pen.draw(self._zones, opacity=ZONE_OPACITY)
            pen.draw(self._plates)
            for words, x, y, size, colour in self._captions:
                pen.write(words, x, y, size * POINTS_PER_MM, colour, bold=True)
            pdf = pen.finish()
        return to_png(page_image(pdf, 0, self.size, dots_an_inch), dots_an_inch)

    def svg(self, dots_an_inch: float | None) -> bytes:
        """Its units are the table's millimetres. With no scale given, it is life size."""
        width, depth = self.size
        if dots_an_inch is None:
            across, up = f"{width:g}mm", f"{depth:g}mm"
        else:
            check_scale(self.size, dots_an_inch)
            across, up = map(str, pixels(self.size, dots_an_inch))
        root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=across, height=up)
        root.attrib |= {"viewBox": f"0 0 {width:g} {depth:g}", "stroke-linejoin": "round", "font-weight": "bold"}
        root.set("font-family", "'DejaVu Sans Condensed', 'Arial Narrow', sans-serif")
        SubElement(root, "title").text = self._words(self._name)
        for paths, opacity in ((self._ground, 1), (self._zones, ZONE_OPACITY), (self._plates, 1)):
            group = SubElement(root, "g", {"fill-opacity": str(opacity)})
            group.extend([_svg_path(path, depth) for path in paths])
        root.extend([_svg_text(caption, depth) for caption in self._captions])
        indent(root)
        return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _svg_path(path: Path, depth: float) -> Element:
    """In SVG, y runs down from the table's north edge."""
    element = Element("polygon" if path.closed else "polyline")
    if path.stroke:
        element.set("stroke", path.stroke)
        element.set("stroke-width", f"{path.width:.2f}")
    element.set("points", " ".join(f"{x:.2f},{depth - y:.2f}" for x, y in path.points))
    element.set("fill", path.fill or "none")
    return element


def _svg_text(caption: Caption, depth: float) -> Element:
    """The stated length keeps the words on their plate, whichever font the viewer has."""
    attributes = {
        "font-size": f"{caption.size:.2f}",
        "textLength": f"{ems(caption.words, True) * caption.size:.2f}",
        "lengthAdjust": "spacingAndGlyphs",
        "x": f"{caption.x:.2f}",
        "y": f"{depth - caption.y:.2f}",
        "fill": caption.colour,
    }
    element = Element("text", attributes)
    element.text = caption.words
    return element
