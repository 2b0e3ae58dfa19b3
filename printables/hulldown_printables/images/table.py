"""A table from above, edge to edge, so that a virtual tabletop's grid lines up with it."""

from collections.abc import Sequence
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hulldown_core.art.colours import as_text
from hulldown_core.art.paths import Drawing, Path, placed
from hulldown_core.art.scene import Scene
from hulldown_core.geometry import Point, Shape, box
from hulldown_core.text import Language, Message, Text, Unit, msg, render
from hulldown_printables.font import ems
from hulldown_printables.images.raster import check_scale, page_image, pixels, to_png
from hulldown_printables.ink import ALARM, INK, WHITE
from hulldown_printables.options import POINTS_PER_MM, Options
from hulldown_printables.pen import PEN_LOCK, Pen

ZONE_OPACITY: Final = 0.14
SHORTEST_BAR: Final = {"cm": 100, "in": 101.6}  # in millimetres: a round figure in each unit
MOST_NEIGHBOURS: Final = 60  # that a label keeps clear of, however crowded the table


class Caption(NamedTuple):
    """A line of text on the picture, from the start of its baseline."""

    words: str
    x: float
    y: float
    size: float  # in millimetres
    colour: str


def scale_of(scene: Scene, unit: Unit) -> tuple[float, Message]:
    """The length of its scale bar, and the words beside that."""
    width, depth = scene.width, scene.depth
    bar = SHORTEST_BAR[unit] * max(1, round(width / 1000))
    return bar, msg("{bar:length} · Table {width:length} × {depth:length}", bar=bar, width=width, depth=depth)


class TableImage:
    """A table as PNG or SVG. A bare one has no labels and no scale bar, but still says if it is not legal."""

    def __init__(
        self,
        scene: Scene,
        name: Text,
        fault: Message | None,
        language: Language,
        bare: bool,
        ems_across: int = 64,
        unit: Unit = "cm",
        scale_bar: bool = True,
    ) -> None:
        self._scene, self._language, self._name = scene, language, name
        self._unit: Unit = unit
        self.size = scene.width, scene.depth
        self._em = max(self.size) / ems_across  # the size of its text, in millimetres
        self._ground = [Path(box(0, 0, *self.size), scene.ground)]
        for sprite in scene.sprites:
            self._ground += placed(sprite.drawing, sprite.pose)
        self._zones: Drawing = []
        self._plates: Drawing = []  # behind the captions
        self._captions: list[Caption] = []
        self._named = [sprite for sprite in scene.sprites if sprite.kind != "piece" and sprite.outline]
        self._taken = [Shape(sprite.pose.place(sprite.outline)) for sprite in self._named]  # and then by captions
        if not bare:
            self._add_labels()
            if scale_bar:
                self._add_scale_bar()
            self._add_zones()
        if fault:
            self._write(msg("NOT LEGAL: {reason}", reason=fault), [(scene.width / 2, scene.depth / 2)], ALARM)

    def _add_zones(self) -> None:
        em = self._em
        for area in self._scene.areas:
            shape = Shape(area.outline)
            self._zones.append(Path(area.outline, area.colour, area.colour, em / 12))
            inset = (ems(self._words(area.label), True) + 1) * em / 2
            rows = [shape.north - 1.5 * em, shape.south + em / 2]
            for gap in (0, 1.5 * em):  # and failing those, outside it
                rows += [shape.north + em / 2 + gap, shape.south - 1.5 * em - gap]
            places = [(x, y) for y in rows for x in (shape.west + inset, shape.east - inset, shape.centre[0])]
            self._write(area.label, places, as_text(area.colour))

    def _add_labels(self) -> None:
        """Under each tank and marker, or over one that is near the south edge."""
        em = self._em
        for sprite in self._named:
            shape = Shape(sprite.pose.place(sprite.outline))
            over = [shape.north + rise * em for rise in (0.7, 2.2, 3.7, 5.2)]
            under = [shape.south - drop * em for drop in (1.2, 2.7, 4.2, 5.7)]
            rows = over + under if sprite.pose.y < self._scene.depth / 4 else under + over
            label = msg("{words:cap}", words=sprite.label)
            aside = ems(self._words(label), True) * em / 2
            places = [(sprite.pose.x + shift, y) for y in rows for shift in (0, -aside, aside)]
            self._write(label, places, as_text(sprite.colour or INK))

    def _add_scale_bar(self) -> None:
        em = self._em
        bar, words = scale_of(self._scene, self._unit)
        if self._name:
            words = msg("{across} · {up}", across=words, up=self._name)
        self._write(words, [(bar + em + ems(self._words(words), True) * em / 2, 0)], INK)
        self._taken.append(Shape(box(0, 0, bar + em, 1.2 * em)))
        for half, colour in enumerate((INK, WHITE)):
            west = em / 2 + half * bar / 2
            east = em / 2 + (half + 1) * bar / 2
            self._plates.append(Path(box(west, 0.6 * em, east, em), colour, INK, em / 20))

    def _words(self, text: Text) -> str:
        one_line = " ".join(render(text, self._language, self._unit).split())
        return "".join(filter(str.isprintable, one_line))

    def _write(self, text: Text, places: Sequence[Point], colour: str) -> None:
        """On a white plate that stays on the table, centred on the first of the places that hides nothing."""
        words = self._words(text)
        if not words:
            return
        size = min(self._em, (self._scene.width - self._em) / ems(words, True))
        width = ems(words, True) * size
        pad = size / 4
        plates: list[Shape] = []
        for x, y in places:
            x = max(pad, min(x - width / 2, self._scene.width - width - pad))
            y = max(2 * pad, min(y, self._scene.depth - size))
            plates.append(Shape(box(x - pad, y - 1.4 * pad, x + width + pad, y + size)))
        neighbours = self._taken[-MOST_NEIGHBOURS:]
        plate = min(plates, key=lambda plate: sum(map(plate.near, neighbours)))
        self._taken.append(plate)
        self._plates.append(Path(plate.points, WHITE))
        self._captions.append(Caption(words, plate.west + pad, plate.north - size, size, colour))

    def draw(self, pen: Pen) -> None:
        pen.draw(self._ground)
        pen.draw(self._zones, opacity=ZONE_OPACITY)
        pen.draw(self._plates)
        for words, x, y, size, colour in self._captions:
            pen.write(words, x, y, size * POINTS_PER_MM, colour, bold=True)

    def png(self, dots_an_inch: float) -> bytes:
        check_scale(self.size, dots_an_inch)
        with PEN_LOCK:
            pen = Pen(Options(language=self._language), self._name, page=self.size)
            self.draw(pen)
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
        root.set("font-family", "'Roboto Condensed', 'DejaVu Sans Condensed', 'Arial Narrow', sans-serif")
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
