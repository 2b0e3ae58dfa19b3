"""A sight ruling with its evidence, in lines on the table and in words."""

from typing import NamedTuple

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.skirmish.pools import Aim, aim
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.sight import (
    IgnoredCover,
    Ray,
    can_shoot,
    corner_rays,
    front_arc_only,
    ignored_cover,
    sight_line,
)

# Millimetres to either side of a tank.
FRONT_LINE = 90
ARC_LINE = 250


class SightLines(NamedTuple):
    """The line of a shot, and those to the four corners of its target, which settle cover."""

    aim: Aim
    line: Ray | None
    corners: list[Ray]
    ignored: list[IgnoredCover]

    @classmethod
    def of(cls, position: Position, shooter: Tank, target: Tank) -> "SightLines":
        aimed = aim(position, shooter, target, position.card_attack)
        return cls(
            aimed,
            sight_line(position, shooter, target),
            corner_rays(position, shooter, target),
            ignored_cover(position, shooter, target),
        )

    @property
    def can_shoot(self) -> bool:
        return self.line is not None and self.line.blocker is None and not self.aim.shooter.kit.cannot("shoot")

    def ruling(self) -> str:
        if hindrance := self.aim.shooter.kit.cannot("shoot"):
            return tr("{tank} cannot shoot: {cause}.", tank=self.aim.shooter.label, cause=hindrance.name)
        if self.line is None:
            return tr("No shot: the target is outside the front arc.")
        if self.line.blocker:
            return tr(
                "No shot: every line to the target is blocked, the one shown by {blocker}.",
                blocker=self.line.blocker.label,
            )
        return " ".join([self._cover_ruling(), *(words(piece.words) for piece in self.ignored)])

    def _cover_ruling(self) -> str:
        hiding = [ray.blocker for ray in self.corners if ray.blocker]
        if not hiding:
            return tr("In sight, with no cover: all 4 corners are clear.")
        labels = {blocker.id: blocker.label for blocker in hiding}
        blockers = list(labels.values())
        if self.aim.circumstances.cover:
            return tr("In sight, but in cover: {n} corners are hidden by {blockers}.", n=len(hiding), blockers=blockers)
        return tr("In sight, with no cover: only 1 corner is hidden, by {blockers}.", blockers=blockers)

    def paint(self, overlay: Overlay) -> None:
        # The target's front line settles a side shot, and the shooter's bounds its arc.
        _paint_front_line(overlay, self.aim.target, FRONT_LINE)
        if front_arc_only(self.aim.shooter):
            _paint_front_line(overlay, self.aim.shooter, ARC_LINE)
        for piece in self.ignored:
            overlay.outline(piece.feature.shape.points, theme.GOOD, 1.5, dashed=True)
        for ray in self.corners:
            _paint_ray(overlay, ray, theme.WARNING, 1)
            overlay.dot(ray.end, 2.5, theme.WARNING if ray.blocker else theme.GOOD)
        if self.line:
            _paint_ray(overlay, self.line, theme.ERROR, 2.6)


def paint_sight_tags(overlay: Overlay, position: Position, tank: Tank) -> None:
    """Tells of each enemy whether it is in the tank's sight, and the tank in its."""
    for enemy in position.enemies(tank):
        sees = can_shoot(position, tank, enemy)
        seen = can_shoot(position, enemy, tank)
        text, colour = {
            (True, True): (tr("in sight, and sees you"), theme.WARNING),
            (True, False): (tr("in sight"), theme.GOOD),
            (False, True): (tr("sees you"), theme.ERROR),
            (False, False): (tr("out of sight"), theme.MUTED),
        }[sees, seen]
        ray = None
        if sees:
            ray = sight_line(position, tank, enemy)
        elif seen:
            ray = sight_line(position, enemy, tank)
        if ray:
            overlay.line([ray.start, ray.end], colour, 1.2, dashed=True)
        overlay.label(enemy.hull.points, text, colour)


def _paint_front_line(overlay: Overlay, tank: Tank, reach: float) -> None:
    front = tank.kit.type.length / 2
    overlay.line(tank.pose.place([(front, -reach), (front, reach)]), theme.MUTED, 1, dashed=True)


def _paint_ray(overlay: Overlay, ray: Ray, blocked_colour: str, width: float) -> None:
    overlay.line([ray.start, ray.stop], blocked_colour if ray.blocker else theme.GOOD, width)
    if ray.blocker:
        overlay.outline(ray.blocker.shape.points, blocked_colour, 2)
        overlay.line([ray.stop, ray.end], blocked_colour, 1, dashed=True)
        overlay.dot(ray.stop, 1.5 + width, blocked_colour, "white")
