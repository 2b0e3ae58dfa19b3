import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.formats.text_list.reader import read_list
from hulldown_core.formats.text_list.writer import list_text
from hulldown_core.text import UserError, render
from tests.samples import document, platoon

CATALOG = hulldown_scenarios.catalog()


def read(text, **options):
    return import_document([InputFile("list.txt", text.encode())], CATALOG, **options)


def tanks(text):
    return [" ".join((entry.type, *entry.cards)) for entry in read(text).document.tanks]


def notes(text, kind):
    return [render(note.message, "en") for note in read(text).notes if note.kind == kind]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PANTHER", ["panther"]),
        ("* panzer iv\n• Panzer 4\n- Pz.IV\n1. Panther\n2) Puma", ["panzer-iv"] * 3 + ["panther", "puma"]),
        ("2x Sherman 75", ["sherman-75"] * 2),
        ("2 x Sherman (76mm)", ["sherman-76"] * 2),
        ("Sherman 76mm x2", ["sherman-76"] * 2),
        ("Sherman (76) ×2 (50 pts)", ["sherman-76"] * 2),
        ("Sherman 76 (x2) [50]", ["sherman-76"] * 2),
        ("M10 2x", ["m10"] * 2),
        ("M10x2", ["m10"] * 2),
        ("x2 Comet", ["comet"] * 2),
        ("Comet 2", ["comet"] * 2),
        ("Panther 32", ["panther"]),
        ("3 T-34s", ["t-34"] * 3),
        ("dos T34/85", ["t-34-85"] * 2),
        ("two Panzer IVs", ["panzer-iv"] * 2),
        ("T34 85\nT-34 (85)\nT-34 (15)\nT-34 [85]\nT-34/76", ["t-34-85"] * 2 + ["t-34"] * 3),
        ("SU100 - 24 pts\nis2: 35\nISU 152 = 31 puntos", ["su-100", "is-2", "isu-152"]),
        ("76mm Sherman\nJackson", ["sherman-76", "m36-jackson"]),
        ("Firefly\nsherman v", ["sherman-firefly", "sherman-v"]),
        ("Tiger\nStuG", ["tiger-i", "stug-g"]),
        ("Panther + Barkmann + Schurzen", ["panther barkmann schurzen"]),
        ("Panther (32) with Bäke (6) and Schuerzen (+2)", ["panther bake schurzen"]),
        ("Panther w/ von Luck, tungsten shot", ["panther von-luck tungsten-shot"]),
        ("Panther con Artillero certero y botiquin", ["panther dead-eye-gunner medical-kit"]),
        ("Panther (Wittmann, Woll) - 50 pts", ["panther wittmann woll"]),
        ("Panther: deadeye gunner; add on armor", ["panther dead-eye-gunner add-on-armour"]),
        ("M10 with Seek, Strike, Destroy, Tool Kit", ["m10 seek-strike-destroy tool-kit"]),
        ("Pershing\n  \"War Daddy\" Pool\n  'Baby' Richards\nOller", ["pershing pool richards oller"]),
        ("Comet\n\tCrew: Ekins, Radley Walters\nUpgrades:\n - Tool kit", ["comet ekins radley-walters tool-kit"]),
        ("Panther\nCommander: Carius", ["panther carius"]),
        ("Comet + 2x Extra Ammunition", ["comet extra-ammunition extra-ammunition"]),
        ("2x Puma + Scout", ["puma scout"] * 2),
        ("Panther, 2 Puma", ["panther", "puma", "puma"]),
        ("Tank 1: Panther\nTank 2: Puma", ["panther", "puma"]),
        ("T-34\nM10", ["t-34", "m10-lend-lease"]),
        ("URSS\nM10", ["m10-lend-lease"]),
        ("M10 (Lend Lease)", ["m10-lend-lease"]),
        ("sherman-75\n+ tool-kit", ["sherman-75 tool-kit"]),
        ("```\n**Panther**\u00a0(32)\n```", ["panther"]),
    ],
)
def test_lists_as_people_type_them(text, expected):
    assert tanks(text) == expected


@pytest.mark.parametrize(
    ("title", "name", "nation", "limit"),
    [
        ("Able Platoon (US, 100 pts)", "Able Platoon", "usa", 100),
        ("# Kampfgruppe Meier - Germany - 75 points", "Kampfgruppe Meier", "germany", 75),
        ("German Panzer Platoon 100pts", "German Panzer Platoon", "germany", 100),
        ("**Los Lobos** | EE. UU. | 60 puntos", "Los Lobos", "usa", 60),
        ("Pelotón soviético a 80 puntos", "Pelotón soviético", "ussr", 80),
        ("BRITISH 48/100", "", "britain", 100),
        ("Germans (100)", "", "germany", 100),
        ("3 Troop [UK] 70-point list", "3 Troop", "britain", 70),
        ("Name: Los Lobos\nNación: Alemania\nLímite: 90", "Los Lobos", "germany", 90),
        ("Panther Platoon\n100 points", "Panther Platoon", "germany", 100),
        ("Trust us", "Trust us", "germany", 50),
    ],
)
def test_titles(title, name, nation, limit):
    listed = read(f"{title}\n\nPanther").document
    assert (listed.name, listed.nation, listed.limit, len(listed.tanks)) == (name, nation, limit, 1)


