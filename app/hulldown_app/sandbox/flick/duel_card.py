"""A shot's duel of dice: who shoots at what, whose dice they are, and the marks of both on the table."""

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.sandbox.prompt_card import dice_row
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import column, frame, label, row
from hulldown_app.widgets.language import tr
from hulldown_core.flick.position import Position
from hulldown_core.flick.scene import side_liveries
from hulldown_core.flick.shooting import difficulty_roller
from hulldown_core.geometry import Shape


def duel_card(position: Position) -> QWidget | None:
    duel = position.duel
    if duel is None or duel.difficulty is None:
        return None
    shooter = position.tanks[duel.shooter]
    title = tr("{tank} shoots at {target}.", tank=shooter.label, target=position.label(duel.target))
    roller = difficulty_roller(position, shooter, duel.target)
    dice = row(_die(position, roller, tr("Difficulty"), duel.difficulty, None), grow=0)
    card = column(label(title, "strong", wrap=True), dice, margin=8, spacing=4)
    if duel.roll:
        colour = theme.ERROR if duel.failed else theme.GOOD
        dice.addLayout(_die(position, shooter.side, tr("Roll"), duel.roll, colour), 1)
        card.addWidget(label(tr("Too low: no shot"), "error") if duel.failed else label(tr("Enough to shoot")))
    return frame(card, "card")


def _die(position: Position, side: int, name: str, face: int, colour: str | None) -> QLayout:
    livery = side_liveries(position)[side]
    owner = label(tr("{symbol} {name}", symbol=livery.symbol, name=position.side_label(side)), "strong", wrap=True)
    owner.setStyleSheet(f"color: {theme.legible(livery.colour)}")
    return row(dice_row([face], [colour]), column(owner, label(name, "muted"), spacing=0), spacing=6, grow=1)


def mark_target(overlay: Overlay, view: TableView, target_id: str) -> None:
    if target := view.sprite(target_id):
        overlay.outline(target.pose.place(target.outline), theme.ERROR, 2.5)


def mark_duel(overlay: Overlay, view: TableView, shooter_id: str, target_id: str, named: bool) -> None:
    """Rings the shooter and the target, and joins them."""
    shooter, target = view.sprite(shooter_id), view.sprite(target_id)
    if shooter is None or target is None:
        return
    shapes = [Shape(sprite.pose.place(sprite.outline)) for sprite in (shooter, target)]
    overlay.line([shape.centre for shape in shapes], theme.ERROR, 1.2, dashed=True)
    for shape, name, colour in zip(shapes, (tr("Shooter"), tr("Target")), (theme.FOCUS, theme.ERROR), strict=True):
        overlay.outline(shape.points, colour, 2.5)
        if named:
            overlay.label(shape.points, name, theme.NIGHT)  # red and blue would be taken for sides
