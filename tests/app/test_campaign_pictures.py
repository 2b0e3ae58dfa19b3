"""The designer chooses the booklet's pictures in the campaign's editor."""

import pytest
from PIL import Image

from hulldown_app.campaigns.design import picture_field


@pytest.mark.slow
def test_a_cover_and_a_missions_picture_are_chosen_removed_and_undone(user, tmp_path, monkeypatch):
    Image.new("RGB", (60, 40), "red").save(tmp_path / "red.png")
    monkeypatch.setattr(picture_field, "ask_to_open", lambda *_: tmp_path / "red.png")
    user.press("New skirmish campaign")
    designer = user.page
    user.press("Cover picture…")
    assert designer.campaign.picture.startswith("data:image/jpeg")
    designer.general.picture.remove.click()
    assert designer.campaign.picture is None
    designer.file.history.undo()
    assert designer.campaign.picture and designer.general.picture.remove.isVisible()
    user.menu(designer.menu, "The Sawmill")
    designer.node.mission.picture.choose.click()
    assert designer.campaign.missions[0].picture == designer.campaign.picture
