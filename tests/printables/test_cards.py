import json
import re
from importlib.resources import files
from itertools import cycle, pairwise

import pytest
from PIL import Image, ImageCms

from hulldown_core.art.markers import LIVERIES
from hulldown_core.documents.reader import FileError, load
from hulldown_core.editing.catalog_updates import differences
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import render
from hulldown_printables.options import CARD_SIZES
from hulldown_printables.photos import from_data_url, to_data_url
from tests.printables.printing import CATALOG, packed, printed
from tests.reading_pdfs import darkness, outlines, page_texts, sized, text_of, type_sizes, writings
from tests.samples import DATA, document, platoon, raw

RAW = json.loads((files("hulldown_scenarios") / "catalog.json").read_text("utf-8"))


def test_a_card_shows_its_figures_with_upgrades_folded_in():
    tank = ["sherman-76", "boggs", "mason", "improvised-armour", "aggressive-commander"]
    card = text_of(printed(platoon(tank, name="Able", player="Ana"), "tank-cards"))
    assert "INITIATIVE 6/7 move/shoot ATTACK 6 (5+1) DEFENCE 2 (1+1) HULL 7 (6+1)" in card
    assert card.startswith("Sherman (76mm) United States · 4 crew slots 40 POINTS") and "Ana · Able" in card
    assert "1 2 3 4 5 6 7 GUNG HO Its speed" in card and card.count("☐") == 4


def by_arithmetic(tank, effects):
    def total(figure, phase=None):
        value = tank[figure]
        for effect in effects:
            if effect["type"] == figure and not effect.get("when") and effect.get("phase", phase) == phase:
                value += effect["by"]
        return max(0, value)

    initiative = "/".join(dict.fromkeys(str(total("initiative", phase)) for phase in ("movement", "shooting")))
    return initiative, *(str(total(figure)) for figure in ("attack", "defence", "hull"))


def test_the_figures_are_right_for_every_tank_and_every_card():
    ids = [[tank["id"]] for tank in RAW["tanks"]]
    expected = [by_arithmetic(tank, []) for tank in RAW["tanks"]]
    for tank, card in zip(cycle(RAW["tanks"]), RAW["cards"]):
        ids.append([tank["id"], card["id"]])
        expected.append(by_arithmetic(tank, card["effects"]))
    text = text_of(printed(platoon(*ids), "tank-cards"))
    found = re.findall(r"INITIATIVE ([\d/]+) \S* ?ATTACK (\d+) \S* ?DEFENCE (\d+) \S* ?HULL (\d+)", text)
    assert found == expected


def assert_text_stays_on_its_cards(made, size):
    cards = 0
    for page in range(made.pages):
        frames = sized(outlines(made.pdf, page), *size)
        runs = [(words, box) for words, box, _ in writings(made.pdf, page) if words and "100" not in words]
        for frame in frames:
            own = [box for _, box in runs if frame.overlaps(box)]
            assert own and all(frame.holds(box, 1.2) for box in own)
            assert not any(a.overlaps(b) for index, a in enumerate(own) for b in own[:index])
        assert all(any(frame.holds(box) for frame in frames) for _, box in runs)
        cards += len(frames)
    return cards


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(("paper", "size"), [("letter", "standard"), ("a4", "bridge"), ("a4", "mini")])
def test_no_bundled_card_has_text_outside_its_box_or_over_other_text(language, paper, size):
    made = packed(CATALOG, language=language, paper=paper, card_size=CARD_SIZES[size])
    assert assert_text_stays_on_its_cards(made, CARD_SIZES[size]) == 27 + 77 + 32
    assert made.warnings == []
    assert [run for page in range(made.pages) for run in type_sizes(made.pdf, page) if run[1] < 6.999] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_long_text_continues_on_more_cards_and_none_is_lost(language):
    made = packed(platoon(["pershing", *(card.id for card in CATALOG.cards)]), "tank-cards", language=language)
    assert assert_text_stays_on_its_cards(made, (63, 88)) > 3
    text = text_of(made.pdf)
    assert [card.id for card in CATALOG.cards if render(card_text(card, CATALOG), language) not in text] == []


