"""A club's profile: what its new files start with."""

from typing import Self

from pydantic import Field, ValidationError

from hulldown_core.documents import Campaign, Design, FlickScenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog, CatalogFile
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.model import Model
from hulldown_core.documents.platoon import PlatoonFile
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.skirmish import HouseRules


class Club(Model):
    """The house rules, the table and the catalog that a club plays with."""

    rules: HouseRules = Field(default_factory=HouseRules)
    physics: Physics = Field(default_factory=Physics)
    restrictions: Restrictions | None = None
    catalog: str = ""  # the path of a catalog file

    @classmethod
    def from_json(cls, text: str) -> Self:
        """A damaged profile is the default one."""
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            return cls()

    def start(self, blank: Design | Campaign, catalog: CatalogFile | None, bundled: Catalog) -> Design | Campaign:
        """A new file, as this club starts one."""
        if isinstance(blank, FlickScenario) and self.physics.model_fields_set:
            blank = blank.changed(physics=self.physics)
        if isinstance(blank, SkirmishScenario) and self.rules.model_fields_set:
            blank = blank.changed(rules=self.rules)
        if isinstance(blank, PlatoonFile | SkirmishScenario):
            blank = blank.restricted_by(self.restrictions)
        if isinstance(blank, Campaign) and blank.game == "skirmish":
            blank = blank.changed(restrictions=self.restrictions)
        if catalog is None or blank.game == "flick":
            return blank
        if isinstance(blank, PlatoonFile):  # it takes in those that it uses, whereas a mission's lab draws on them all
            catalog = catalog.changed(tanks=(), cards=())
        return blank.changed(catalog=_own_entries(catalog, bundled))


def _own_entries(catalog: Catalog, bundled: Catalog) -> dict[str, object]:
    """Whatever the club's catalog adds to the bundled one or changes in it. A critical deck counts whole."""
    described = bundled.under(catalog)
    own: dict[str, object] = {
        "nations": [nation for nation in catalog.nations if nation not in bundled.nations],
        "tanks": [tank for tank in catalog.tanks if described.tank(tank.id) != bundled.tank(tank.id)],
        "cards": [card for card in catalog.cards if card not in bundled.cards],
    }
    if "criticals" in catalog.model_fields_set:
        own["criticals"] = catalog.criticals
    return own
