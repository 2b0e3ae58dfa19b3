"""A scenario of either game as a scene."""

from hulldown_core.art.scene import Scene, Sprite
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.things import things
from hulldown_core.games import scene_of
from hulldown_core.geometry import circle


def editable_scene(scenario: Scenario, base: Catalog) -> Scene:
    """With a blank sprite for each thing that has none, so that zones and flags can be picked up too."""
    drawn = scene_of(scenario, base)
    known = {sprite.id for sprite in drawn.sprites}
    blank = [thing for thing in things(scenario).values() if thing.id not in known]
    behind = [Sprite(t.id, "marker", t.label, t.pose, t.outline, []) for t in blank if t.outline]
    in_front = [Sprite(t.id, "marker", t.label, t.pose, circle((0, 0), 14), []) for t in blank if not t.outline]
    return drawn._replace(sprites=[*behind, *drawn.sprites, *in_front])
