import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.formats.text_list.writer import list_text
from hulldown_core.text import UserError, render
from tests.core.formats.importing import read_list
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
        ("2x T-34 (85)\n2 T-34 (85)\n2x T-34 (36)", ["t-34-85"] * 4 + ["t-34"] * 2),
        ("2 Shermans (76)\n50 - 2 Sherman (75)s", ["sherman-76"] * 2 + ["sherman-75"] * 2),
        ("#1 Panther\n#2 Puma\n3\ufe0f\u20e3 StuG", ["panther", "puma", "stug-g"]),
        ("a pair of Comets\n2 off Achilles", ["comet"] * 2 + ["achilles"] * 2),
        (
            "Puma -> Scout\nTiger = Wittmann\nPanther mit Schürzen",
            ["puma scout", "tiger-i wittmann", "panther schurzen"],
        ),
        ("Wittmann in a Tiger\nBarkmann's Panther", ["tiger-i wittmann", "panther barkmann"]),
        ("M10 (no upgrades)\nM36 - naked\nUpgrades: none", ["m10", "m36-jackson"]),
        ("Dos T-34 con Extintor cada uno\nUn SU-85 sin mejoras", ["t-34 fire-extinguisher"] * 2 + ["su-85"]),
        ("3 Pumas, one with Scout, another with Tool Kit", ["puma scout", "puma tool-kit", "puma"]),
        ("Hola, llevo dos Pumas y un Tiger con Wittmann a 100 puntos", ["puma", "puma", "tiger-i wittmann"]),
        (
            "|#|Tank|Qty|Cards|\n|-|-|-|-|\n|1|Tiger|1|Tool Kit, Scout|\n|2|Puma|2|-|",
            ["tiger-i tool-kit scout", "puma", "puma"],
        ),
        ("Tanque\tMejoras\tPuntos\nIS-2\tComisario\t40\n\tExtintor\t1", ["is-2 komissar fire-extinguisher"]),
        ("Panther\tTool Kit\t33\nSherman\t76\nPuma\tx2", ["panther tool-kit", "sherman-76", "puma", "puma"]),
        ("Unit;Cost\nPanther;32\nTool Kit;1\nPuma;16", ["panther tool-kit", "puma"]),
        ("[list]\n[*]Panther + Tool Kit\n[*][color=red]Puma[/color]\n[/list]", ["panther tool-kit", "puma"]),
        ("2x Puma (1 with Scout)", ["puma scout", "puma"]),
        ("## Panther [33 pts]\n- Tool Kit\n## Puma [16 pts]", ["panther tool-kit", "puma"]),
        ("```\n**Panther**\u00a0(32)\n```", ["panther"]),
    ],
)
def test_lists_as_people_type_them(text, expected):
    assert tanks(text) == expected


