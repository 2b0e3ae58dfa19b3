"""A club's profile: what its new files start with."""

from typing import Self

from pydantic import Field, ValidationError

from hulldown_core.documents import Campaign, Design, FlickScenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog, CatalogFile
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.model import Model
from hulldown_core.documents.skirmish import HouseRules


class Club(Model):
    rules: HouseRules = Field(default_factory=HouseRules)
    physics: Physics = Field(default_factory=Physics)
    catalog: str = ""  # the path of a catalog file

    @classmethod
    def from_json(cls, text: str) -> Self:
        """A damaged profile is the default one."""
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            return cls()

    def start(self, blank: Design | Campaign, catalog: CatalogFile | None, bundled: Catalog) -> Design | Campaign:
        """The new file carries whatever the club's catalog adds to the bundled one or changes in it."""
        if isinstance(blank, FlickScenario):
            return blank.changed(physics=self.physics) if self.physics.model_fields_set else blank
        if isinstance(blank, SkirmishScenario) and self.rules.model_fields_set:
            blank = blank.changed(rules=self.rules)
        if catalog is None or (isinstance(blank, Campaign) and blank.game == "flick"):
            return blank
        own = {
            kind: [e for e in getattr(catalog, kind) if e not in getattr(bundled, kind)]
            for kind in ("nations", "tanks", "cards")
        }
        deck = {"criticals": catalog.criticals} if "criticals" in catalog.model_fields_set else {}
        return blank.changed(catalog=own | deck)
