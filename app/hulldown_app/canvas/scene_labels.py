"""The names of tanks and areas, and a tool's remarks, laid out so that they hide no tank and not each other."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QPushButton, QWidget

from hulldown_app.canvas.labels import PlacedLabel
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.widgets.language import words
from hulldown_core.art.scene import Area, Sprite


class SceneLabels:
    """Lays the labels out again only when something has moved."""

    def __init__(self, view: QWidget) -> None:
        self._view = view
        self._laid_out_for: object = None
        self.of_tanks: dict[str, PlacedLabel] = {}
        self.others: list[PlacedLabel] = []
        self._taken = QRegion()

    def paint(self, overlay: Overlay, areas: list[Area], sprites: list[Sprite]) -> None:
        """After the tool, which has by then said what it needs kept clear."""
        solid = [sprite for sprite in sprites if _is_solid(sprite)]
        zoom = overlay.scale, overlay.to_screen((0, 0)), self._view.size()
        key = solid, areas, overlay.remarks, overlay.room.taken, zoom
        if key != self._laid_out_for:
            self._laid_out_for = key
            self._keep_clear(overlay, solid)
            self._name_tanks(overlay, solid)
            self._place_others(overlay, areas)
            self._taken = overlay.room.taken
        overlay.room.taken = self._taken
        for label in (*self.others, *self.of_tanks.values()):
            label.paint(overlay.painter)

    def _keep_clear(self, overlay: Overlay, sprites: list[Sprite]) -> None:
        for button in self._view.findChildren(QPushButton):
            overlay.room.keep_clear(QRectF(button.geometry()))
        for sprite in sprites:
            overlay.keep_clear(sprite.pose.place(sprite.outline))
            if sprite.gun:
                overlay.keep_clear(sprite.pose.place(sprite.gun))

    def _name_tanks(self, overlay: Overlay, sprites: list[Sprite]) -> None:
        spots = {name: label.spot for name, label in self.of_tanks.items()}
        self.of_tanks = {}
        for sprite in sprites:
            if sprite.colour:
                outline = overlay.on_screen(sprite.pose.place(sprite.outline))
                pill = overlay.pill(words(sprite.label), sprite.colour)
                if label := overlay.room.beside(outline, pill, sprite.colour, spots.get(sprite.id, 0)):
                    self.of_tanks[sprite.id] = label

    def _place_others(self, overlay: Overlay, areas: list[Area]) -> None:
        labels = []
        for outline, text, colour in overlay.remarks:
            labels.append(overlay.room.beside(overlay.on_screen(outline), overlay.pill(text, colour), colour))
        for name, outline, colour in areas:
            labels.append(overlay.room.inside(overlay.on_screen(outline), overlay.pill(words(name), colour), colour))
        self.others = [label for label in labels if label]


def _is_solid(sprite: Sprite) -> bool:
    """A tank, a wreck, an objective or a flag. Labels may lie on terrain."""
    seen = bool(sprite.outline and sprite.drawing)
    return bool(sprite.colour or sprite.gun) or (seen and sprite.kind == "marker")