DESIGNATIONS = {
    "tiger-i": [
        "PzKpfw VI Tiger Ausf. E",
        "Pz.Kpfw. VI Tiger (Sd.Kfz. 181)",
        "Tiger I late",
        "Tigre I",
        "Tiger 8,8 cm L/56",
    ],
    "panther": ["Panzerkampfwagen V Panther (Ausf. G)", "Panther A", "Panther, Ausf. G", "Pz V Ausf. D"],
    "jagdpanther": ["Jagdpanzer V Jagdpanther", "SdKfz 173 Jagdpanther"],
    "panzer-iv": ["PzKpfw IV Ausf. H", "Pz IV J", "Panzer Mk IV"],
    "stug-g": ["StuG III Ausf. G", "Sturmgeschutz III G", "Sturmgeschuetz 40 Ausf G"],
    "puma": ["SdKfz 234/2 Puma armoured car"],
    "pak-wagen": ["Sd.Kfz. 234/4 Pak-Wagen"],
    "sherman-75": ["M4A3 Sherman 75", "M4A1 Sherman", "Medium Tank M4A3 (75mm)"],
    "sherman-76": [
        "M4A1 Sherman 76",
        "Sherman M4A1 (76)",
        "M4A1(76)W Sherman",
        "M4A3E8 Sherman Easy Eight",
        "Sherman (M4A1, 76mm)",
        'M4A3 "Easy Eight"',
    ],
    "pershing": ["M26 Pershing heavy tank"],
    "super-pershing": ["Super Pershing (T26E4)"],
    "m10": ["M10 Wolverine TD", "3in GMC M10"],
    "m36-jackson": ["M36 Jackson GMC", "Cazacarros M36"],
    "comet": ["A34 Comet Mk I"],
    "cromwell": ["Cruiser Tank Mk VIII Cromwell (A27M)"],
    "sherman-firefly": ["Sherman Mk VC Firefly", "Sherman Firefly VC 17 pounder"],
    "sherman-v": ["M4A4 Sherman V"],
    "achilles": ["M10 17pdr Achilles"],
    "t-34": ["T-34/76 obr. 1942", "T-34 (1943)", "T-34 M1943", "T-34/76 mod.42"],
    "t-34-85": ["T-34-85 mod. 1944"],
    "su-85": ["SU-85 tank destroyer"],
    "su-100": ["Cazacarros SU-100"],
    "is-85": ["IS-1 (IS-85)"],
    "is-2": ["JS-2 Stalin", "IS-2 (1944)"],
    "isu-122": ["ISU-122 assault gun"],
    "isu-152": ["ISU-152 Zveroboy"],
    "m10-lend-lease": ["M10 Wolverine"],
}


@pytest.mark.parametrize("tank", CATALOG.tanks, ids=lambda tank: tank.id)
def test_full_designations_find_their_tank_with_no_doubt(tank):
    names = DESIGNATIONS[tank.id]
    found = read_list("\n".join([f"Nation: {tank.nation}", "Limit: 500", *names]), CATALOG)
    assert [entry.type for entry in found.document.tanks] == [tank.id] * len(names) and not found.notes


def test_a_tank_that_is_only_like_a_known_one_stays_flagged():
    names = ["Tiger II", "King Tiger", "PzKpfw VI Ausf. B", "Panzer III", "Jagdpanzer IV", "StuG IV", "Panzer IV/70"]
    names += ["M4A3E2 Jumbo", "SU-76", "SU-122", "IS-3", "T-34/57", "Sd.Kfz. 234", "Sherman", "Tiger 2"]
    names += [
        "Panzer 38(t)",
        "Tiger (P)",
        "Bergepanther Ausf. G",
        "Panzer IV L/70",
        "Puma but painted as a later model",
    ]
    text = "\n".join(["Germany 100 pts", *names])
    assert tanks(text) == names and len(notes(text, "flagged")) == len(names)


def test_a_home_made_tank_is_found_by_the_names_that_it_was_given():
    hetzer = CATALOG.tank("stug-g").changed(id="hetzer", name="Hetzer", aliases=("Jagdpanzer 38(t)", "G-13"))
    catalog = CATALOG.changed(tanks=(*CATALOG.tanks, hetzer))
    listed = read_list("Jagdpanzer 38(t) Hetzer\nG13", catalog).document
    assert [entry.type for entry in listed.tanks] == ["hetzer"] * 2