def test_points_are_recomputed_and_what_is_guessed_or_skipped_is_said():
    text = 'Scout\nPanther "Grete" (20)\nAnton - Puma\nWhat do you all think of this one?\nTotal: 30 pts'
    found = read(text).document
    assert [entry.name for entry in found.tanks] == ["Grete", "Anton"] and found.limit == 50
    assert notes(text, "flagged") == [f"The list says 30 points, but it comes to {32 + CATALOG.tank('puma').points}."]
    assert [note[:14] for note in notes(text, "skipped")] == ["line 1: “Scout", "line 4: “What "]
    assert "Germany" in " ".join(notes(text, "guessed")) and "call sign" in notes(text, "guessed")[0]


def test_a_misspelt_or_ambiguous_name_stays_flagged_until_the_user_says_what_it_means():
    text = "US 100 pts\n2x Sherman\nPershng + Tool Kti\n- Maus (99)\n  - Lucky Goat"
    assert tanks(text) == ["Sherman", "Sherman", "Pershng Tool Kti", "Maus Lucky Goat"]
    assert {issue.code for issue in check(read(text).document, CATALOG)} == {"unknown-tank", "unknown-card"}
    suggestions = {note.typed: [id_ for id_, _ in note.suggestions] for note in read(text).notes if note.typed}
    assert suggestions["Sherman"] == ["sherman-75", "sherman-76"] and suggestions["Maus"] == []
    assert (suggestions["Pershng"][0], suggestions["Tool Kti"][0]) == ("pershing", "tool-kit")
    assert [t.type for t in read(text, answers={"Sherman": "sherman-76"}).document.tanks][:2] == ["sherman-76"] * 2
    assert notes("M10 + camo net\n¿Qué os parece esta lista para el sábado?", "flagged") == [
        "line 1: “camo net” is not in the catalog. Did you mean Camouflage Netting?"
    ]
    assert tanks("Panter\nTiger II") == ["Panter", "Tiger II"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_saved_by_notepad(encoding):
    text = "Cañón, Alemania, 50 puntos\r\nPanther con Bäke\r\n"
    assert import_document([InputFile("a.txt", text.encode(encoding))], CATALOG) == read(text.replace("\r", ""))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999x Panther", "line 1: a list can have at most 500 tanks"),
        ("Panther + 999x Scout", "at most 100 cards"),
        ("Dear all,\nsee you on Saturday at the usual place!", "no tank was found"),
        ("Panther\n" + "".join(f"zz{n}\n" for n in range(300)), "hardly a list"),
        ("Panther " * 30_000, "at most 200000 characters"),
    ],
    ids=range(5),
)
def test_what_is_no_list_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


@pytest.mark.parametrize("markdown", [False, True])
def test_the_text_adds_up_and_says_why_it_is_not_legal(markdown):
    fields = platoon(("panther", "superb-commander"), ("panzer-iv",), nation="germany", limit=50, name="*A* & <b>")
    text = list_text(document(fields), CATALOG, "en", markdown)
    assert [line.rpartition("[")[2] for line in text.splitlines() if line.endswith("]")] == ["32]", "2]", "17]"]
    assert "Total: 51/50 points" in text and "NOT LEGAL: 51 points is 1 over the limit of 50." in text
    assert (r"\*A\* \& \<b\>" if markdown else "*A* & <b>") in text


free_text = st.text(st.sampled_from(list("añZ 19\n\"“”«'\\{}[]()*_`#+,:-<>&|x/")), min_size=1, max_size=12)
entries = st.fixed_dictionaries(
    {
        "type": st.sampled_from([tank.id for tank in CATALOG.tanks] + ["maus", "Sherman"]),
        "cards": st.lists(st.sampled_from([card.id for card in CATALOG.cards] + ["goat, lucky"]), max_size=4),
    },
    optional={"name": free_text, "notes": free_text},
)
platoons = st.fixed_dictionaries(
    {
        "nation": st.sampled_from(["usa", "germany", "britain", "ussr", "poland"]),
        "limit": st.integers(0, 2000),
        "tanks": st.lists(entries, max_size=4),
    },
    optional={"name": free_text, "player": free_text},
)


@pytest.mark.slow
@settings(max_examples=400)
@given(platoons, st.sampled_from(["en", "es"]), st.booleans())
def test_pasting_a_list_back_gives_the_same_platoon(fields, language, markdown):
    listed = [entry | {"id": f"tank-{n}"} for n, entry in enumerate(fields["tanks"], 1)]
    original = document(platoon() | fields | {"tanks": listed})
    back = read(list_text(original, CATALOG, language, markdown)).document
    assert dict(back.changed(catalog=None)) == dict(original)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_bundled_name_reads_back_with_no_id_beside_it(language):
    for nation in CATALOG.nations:
        cards = [card.id for card in CATALOG.cards if card.nation in (nation.id, "any")]
        lists = [(tank.id, *cards) for tank in CATALOG.tanks if tank.nation == nation.id]
        text = list_text(document(platoon(*lists, nation=nation.id)), CATALOG, language)
        assert "{" not in text and tanks(text) == [" ".join(entry) for entry in lists]


pieces = ["Panther", "T-34", "Sherman", "Bäke", "Total", "US", "pts", "with", "w/", "con", "Notes:", "Crew:", "Limit"]
pieces += [*'\n\n\n    \t+-*•()[]{}"“”\\:,/x×#|²٣\ue000\u2028ß', "0", "2", "76", "99999", "9" * 5000, "(" * 3000]


@pytest.mark.slow
@settings(max_examples=600)
@given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_gives_a_platoon_or_a_cause(text):
    try:
        found = read_list(text, CATALOG)
    except UserError as error:
        assert render(error.message, "es")
    else:
        assert document(found.document.model_dump(mode="json")).tanks == found.document.tanks
        assert all(render(note.message, "es") for note in found.notes)
