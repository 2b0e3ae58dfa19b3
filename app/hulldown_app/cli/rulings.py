"""Commands that ask the rules one question."""

import math
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import typer

import hulldown_scenarios
from hulldown_app.cli.terminal import AsJson, File, Files, complain, read_as, say, say_json, say_table, words
from hulldown_core.dice import odds as exact
from hulldown_core.dice.volley import RerollRight, Volley
from hulldown_core.documents import FlickScenario, SkirmishScenario
from hulldown_core.documents.reader import FileError
from hulldown_core.flick import game as flick_game
from hulldown_core.flick import hands, referee
from hulldown_core.geometry import Pose
from hulldown_core.physics.report import MAX_SPEED
from hulldown_core.skirmish.game import mean_damage, position_of
from hulldown_core.skirmish.pools import aim, total
from hulldown_core.skirmish.sight import can_shoot, ignored_cover
from hulldown_core.text import Text, UserError, msg

MOST_DICE = 30


class ShotRuling(NamedTuple):
    """What the rules say of one shot. Its fields are the keys of the JSON, and the columns of the table."""

    shooter: str
    target: str
    can_shoot: bool
    cover: bool
    close_range: bool
    side_shot: bool
    attack_dice: int
    defence_dice: int


def odds(
    attack: Annotated[int, typer.Option(min=0, max=MOST_DICE, help="The number of attack dice.")],
    defence: Annotated[int, typer.Option(min=0, max=MOST_DICE, help="The number of defence dice.")],
    stationary: Annotated[
        bool, typer.Option("--stationary", help="Re-roll when that raises the expected damage.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Exact odds after cancelling, for those numbers of dice."""
    rerolls = (RerollRight(0, all_but=True),) if stationary else ()
    critical_worth = mean_damage(hulldown_scenarios.catalog().criticals)
    solved = exact.odds(Volley(attack, defence, critical_worth, attack_rerolls=rerolls))
    outcomes = solved.outcomes().items()
    if as_json:
        rows = [{"hits": hits, "criticals": criticals, "p": str(p)} for (hits, criticals), p in outcomes]
        say_json({"outcomes": rows, "mean_damage": str(solved.mean_damage)})
        return
    say_table(
        [msg("Hits"), msg("Criticals"), msg("Chance"), msg("Exactly")],
        ([hits, criticals, msg("{p:.2%}", p=float(p)), str(p)] for (hits, criticals), p in outcomes),
    )
    say(msg("Mean damage {mean:.2f}", mean=float(solved.mean_damage)))


def sight(files: Files, as_json: AsJson = False) -> None:
    """Rule on every shot between placed tanks of opposite sides."""
    scenarios = [read_as(file, SkirmishScenario, msg("a scenario of the skirmish game")) for file in files]
    reports = [(file, _shots(file, scenario)) for file, scenario in zip(files, scenarios, strict=True)]
    if as_json:
        say_json([_shots_json(file, shots) for file, shots in reports])
        return
    headings = [
        msg("Shooter"),
        msg("Target"),
        msg("Can shoot"),
        msg("Cover"),
        msg("Close range"),
        msg("Side shot"),
        msg("Attack"),
        msg("Defence"),
    ]
    for scenario, (file, shots) in zip(scenarios, reports, strict=True):
        say(file)
        if shots:
            say_table(headings, map(_shot_row, shots))
            for note in _ignored_cover(scenario):
                say(note)
        else:
            say(msg("There is no shot to rule on: both sides need a placed tank."))


def _ignored_cover(scenario: SkirmishScenario) -> Iterator[Text]:
    position = position_of(scenario, hulldown_scenarios.catalog())
    for shooter in position.active:
        for target in position.enemies(shooter):
            for piece in ignored_cover(position, shooter, target):
                yield msg("{side}: {issue}", side=f"{shooter.id} › {target.id}", issue=piece.words)


def _shots_json(file: str, shots: list[ShotRuling]) -> dict[str, object]:
    return {"file": file, "shots": [shot._asdict() for shot in shots]}


def _shot_row(shot: ShotRuling) -> list[Text | int]:
    facts = (shot.can_shoot, shot.cover, shot.close_range, shot.side_shot)
    answers = [msg("yes") if fact else msg("no") for fact in facts]
    return [shot.shooter, shot.target, *answers, shot.attack_dice, shot.defence_dice]


def _shots(file: str, scenario: SkirmishScenario) -> list[ShotRuling]:
    position = position_of(scenario, hulldown_scenarios.catalog())
    known = {tank.id for tank in position.tanks}
    for tank in scenario.placed_tanks:
        if tank not in known:
            complain(
                msg("{file}: {tank} is left out, because the catalog does not have its type.", file=file, tank=tank)
            )
    shots = []
    for shooter in position.active:
        for target in position.enemies(shooter):
            aimed = aim(position, shooter, target)
            pools = aimed.pools()
            ruling = ShotRuling(
                shooter=shooter.id,
                target=target.id,
                can_shoot=can_shoot(position, shooter, target),
                cover=aimed.circumstances.cover,
                close_range=aimed.circumstances.close_range,
                side_shot=aimed.circumstances.side_shot,
                attack_dice=total(pools.attack),
                defence_dice=total(pools.defence),
            )
            shots.append(ruling)
    return shots


def flick(
    file: File,
    tank: Annotated[str, typer.Option(metavar="ID", help="The tank whose turret is flicked.")],
    heading: Annotated[float, typer.Option(metavar="DEG", help="Degrees anticlockwise from east.")],
    speed: Annotated[float, typer.Option(metavar="MM_PER_S", help="Above 0, and at most 4000.")],
    as_json: AsJson = False,
) -> None:
    """Play one exact flick, with no dice and no hand error."""
    position = flick_game.position_of(read_as(file, FlickScenario, msg("a scenario of the flick game")))
    shooter = next((placed for placed in position.active if placed.id == tank), None)
    if shooter is None:
        placed = [other.id for other in position.active] or [words(msg("none"))]
        raise FileError(
            file, msg("--tank: there is no tank “{id}” on the table; it has {tanks}", id=tank, tanks=placed)
        )
    _check_flick(heading, speed)

    report, _ = hands.play(position, shooter, hands.FlickAim(heading % 360, speed))
    ruling = referee.rule(position, shooter, None, report)
    if as_json:
        say_json(
            {
                "casualties": [casualty.id for casualty in ruling.casualties],
                "fouls": [foul.id for foul in ruling.fouls],
                "rest": {body.id: _place_json(report.rest.get(body.id, body.pose)) for body in position.bodies()},
            }
        )
        return
    for verdict in ruling.verdicts:
        say(verdict.reason)
    if not ruling.verdicts:
        say(msg("No turret leaves its circle."))
    for name, pose in report.rest.items():
        label = position.label(name)
        if pose:
            say(msg("{name} stops at x {x:.1f}, y {y:.1f}.", name=label, x=pose.x, y=pose.y))
        else:
            say(msg("{name} falls off the table.", name=label))


def _check_flick(heading: float, speed: float) -> None:
    if not 0 < speed <= MAX_SPEED:
        raise UserError(
            msg(
                "--speed: {speed} is out of range; it must be above 0 and at most {most} mm/s",
                speed=speed,
                most=MAX_SPEED,
            )
        )
    if not math.isfinite(heading):
        raise UserError(msg("{place}: must be a finite number", place="--heading"))


def _place_json(pose: Pose | None) -> dict[str, float] | None:
    """None for a body that fell off the table."""
    if pose is None:
        return None
    return {"x": round(pose.x, 3), "y": round(pose.y, 3)}