@pytest.mark.parametrize(
    ("text", "expected", "guess"),
    [
        ("33 - Tiger I\n33pts Tiger\n[33] Tiger\n(33) Tiger\n33\tTiger\n33: Tiger", ["tiger-i"] * 6, None),
        ("35 - Panther, Superb Commander, Tool Kit", ["panther superb-commander tool-kit"], None),
        ("34 - 2x Panzer IV", ["panzer-iv"] * 2, None),
        ("Puma\n  3 - Scout", ["puma scout"], None),
        ("Puma\n14 - Hetzer", ["puma", "Hetzer"], None),
        ("3 StuG\n2 IS-2", ["stug-g"] * 3 + ["is-2"] * 2, None),
        ("Panther, Panther", ["panther"] * 2, None),
        ("Hetzer, Panther", ["Hetzer", "panther"], None),
        ("[3/5/25, 18:02] Ana: Llevo dos Panthers y un Tigre", ["panther", "panther", "tiger-i"], None),
        ("Puma\nHetzer:\n  - Tool Kit", ["puma", "Hetzer tool-kit"], None),
        ("Puma\n  3 Scout", ["puma scout"], "The 3 before “Scout” is taken for its cost"),
        ("36 Tiger", ["tiger-i"], "The 36 before “Tiger” is taken for its cost"),
        ("24 T-34/85", ["t-34-85"], "The 24 before “T-34/85” is taken for its cost"),  # its price is 25
        ("12 T-34", ["t-34"] * 12, "The 12 before “T-34” is taken for how many"),
        ("2 - Puma", ["puma"] * 2, "The 2 before “Puma” is taken for how many"),
        ("1 - Tiger\n2 - Puma", ["tiger-i", "puma"], "The 2 before “Puma” is taken for its place"),
        ("16, Puma\n33; Tiger\n49 - Total", ["puma", "tiger-i"], None),
        ("Tank, Cruiser, Comet I (A34)", ["comet"], None),
        ("Puma - 2", ["puma"] * 2, "“Puma - 2” is read as 2 × Puma"),
        ("Puma + 2 Tool Kit", ["puma tool-kit tool-kit"], "The 2 before “Tool Kit” is taken for how many"),
        ("Tiger\n[Reserve]\nPuma", ["tiger-i", "puma"], "“[Reserve]” is taken for a heading"),
        ("Puma (2)", ["puma"] * 2, "“Puma (2)” is read as 2 × Puma"),
        ("M4A3 (105)", ["sherman-75"], "“M4A3 (105)” is read as Sherman (75mm)"),
        ("Tiger\n\nReserves:\nPuma", ["tiger-i", "puma"], "line 4: “Reserves” is taken for a heading"),
        ("Tiger\nReservas: Puma", ["tiger-i", "puma"], "“Reservas” is taken for a heading"),
        ("=== Left flank ===\nPuma", ["puma"], "“Left flank” is taken for a heading"),
        ("2 - Tiger\n1 - Puma", ["tiger-i", "tiger-i", "puma"], "The 2 before “Tiger” is taken for how many"),
        ("Pumas", ["puma"], "“Pumas” is read as Puma"),
        ("Panzerkampfwagon VI Tiger", ["tiger-i"], "is read as Tiger I"),
        ("Josef Stalin 2", ["is-2"], "is read as IS-2"),
        ("Tiger\nRefuerzos (turno 3):\nPuma", ["tiger-i", "puma"], "“Refuerzos (turno 3)” is taken for a heading"),
        ("Tiger\n2nd Section\nPuma", ["tiger-i", "puma"], "“2nd Section” is taken for a heading"),
        ("Panthers:\nPanther", ["panther"], "“Panthers” is taken for a heading"),
    ],
)
def test_numbers_and_headings_are_read_rightly_or_with_a_note(text, expected, guess):
    text = f"Cats, Germany, 100 points\n{text}"
    guesses = notes(text, "guessed")
    assert tanks(text) == expected and not notes(text, "skipped")
    assert [guess in each for each in guesses] == ([True] if guess else [])


def test_a_first_line_that_may_be_a_tank_is_never_the_name_in_silence():
    assert read("Hetzer\nPanther").document.name == "Hetzer" and "“Hetzer”" in notes("Hetzer\nPanther", "guessed")[0]
    assert tanks("Hetzer (14)\nPanther") == ["Hetzer", "panther"]
    assert tanks("Hetzer with Tool Kit\nPanther") == ["Hetzer tool-kit", "panther"]
    assert tanks("Tigers, Germany, 100 points\nPanther") == ["panther"]


