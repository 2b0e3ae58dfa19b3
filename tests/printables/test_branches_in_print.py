"""A booklet states each branch's reward, each mission's own limit, and the reserves."""

from tests.core.campaign.test_branches import side, two_missions, with_limit
from tests.printables.printing import printed
from tests.reading_pdfs import text_of


def test_the_booklet_has_rewards_limits_and_reserves():
    campaign = with_limit(two_missions(), 1, 0, 60, keeps_limit=True)
    side(campaign, 1, 1)["reserves"] = {"share": 0.25, "turn": 2}
    text = " ".join(text_of(printed(campaign, "story", "all-missions")).split())
    assert (
        "If Them wins, turn to page 2 (b) On Us: −5 points in the next mission. Them: +10 points in the next mission."
        in text
    )
    assert "On any other result, turn to page 2 (b)" in text
    assert "Us: a limit of 60 points, in place of the budget." in text
    assert "at least 25% of the platoon's points" in text
