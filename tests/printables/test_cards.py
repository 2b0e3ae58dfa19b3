import json
import re
from importlib.resources import files
from itertools import cycle

import pytest
from PIL import Image

from hulldown_core.documents.reader import FileError
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import render
from hulldown_printables.options import CARD_SIZES
from hulldown_printables.photos import from_data_url, to_data_url
from tests.printables.printing import CATALOG, packed, printed
from tests.reading_pdfs import darkness, outlines, page_texts, sized, text_of, writings
from tests.samples import document, platoon

RAW = json.loads((files("hulldown_scenarios") / "catalog.json").read_text("utf-8"))


def test_a_card_shows_its_figures_with_upgrades_folded_in():
    tank = ["sherman-76", "boggs", "mason", "improvised-armour", "aggressive-commander"]
    card = text_of(printed(platoon(tank, name="Able", player="Ana"), "tank-cards"))
    assert "Initiative 6/7 move/shoot Attack 6 (5+1) Defence 2 (1+1) Hull 7 (6+1)" in card
    assert "Sherman (76mm) t1 40 pts Ana Able United States Gung Ho: Its speed" in card and card.count("☐") == 4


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
    found = re.findall(r"Initiative ([\d/]+) \S* ?Attack (\d+) \S* ?Defence (\d+) \S* ?Hull (\d+)", text)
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
@pytest.mark.parametrize(
    ("paper", "size"), [("a4", "standard"), ("letter", "standard"), ("a4", "mini"), ("a4", "tarot")]
)
def test_no_bundled_card_has_text_outside_its_box_or_over_other_text(language, paper, size):
    made = packed(CATALOG, language=language, paper=paper, card_size=CARD_SIZES[size])
    assert assert_text_stays_on_its_cards(made, CARD_SIZES[size]) == 27 + 77 + 32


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
    assert all(name.strip() in text for name in (fields["name"], fields["player"], "sign " * 40))
    assert text.count("W") == 300 and re.findall(r"note(\d+)", text) == [str(n) for n in range(400)]


def test_unknown_ids_print_too():
    assert "no tank “maus”" in text_of(printed(platoon(["maus", "jetpack"]), "tank-cards"))


def test_the_critical_deck_has_every_copy():
    text = text_of(printed(CATALOG, "criticals"))
    assert {c["id"]: text.count(f"{c['name']['en']} Critical") for c in RAW["criticals"]} == {
        c["id"]: c["copies"] for c in RAW["criticals"]
    }


def test_each_copy_of_an_upgrade_names_its_owner_and_its_tank():
    text = text_of(printed(platoon(["m10", "tool-kit"], ["m10", "tool-kit"], player="Ana"), "upgrade-cards"))
    assert re.findall(r"Tool Kit Equipment 1 pts Ana (\w+)", text) == ["t1", "t2"]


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
    assert from_data_url(to_data_url(tmp_path / "photo.jpg")).size == (300, 600)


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
    assert "picture of t1 is damaged" in render(made.warnings[0], "en") and "M10" in page_texts(made.pdf)[1]


def test_a_tank_with_no_call_sign_is_not_called_in_english_on_a_spanish_card():
    fields = platoon(["m10"])
    fields["tanks"][0]["id"] = "tank-2"
    text = text_of(printed(fields, "tank-cards", language="es"))
    assert "Tanque 2" in text and "tank-2" not in text