def test_what_comes_with_a_list_from_an_email_is_set_aside_with_a_note():
    text = (
        "From: Ana\nSubject: Puma or not\nHi all,\nPanther\n~~Tiger~~\nGermany, 75 points\nCheers,\nSent from my phone"
    )
    listed = read(text).document
    assert (listed.name, listed.limit, tanks(text), len(notes(text, "skipped"))) == ("", 75, ["panther"], 6)


def test_a_second_list_and_a_wrong_total_are_flagged():
    assert "may start another list" in notes("Germany 50\nPanther\nUS 50\nM10", "flagged")[0]
    for total in ("33/50", "33 - Total", "Total .... 33"):
        assert notes(f"Panther\n{total}", "flagged") == ["The list says 33 points, but it comes to 32."]


def test_a_catalog_from_before_aliases_finds_full_designations():
    fields = CATALOG.tank("tiger-i").model_dump(exclude={"aliases"}) | {"points": 30}
    older = Catalog.validated({"tanks": [fields]})
    (tank,) = read_list("PzKpfw VI Tiger Ausf. E", CATALOG.under(older)).document.tanks
    assert tank.type == "tiger-i"


SHAPES = [
    "{cost} - {n}x {name}",
    "{cost} - {n} {name}",
    "[{cost}] {name} x{n}",
    "{n} {name} ({cost})",
    "#7 {n}x {name}",
]


@pytest.mark.slow
@settings(max_examples=100, derandomize=True)
@given(st.sampled_from(CATALOG.tanks), st.integers(1, 4), st.sampled_from(SHAPES), st.data())
def test_a_cost_is_never_how_many(tank, n, shape, data):
    name = data.draw(st.sampled_from(DESIGNATIONS[tank.id]))
    line = shape.format(cost=n * tank.points, n=n, name=name)
    assert tanks(f"Nation: {tank.nation}\n{line}") == [tank.id] * n


def test_a_nickname_in_quotes_is_no_call_sign():
    listed = read('Panzer VI Ausf. E "Tiger"\nPanzer VI "Grete"\nTiger I "Tiger"').document
    assert [(tank.type, tank.name) for tank in listed.tanks] == [("tiger-i", name) for name in (None, "Grete", "Tiger")]


def test_a_whole_list_on_one_line():
    listed = read("US 60 pts: 2 Sherman 75, M10").document
    assert (listed.limit, [entry.type for entry in listed.tanks]) == (60, ["sherman-75", "sherman-75", "m10"])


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
        ("Cats\tGermany\t100", "Cats", "germany", 100),
        ("Bob\nGermany\n80", "Bob", "germany", 80),
        ("US 75", "", "usa", 75),
        ("Yanks (US) 100", "Yanks", "usa", 100),
        ("Ejército: Británicos\nPuntos: 80", "", "britain", 80),
        ("++ My Cats (Germany, 90 points) ++", "My Cats", "germany", 90),
        ("Cats - Germany - [90 pts]", "Cats", "germany", 90),
        ("**Tigers** | Germany | 60", "Tigers", "germany", 60),
        ("Hello Kitty", "Hello Kitty", "germany", 50),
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
    found = import_document([InputFile("a.txt", text.encode(encoding))], CATALOG)
    assert found.document == read(text.replace("\r", "")).document


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999x Panther", "line 1: a list can have at most 500 tanks"),
        ("Panther + 999x Scout", "at most 100 cards"),
        ("Dear all,\nsee you on Saturday at the usual place!", "no tank was found"),
        ("Panther\n" + "".join(f"zz{n}\n" for n in range(300)), "hardly a list"),
        ("Panther " * 30_000, "at most 200000 characters"),
        ("Puma, " * 30_000, "at most 500 names"),
    ],
    ids=range(6),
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
@settings(max_examples=200)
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
@settings(max_examples=300)
@given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_gives_a_platoon_or_a_cause(text):
    try:
        found = read_list(text, CATALOG)
    except UserError as error:
        assert render(error.message, "es")
    else:
        assert document(found.document.model_dump(mode="json")).tanks == found.document.tanks
        assert all(render(note.message, "es") for note in found.notes)
