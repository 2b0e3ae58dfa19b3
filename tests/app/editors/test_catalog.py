import json

import pytest

import hulldown_scenarios
from hulldown_app.editors.forms.labels import FIELDS, VALUES
from hulldown_app.editors.forms.part_form import PartForm
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.effects import Effect
from hulldown_core.documents.field_specs import field_specs, starter, variants
from hulldown_core.documents.writer import save
from hulldown_core.skirmish.kit import kit_of
from tests.app.user import CTRL, Key
from tests.reading_pdfs import text_of
from tests.samples import document, raw


def printed(preview):
    return text_of(preview.pdf) if preview.pdf else ""


@pytest.mark.slow
@pytest.mark.parametrize("kind", variants(Effect))
def test_every_effect_has_a_form_with_all_its_fields_in_words(user, kind):
    model = variants(Effect)[kind]
    PartForm(model, print).display(starter(model, type=kind))
    for name, spec in field_specs(model).items():
        if name != "type":
            assert name in FIELDS
            assert all(isinstance(option, int) or option in VALUES for option in spec.options)


@pytest.mark.slow
def test_an_invented_card_reaches_a_new_platoon_through_the_club_profile(user, tmp_path):
    user.window.open_new_catalog()
    editor = user.page
    user.tab(editor.tabs, 1)
    user.press("New")
    user.fill(editor.form.name, "Long Barrel")
    user.choose(editor.form.form.fields["slot"], "Equipment")
    user.press("Add an effect…")
    user.press("Add")
    user.fill(editor.form.effects.cards.forms[0].fields["by"], "2")
    user.qtbot.waitUntil(lambda: "Long Barrel" in printed(editor.preview) and "+2" in printed(editor.preview))
    with user.answering(tmp_path / "club.json"):
        user.key(Key.Key_S, CTRL)

    user.window.edit_club()
    user.fill(user.top.rules.fields["arrow_shaft"], "10")
    with user.answering(tmp_path / "club.json"):
        user.press("Choose a catalog…")
    user.press("OK")
    user.tab(user.window.tabs.tabBar(), 0)
    user.press("New skirmish mission")
    assert user.design.rules.arrow_shaft == 100
    user.key(Key.Key_N, CTRL)
    user.pick(user.page.catalog_list, "M10")
    user.tab(user.page.catalog_list.tabs, 1)
    user.pick(user.page.catalog_list, "Long Barrel")
    assert kit_of(user.design.tanks[0], user.window.workspace.file.catalog).attack == 5 + 2


def test_a_value_that_cannot_be_is_refused_in_words(user):
    user.window.open_new_catalog()
    user.tab(user.page.tabs, 3)
    user.fill(user.page.form.form.fields["colour"], "green")
    assert "colour: must be a colour such as" in user.screen and not user.window.workspace.file.modified


def test_a_file_keeps_its_old_points_until_the_update_is_accepted(user, tmp_path):
    bundled = hulldown_scenarios.catalog()
    old = bundled.changed(tanks=[tank.changed(points=tank.points - 3) for tank in bundled.tanks])
    path = tmp_path / "old.json"
    save(carrying(document(raw("platoon")), old), path)
    before = json.loads(path.read_text("utf-8"))
    user.window.open_path(path)
    assert "43 of 50" in user.screen and "2 entries in this file differ" in user.screen
    user.press("Review…")
    assert "Points: 17 → 20" in user.screen
    user.press("Sherman (76mm)")
    user.press("Update the ticked ones")
    assert "46 of 50" in user.screen and json.loads(path.read_text("utf-8")) == before
