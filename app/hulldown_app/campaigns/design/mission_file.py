"""One mission of a campaign, as the table editor sees a file. Its edits are the campaign's, and undo with them."""

import hulldown_scenarios
from hulldown_app.open_file import OpenFile
from hulldown_core.campaign.edits import scenario_of, with_scenario
from hulldown_core.documents import Campaign, Editable, FlickScenario, SkirmishScenario
from hulldown_core.documents.campaign import Chapter


class MissionFile(OpenFile):
    def __init__(self, whole: OpenFile, mission: Chapter) -> None:
        assert isinstance(whole.design, Campaign)
        super().__init__(scenario_of(whole.design, mission), whole.path)
        self._whole, self._id = whole, mission.id
        whole.changed.connect(self._follow)

    @property
    def mission(self) -> Chapter | None:
        """None once an undo has taken it out of the campaign."""
        assert isinstance(self._whole.design, Campaign)
        return next((mission for mission in self._whole.design.missions if mission.id == self._id), None)

    def edit(self, what: str, design: Editable) -> None:
        campaign = self._whole.design
        assert isinstance(campaign, Campaign) and isinstance(design, SkirmishScenario | FlickScenario)
        if design != self.design and (mission := self.mission):
            self._whole.edit(what, with_scenario(campaign, mission, design, hulldown_scenarios.catalog()))

    def _follow(self) -> None:
        assert isinstance(self._whole.design, Campaign)
        if mission := self.mission:
            self.design = scenario_of(self._whole.design, mission)
            self.changed.emit()
