"""A table from above, edge to edge, so that a virtual tabletop's grid lines up with it."""

from typing import Final, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hulldown_core.art.paths import Drawing, Path, darker, placed
from hulldown_core.art.scene import Scene
from hulldown_core.geometry import Shape, box
from hulldown_core.text import Language, Message, Text, msg, render
from hulldown_printables import font
from hulldown_printables.images.raster import pixels, rendered, require_room, to_png
from hulldown_printables.ink import ALARM, INK, WHITE
from hulldown_printables.options import Options
from hulldown_printables.pen import DRAWING, Pen
from hulldown_printables.prose import ems

POINTS_A_MILLIMETRE: Final = 72 / 25.4


class Caption(NamedTuple):
    words: str
    x: float
    y: float
    size: float  # in millimetres
    colour: str


class Poster:
    """A bare one has no labels and no scale bar. One that is not legal says so all the same."""

    def __init__(self, scene: Scene, name: Text, fault: Message | None, language: Language, bare: bool) -> None:
        font.register()
        self._scene, self._language, self._name = scene, language, name
        self.size = scene.width, scene.depth
        self._em = em = max(self.size) / 64
        self._ground = [Path(box(0, 0, *self.size), scene.ground)]
        self._ground += [path for sprite in scene.sprites for path in placed(sprite.drawing, sprite.pose)]
        self._zones = [] if bare else [Path(area.outline, area.colour, area.colour, em / 12) for area in scene.areas]
        self._plates: Drawing = []
        self._captions: list[Caption] = []
        if not bare:
            self._label()
        if fault:
            self._write(msg("NOT LEGAL: {reason}", reason=fault), scene.width / 2, scene.depth / 2, ALARM, centred=True)

    def _label(self) -> None:
        scene, em = self._scene, self._em
        for area in scene.areas:
            shape = Shape(area.outline)
            self._write(area.label, shape.west + em / 2, shape.north - 1.5 * em, darker(area.colour, 0.2))
        for sprite in scene.sprites:
            if sprite.kind != "piece" and sprite.outline:
                shape = Shape(sprite.pose.place(sprite.outline))  # on the side away from the nearer edge
                y = shape.north + 0.7 * em if sprite.pose.y < scene.depth / 4 else shape.south - 1.2 * em
                self._write(sprite.label, sprite.pose.x, y, darker(sprite.colour or INK, 0.2), centred=True)
        bar = 100 * max(1, round(scene.width / 1000))
        scale = msg(
            "{bar:length} · Table {width:length} × {depth:length}", bar=bar, width=scene.width, depth=scene.depth
        )
        self._write(msg("{across} · {up}", across=scale, up=self._name) if self._name else scale, bar + em, 0, INK)
        for half, colour in enumerate((INK, WHITE)):
            edges = (em / 2 + half * bar / 2, 0.6 * em, em / 2 + (half + 1) * bar / 2, em)
            self._plates.append(Path(box(*edges), colour, INK, em / 20))

    def _words(self, text: Text) -> str:
        return "".join(filter(str.isprintable, " ".join(render(text, self._language).split())))

    def _write(self, text: Text, x: float, y: float, colour: str, centred: bool = False) -> None:
        if words := self._words(text):
            size = min(self._em, (self._scene.width - self._em) / ems(words, True))
            width, pad = ems(words, True) * size, size / 4
            x = max(pad, min(x - width / 2 * centred, self._scene.width - width - pad))
            y = max(2 * pad, min(y, self._scene.depth - size))
            self._plates.append(Path(box(x - pad, y - 1.4 * pad, x + width + pad, y + size), WHITE))
            self._captions.append(Caption(words, x, y, size, colour))

    def png(self, dots_an_inch: float) -> bytes:
        require_room(self.size, dots_an_inch)
        with DRAWING:
            pen = Pen(Options(language=self._language), self._name, page=self.size)
            pen.draw(self._ground)
            pen.draw(self._zones, opacity=0.14)
            pen.draw(self._plates)
            for words, x, y, size, colour in self._captions:
                pen.write(words, x, y, size * POINTS_A_MILLIMETRE, colour, bold=True)
            pdf = pen.finish()
        return to_png(rendered(pdf, 0, self.size, dots_an_inch), dots_an_inch)

    def svg(self, dots_an_inch: float | None) -> bytes:
        """Its units are the table's millimetres. With no scale given, it is life size."""
        width, depth = self.size
        if dots_an_inch is not None:
            require_room(self.size, dots_an_inch)
        across, up = map(str, pixels(self.size, dots_an_inch)) if dots_an_inch else (f"{width:g}mm", f"{depth:g}mm")
        root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=across, height=up)
        root.attrib |= {"viewBox": f"0 0 {width:g} {depth:g}", "stroke-linejoin": "round", "font-weight": "bold"}
        root.set("font-family", "'DejaVu Sans Condensed', 'Arial Narrow', sans-serif")
        SubElement(root, "title").text = self._words(self._name)
        for paths, opacity in ((self._ground, "1"), (self._zones, "0.14"), (self._plates, "1")):
            group = SubElement(root, "g", {"fill-opacity": opacity})
            for path in paths:
                points = " ".join(f"{x:.2f},{depth - y:.2f}" for x, y in path.points)
                stroke = {"stroke": path.stroke, "stroke-width": f"{path.width:.2f}"} if path.stroke else {}
                SubElement(
                    group, "polygon" if path.closed else "polyline", stroke, points=points, fill=path.fill or "none"
                )
        for words, x, y, size, colour in self._captions:
            # The stated length keeps the words on their plate, whichever font the viewer has.
            lettering = {"font-size": f"{size:.2f}", "textLength": f"{ems(words, True) * size:.2f}"}
            lettering["lengthAdjust"] = "spacingAndGlyphs"
            SubElement(root, "text", lettering, x=f"{x:.2f}", y=f"{depth - y:.2f}", fill=colour).text = words
        indent(root)
        return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"