def test_names_and_notes_of_any_length_are_whole_somewhere_on_the_card():
    fields = platoon(["m10"], name="platoon " * 30, player="player " * 30)
    fields["tanks"][0] |= {"name": "sign " * 40, "notes": "W" * 300 + "".join(f" note{n}" for n in range(400))}
    made = packed(fields, "tank-cards")
    text = text_of(made.pdf)
    assert assert_text_stays_on_its_cards(made, (63, 88)) > 1
    assert all(text.count(f"{word} ") >= count for word, count in (("platoon", 30), ("player", 30), ("sign", 40)))
    assert text.count("W") == 300 and re.findall(r"note(\d+)", text) == [str(n) for n in range(400)]


def test_unknown_ids_print_too():
    assert "no tank “maus”" in text_of(printed(platoon(["maus", "jetpack"]), "tank-cards"))


def test_the_critical_deck_has_every_copy():
    text = text_of(printed(CATALOG, "criticals"))
    assert {c["id"]: text.count(f"{c['name']['en']} Critical") for c in RAW["criticals"]} == {
        c["id"]: c["copies"] for c in RAW["criticals"]
    }


def test_each_copy_of_an_upgrade_names_its_owner_and_its_tank():
    fields = platoon(["m10", "tool-kit"], ["m10", "tool-kit"], player="Ana")
    for tank, name in zip(fields["tanks"], ("Fox", "Owl"), strict=True):
        tank["name"] = name
    text = text_of(printed(fields, "upgrade-cards"))
    assert re.findall(r"Tool Kit Equipment .*? (\d) (\w+) Ana", text) == [("1", "Fox"), ("2", "Owl")]


def with_picture(url):
    fields = platoon(["m10"])
    fields["tanks"][0]["picture"] = url
    return document(fields)


def test_a_picture_replaces_the_silhouette_undistorted(tmp_path):
    Image.new("RGB", (3000, 3000), "black").save(tmp_path / "square.jpg")
    black = darkness(printed(with_picture(to_data_url(tmp_path / "square.jpg")), "tank-cards"), 0, 4) > 0.97
    assert black.sum(0).max() == pytest.approx(black.sum(1).max(), abs=2) and black.sum(0).max() > 4 * 20


def test_a_phones_photo_is_turned_upright_and_made_small(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was on its side
    Image.new("RGB", (4000, 2000)).save(tmp_path / "photo.jpg", exif=exif)
    assert from_data_url(to_data_url(tmp_path / "photo.jpg")).size == (750, 1500)


@pytest.mark.parametrize(
    ("mode", "suffix"), [("RGBA", "png"), ("P", "gif"), ("CMYK", "jpg"), ("L", "bmp"), ("RGB", "webp")]
)
def test_pictures_of_every_usual_kind(tmp_path, mode, suffix):
    Image.new("RGBA", (40, 20), (90, 90, 90, 128 if mode == "RGBA" else 255)).convert(mode).save(
        tmp_path / f"p.{suffix}"
    )
    pixel = from_data_url(to_data_url(tmp_path / f"p.{suffix}")).getpixel((5, 5))
    assert pixel == pytest.approx((90, 90, 90, 128)[: 3 + (mode == "RGBA")], abs=14)


def test_a_bad_picture_is_named(tmp_path):
    Image.effect_noise((200, 200), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:900])
    with pytest.raises(FileError, match=r"cut\.png: this is not a whole PNG"):
        to_data_url(tmp_path / "cut.png")
    made = packed(with_picture("data:image/png;base64,AAAA"))
    assert "picture of Tank 1 is damaged" in render(made.warnings[0], "en") and "M10" in page_texts(made.pdf)[1]


def test_a_tank_with_no_call_sign_is_not_called_in_english_on_a_spanish_card():
    fields = platoon(["m10"])
    fields["tanks"][0]["id"] = "tank-2"
    text = text_of(printed(fields, "tank-cards", language="es"))
    assert "Tanque 1" in text and "tank-2" not in text


def card_of(card_id, **options):
    return text_of(printed(platoon(["t-34-85", card_id]), "upgrade-cards", **options))


