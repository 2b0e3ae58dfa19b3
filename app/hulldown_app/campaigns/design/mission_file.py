"""One mission of a campaign, as the table editor sees a file."""

import hulldown_scenarios
from hulldown_app.campaigns.host_page import campaign_in
from hulldown_app.open_file import OpenFile
from hulldown_core.campaign.edits import scenario_of, with_scenario
from hulldown_core.documents import Editable, Scenario
from hulldown_core.documents.campaign import Chapter


class MissionFile(OpenFile):
    """Its edits are the campaign's, and undo with them."""

    def __init__(self, campaign_file: OpenFile, mission: Chapter) -> None:
        super().__init__(scenario_of(campaign_in(campaign_file), mission), campaign_file.path)
        self._campaign_file = campaign_file
        self._id = mission.id
        campaign_file.changed.connect(self._follow)

    @property
    def mission(self) -> Chapter | None:
        """None once an undo has taken it out of the campaign."""
        node = campaign_in(self._campaign_file).nodes.get(self._id)
        return node if isinstance(node, Chapter) else None

    def edit(self, what: str, design: Editable) -> None:
        assert isinstance(design, Scenario)
        mission = self.mission
        if mission and design != self.design:
            campaign = campaign_in(self._campaign_file)
            self._campaign_file.edit(what, with_scenario(campaign, mission, design, hulldown_scenarios.catalog()))

    def _follow(self) -> None:
        if mission := self.mission:
            self.design = scenario_of(campaign_in(self._campaign_file), mission)
            self.changed.emit()
