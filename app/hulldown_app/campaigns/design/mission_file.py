"""One mission of a campaign, as the table editor sees a file."""

import hulldown_scenarios
from hulldown_app.campaigns.host_page import campaign_in
from hulldown_app.open_file import OpenFile
from hulldown_core.campaign.edits import scenario_of, with_scenario
from hulldown_core.documents import Editable, Scenario
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.lab.handicaps import with_tried
from hulldown_core.lab.mission_rosters import MissionRosters


class MissionFile(OpenFile):
    """Its edits are the campaign's, and undo with them."""

    in_campaign = True

    def __init__(self, campaign_file: OpenFile, mission: Chapter) -> None:
        super().__init__(scenario_of(campaign_in(campaign_file), mission), campaign_file.path)
        self._campaign_file = campaign_file
        self._id = mission.id
        self._find_rosters()
        campaign_file.changed.connect(self._follow)

    @property
    def mission(self) -> Chapter | None:
        """None once an undo has taken it out of the campaign."""
        node = campaign_in(self._campaign_file).nodes.get(self._id)
        return node if isinstance(node, Chapter) else None

    @property
    def imposed(self) -> Restrictions | None:
        return campaign_in(self._campaign_file).restrictions

    @property
    def catalog(self) -> Catalog:
        return catalog_for(self.design, self._campaign_file.catalog)

    def edit(self, what: str, design: Editable) -> None:
        assert isinstance(design, Scenario)
        mission = self.mission
        if mission and design != self.design:
            campaign = campaign_in(self._campaign_file)
            self._campaign_file.edit(what, with_scenario(campaign, mission, design, hulldown_scenarios.catalog()))

    def take_from_lab(self, what: str, tried: Editable) -> None:
        assert isinstance(tried, Scenario)
        if mission := self.mission:
            campaign = campaign_in(self._campaign_file)
            self._campaign_file.edit(what, with_tried(campaign, mission, tried, hulldown_scenarios.catalog()))

    def _follow(self) -> None:
        if mission := self.mission:
            self.design = scenario_of(campaign_in(self._campaign_file), mission)
            self._find_rosters()
            self.changed.emit()

    def _find_rosters(self) -> None:
        """Those that are known stay, unless the edit could change who comes here."""
        rosters = MissionRosters(campaign_in(self._campaign_file), self._id, hulldown_scenarios.catalog())
        if self.rosters is None or self.rosters.mark != rosters.mark:
            self.rosters = rosters
