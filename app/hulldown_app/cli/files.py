"""Commands about whole files."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import hulldown_scenarios
from hulldown_app.cli.open_window import launch
from hulldown_app.cli.terminal import (
    ILLEGAL,
    UNREADABLE,
    AsJson,
    Files,
    complain,
    is_example,
    paths_of,
    read,
    read_design,
    say,
    say_json,
    say_table,
    words,
)
from hulldown_core.campaign import checks as campaign_checks
from hulldown_core.checks import Issue, is_legal, ranked
from hulldown_core.checks.replay import ReplayReport, replay_report
from hulldown_core.documents import CatalogFile, Document, PlatoonFile, SavedGame
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.disk import backup_of
from hulldown_core.documents.reader import FileError, load
from hulldown_core.games import game_of
from hulldown_core.skirmish.wording import card_text, slot_title
from hulldown_core.text import Text, msg, render

OptionalFile = Annotated[str | None, typer.Argument(metavar="[FILE]", help="A path, or the name of a bundled example.")]


def edit(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Hulldown's files or examples, or files to import.")
    ] = None,
) -> None:
    """Open the application."""
    files = files or []
    faults = [fault for fault in map(_why_not_open, files) if fault]
    for fault in faults:
        complain(fault.message)
    # With no console to say it on, the window must.
    if files and len(faults) == len(files) and sys.stderr:
        raise typer.Exit(UNREADABLE)
    raise typer.Exit(launch([file for file in files if is_example(file)], paths_of(*files)))


def _why_not_open(file: str) -> FileError | None:
    """Why the window would have nothing to show for it: no document, no backup and nothing to import."""
    from hulldown_core.formats.importer import is_to_import

    path = Path(file)
    if is_to_import(path) and path.is_file():
        return None
    try:
        read(file)
    except FileError as error:
        with suppress(FileError):
            load(backup_of(path))
            return None
        return error
    return None


def examples(as_json: AsJson = False) -> None:
    """List the bundled files."""
    kind_names = {"platoon": msg("Platoon"), "scenario": msg("Scenario"), "campaign": msg("Campaign")}
    entries = []
    rows: list[list[Text]] = []
    for name in hulldown_scenarios.example_names():
        design = hulldown_scenarios.example(name)
        kind = design.format.removeprefix("hulldown-")
        entries.append({"name": name, "kind": kind, "game": design.game})
        rows.append([name, kind_names[kind], game_of(design).name, design.name])
    if as_json:
        say_json(entries)
    else:
        say_table([msg("Name"), msg("Kind"), msg("Game"), msg("Title")], rows)


def check(files: Files, as_json: AsJson = False) -> None:
    """Report every issue. The status is 1 if a file is not legal."""
    base = hulldown_scenarios.catalog()
    reports = []
    status = 0
    for file in files:
        try:
            document = read(file)
        except FileError as error:
            complain(error.message)
            status = UNREADABLE
            continue
        issues = campaign_checks.check(document, base)
        replay = None
        if isinstance(document, SavedGame):
            replay = replay_report(document, base)
            issues = ranked(replay.issues + issues)
        if not is_legal(issues):
            status = max(status, ILLEGAL)
        if as_json:
            reports.append(_report_json(file, document, issues, replay))
        else:
            _say_report(file, document, issues, replay)
    if reports:
        say_json(reports)
    raise typer.Exit(status)


def _points(platoon: PlatoonFile) -> int:
    return platoon.points(catalog_for(platoon, hulldown_scenarios.catalog()))


def _report_json(file: str, document: Document, issues: list[Issue], replay: ReplayReport | None) -> dict[str, object]:
    report: dict[str, object] = {"file": file, "legal": is_legal(issues)}
    if isinstance(document, PlatoonFile):
        report["points"] = _points(document)
    if replay:
        report["replay"] = {"answers": replay.answers, "finished": replay.finished}
    report["issues"] = [
        {"code": issue.code, "severity": issue.severity, "message": words(issue.message)} for issue in issues
    ]
    return report


def _say_report(file: str, document: Document, issues: list[Issue], replay: ReplayReport | None) -> None:
    verdict = msg("legal") if is_legal(issues) else msg("NOT LEGAL")
    if isinstance(document, PlatoonFile):
        points = msg("{points} of {limit} points", points=_points(document), limit=document.limit)
        verdict = msg("{parts:,}", parts=[verdict, points])
    if replay:
        applied = msg("{n} {n:answer applies|answers apply}", n=replay.answers)
        state = msg("the game is over") if replay.finished else msg("the game is not over")
        verdict = msg("{parts:,}", parts=[verdict, applied, state])
    say(msg("{file}: {cause}", file=file, cause=verdict))
    for issue in issues:
        severity = msg("error") if issue.severity == "error" else msg("warning")
        print(f"  {words(severity)} [{issue.code}] {words(issue.message)}")


def catalog(file: OptionalFile = None, as_json: AsJson = False) -> None:
    """List a catalog: the bundled one, a catalog file, or the one that a platoon or a scenario sees."""
    listed = _catalog_in(file) if file else hulldown_scenarios.catalog()
    if as_json:
        say_json({"tanks": list(map(_tank_json, listed.tanks)), "cards": list(map(_card_json, listed.cards))})
        return
    _say_tanks(listed)
    print()
    _say_cards(listed)


def _catalog_in(file: str) -> Catalog:
    design = read_design(file)
    if isinstance(design, CatalogFile):
        return design
    return catalog_for(design, hulldown_scenarios.catalog())


def _tank_json(tank: TankType) -> dict[str, object]:
    return {
        "id": tank.id,
        "name": render(tank.name, "en"),
        "nation": tank.nation,
        "points": tank.points,
        "initiative": tank.initiative,
        "attack": tank.attack,
        "defence": tank.defence,
        "hull": tank.hull,
    }


def _card_json(card: Card) -> dict[str, object]:
    return {"id": card.id, "name": render(card.name, "en"), "points": card.points, "simulated": card.simulated}


def _say_tanks(listed: Catalog) -> None:
    figures = [msg("Points"), msg("Initiative"), msg("Attack"), msg("Defence"), msg("Hull")]
    rows: list[list[Text | int]] = []
    for tank in listed.tanks:
        nation = listed.nation(tank.nation).name
        rows.append([tank.id, tank.name, nation, tank.points, tank.initiative, tank.attack, tank.defence, tank.hull])
    say_table(["id", msg("Name"), msg("Nation"), *figures], rows)


def _say_cards(listed: Catalog) -> None:
    say_table(
        ["id", msg("Name"), msg("Slot"), msg("Points"), msg("Ability")],
        ([card.id, card.name, slot_title(card), card.points, card_text(card, listed)] for card in listed.cards),
    )