@pytest.mark.parametrize(
    ("card", "headlines"),
    [
        ("inspired-commander", "INITIATIVE +2 Moving and shooting"),
        ("racing-driver", "INITIATIVE +2 When moving INITIATIVE −1 When shooting"),
        ("arrowhead-shot", "ATTACK +1 At close range, one use"),
        ("precise-loader", "RE-ROLL 1 DIE In attack, once a turn"),
    ],
)
def test_a_card_leads_with_its_effects(card, headlines):
    assert re.search(f"POINTS? {re.escape(headlines)} ", card_of(card))


def test_a_home_made_card_has_headlines_flavour_and_a_true_minus():
    card = {"id": "worn", "name": "Worn Tracks", "slot": "engine", "points": -2, "flavour": "They squeal."}
    card |= {"effects": [{"type": "defence", "by": -1, "when": ["moved"]}], "text": "It cannot reverse."}
    text = text_of(printed(platoon(["m10", "worn"]) | {"catalog": {"cards": [card]}}, "upgrade-cards"))
    assert "−2 POINTS DEFENCE −1 In a turn in which it moved SPECIAL RULE" in text
    assert "It cannot reverse. (not simulated) They squeal." in text


def test_a_keyword_that_does_nothing_under_the_rules_in_force_is_left_off():
    fields = raw("skirmish")
    fields["sides"][0]["platoon"] = {"nation": "ussr", "tanks": [{"id": "lone", "type": "t-34-85"}]}
    assert "COORDINATED" not in text_of(printed(fields | {"rules": {}}, "tank-cards"))
    assert "COORDINATED FIRE" in text_of(printed(fields | {"rules": {"coordinated_fire": "keyword"}}, "tank-cards"))


def test_a_small_card_names_what_a_standard_one_explains():
    text = text_of(printed(platoon(["tiger-i", "schurzen"]), "tank-cards", card_size=CARD_SIZES["mini"]))
    assert "BLITZKRIEG · HEAVY ☐ Schürzen (1)" in text and "side shot" not in text


@pytest.mark.parametrize("hull", [1, 9, 13, 30])
@pytest.mark.parametrize("size", [(41, 63), (63, 88), (105, 148)])
def test_any_hull_fits_any_card(hull, size):
    tank = RAW["tanks"][0] | {"id": "own", "hull": hull}
    made = packed(
        platoon(["own"], nation=tank["nation"]) | {"catalog": {"tanks": [tank]}}, "tank-cards", card_size=size
    )
    assert assert_text_stays_on_its_cards(made, size) == 1


@pytest.mark.parametrize(("ink", "side", "most"), [("colour", 1, 0.10), ("low", 0, 0.12)], ids=["a back", "low ink"])
def test_ink_is_spared(ink, side, most):
    pdf = printed(platoon(["panther"], nation="germany"), "tank-cards", sides="long-edge", ink=ink)
    (front,) = sized(outlines(pdf, 0), 63, 88)
    card = front._replace(west=210 - front.east, east=210 - front.west) if side else front
    assert 0.02 < darkness(pdf, side, 6, card).mean() < most


def lightness(colour):
    """CIE L*, which is all that is left in grey, and what every kind of colour blindness keeps best."""
    swatch = Image.new("RGB", (1, 1), colour)
    to_lab = ImageCms.buildTransform(ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"), "RGB", "LAB")
    return ImageCms.applyTransform(swatch, to_lab).getpixel((0, 0))[0] / 2.55


@pytest.mark.parametrize("things", [LIVERIES.values(), CATALOG.nations], ids=["sides", "nations"])
def test_colours_stay_apart_in_grey(things):
    assert min(b - a for a, b in pairwise(sorted(lightness(thing.colour) for thing in things))) > 14


def test_a_released_file_takes_the_nations_colours_with_no_offer_to_update():
    released = load(DATA / "frozen" / "platoon-1.json")
    (carried,) = released.catalog.nations
    assert carried.colour != CATALOG.nation(carried.id).colour
    assert CATALOG.under(released.catalog).nation(carried.id) == CATALOG.nation(carried.id)
    assert [
        change for change in differences(released.catalog, CATALOG, CATALOG, {}) if change.section == "nations"
    ] == []
    own = released.catalog.changed(nations=[carried.changed(colour="#123456")])
    assert CATALOG.under(own).nation(carried.id).colour == "#123456"
