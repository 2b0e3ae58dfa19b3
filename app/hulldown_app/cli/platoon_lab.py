"""What `lab` does with a platoon. It loads the lab, so the command imports it on first use."""

from pathlib import Path

import hulldown_scenarios
from hulldown_app.cli.bot_games import BotGames, show_beside_the_bar
from hulldown_app.cli.results import JsonObject, doubts_json, rate_json, say_doubts
from hulldown_app.cli.terminal import say, say_json, say_table, system_language, words
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.disk import write_file
from hulldown_core.lab.best_lists import list_words
from hulldown_core.lab.rivals import PlatoonFindings, meet_rivals, platoon_csv, share_words
from hulldown_core.text import Text, msg


def platoon_lab(platoon: PlatoonFile, bot_games: BotGames, csv: Path | None, as_json: bool) -> None:
    with bot_games.skirmishes() as experiment:
        for findings in meet_rivals(platoon, hulldown_scenarios.platoons(), experiment):
            show_beside_the_bar(findings.strength.words)
    if csv:
        write_file(csv, platoon_csv(findings, system_language()))
    if as_json:
        say_json(_findings_json(findings))
    else:
        _say_findings(findings)


def _findings_json(findings: PlatoonFindings) -> JsonObject:
    caveats = [*(doubt.message for doubt in findings.doubts), findings.small_print()]
    rivals = []
    for name, rival, rate in findings.rivalries:
        tanks = [{"type": entry.type, "cards": entry.cards} for entry in rival.tanks]
        points = rival.points(findings.catalog)
        rivals.append({"name": words(name), "points": points, "tanks": tanks, "wins": rate_json(rate)})
    return {
        "verdict": findings.strength.kind,
        "message": words(findings.strength.words),
        "caveats": words(msg("{sentences: }", sentences=caveats)),
        "games": findings.games,
        "wins": rate_json(findings.rate),
        "rivals": rivals,
        "doubts": doubts_json(findings.doubts),
    }


def _say_findings(findings: PlatoonFindings) -> None:
    say(findings.strength.words)
    if extremes := findings.extremes():
        say(extremes)
    say_doubts(findings.doubts)
    print()
    rows: list[list[Text]] = []
    for name, rival, rate in findings.rivalries:
        rows.append([name, share_words(rate), msg("{parts:;}", parts=list_words(rival, findings.catalog))])
    say_table([msg("Against"), msg("Share of the wins (range)"), msg("Tanks")], rows)
    print()
    say(findings.small_print())
