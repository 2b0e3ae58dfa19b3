"""A campaign: missions linked by their outcomes, what carries over between them, and perhaps a run of it."""

from typing import Annotated, Final, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import FlickScenario
from hulldown_core.documents.model import Coordinate, Count, Id, Model, Whole, Words, require_unique, with_item
from hulldown_core.documents.platoon import DEFAULT_LIMIT, Platoon
from hulldown_core.documents.run import Run
from hulldown_core.documents.scenario import GameId
from hulldown_core.documents.skirmish import SkirmishScenario
from hulldown_core.text import Name, Text, UserError, msg

# An outcome is the id of the faction that won, or one of these.
DRAW: Final = "draw"
FAILED: Final = "failed"


class Faction(Model):
    """One of the parties to a campaign. The first takes each mission's first side or team, and so on."""

    id: Id
    name: Words = ""
    nation: Id | None = None  # by default, each player's choice

    @property
    def label(self) -> Name:
        return self.name or self.id


class Link(Model):
    """Where one outcome of a mission leads, and what is read out on the way."""

    to: Id | None = None
    story: Words = ""


class Charted(Model):
    """A box on the flow chart."""

    id: Id
    # Its place on the flow chart, which is otherwise worked out.
    x: Coordinate | None = None
    y: Coordinate | None = None


class Chapter(Charted):
    """A mission's place in the campaign."""

    scenario: Annotated[SkirmishScenario | FlickScenario, Field(discriminator="game")]
    links: dict[Id, Link] = Field(default_factory=dict)  # for each outcome
    extra_points: dict[Id, Annotated[Whole, Field(ge=-10_000, le=10_000)]] = Field(default_factory=dict)

    @property
    def label(self) -> Text:
        return self.scenario.name or self.id

    def link(self, outcome: str) -> Link:
        return self.links.get(outcome) or Link()


class Ending(Charted):
    """Where a run finishes."""

    name: Words = ""
    story: Words = ""
    winner: Id | None = None  # a faction, or a draw; by default, whichever has the most campaign points

    @property
    def label(self) -> Text:
        return self.name or self.id


Node: TypeAlias = Chapter | Ending


class CarryOver(Model):
    """What a game is worth, and what it leaves for the next."""

    win: Count = 3
    draw: Count = 1
    loss: Count = 0
    catch_up: Count = 0  # for a faction that trails: points, or in the flick game, command points
    # The skirmish game:
    budget: Count = DEFAULT_LIMIT
    growth: Count = 0
    least_budget: Count = 0
    tanks_stay_lost: bool = False
    salvage: Annotated[Count, Field(le=100)] = 50  # the percentage of a lost tank's points that the budget keeps
    heroes_stay_lost: bool = False
    damage_persists: bool = False
    repair_price: Count | None = None  # for each point of damage; by default it cannot be repaired
    survival_experience: Count = 0
    kill_experience: Count = 0
    # The flick game:
    command_points: bool = False
    scores: bool = False


class Campaign(Model):
    """A campaign file."""

    format: Literal["hulldown-campaign"]
    version: Literal[1]
    game: GameId
    name: Words = ""
    briefing: Words = ""
    factions: Annotated[tuple[Faction, ...], Field(min_length=1, max_length=4)]
    carry_over: CarryOver = Field(default_factory=CarryOver)
    missions: Annotated[tuple[Chapter, ...], Field(max_length=200, fail_fast=True)] = ()  # it starts at the first
    endings: Annotated[tuple[Ending, ...], Field(max_length=200)] = ()
    run: Run | None = None
    catalog: Catalog | None = None

    @property
    def nodes(self) -> dict[str, Node]:
        nodes: tuple[Node, ...] = (*self.missions, *self.endings)
        return {node.id: node for node in nodes}

    @property
    def faction_ids(self) -> list[str]:
        return [faction.id for faction in self.factions]

    @property
    def platoons(self) -> tuple[Platoon, ...]:
        platoons: list[Platoon] = []
        for mission in self.missions:
            platoons += mission.scenario.platoons
        if self.run:
            platoons += self.run.platoons
        return tuple(platoons)

    def faction(self, wanted: str) -> Faction:
        return next((faction for faction in self.factions if faction.id == wanted), None) or Faction(id=wanted)

    def with_node(self, node: Node) -> Self:
        """In place of the one that has its id, or added at the end."""
        if isinstance(node, Chapter):
            return self.changed(missions=with_item(self.missions, node))
        return self.changed(endings=with_item(self.endings, node))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        require_unique([*self.faction_ids, DRAW, FAILED])
        require_unique([mission.id for mission in self.missions] + [ending.id for ending in self.endings])
        if self.game == "skirmish" and len(self.factions) != 2:
            raise UserError(msg("a skirmish campaign has two factions"))
        for mission in self.missions:
            if mission.scenario.game != self.game:
                raise UserError(msg("the mission “{id}” is for the other game", id=mission.id))
        players = self.run.players if self.run else ()
        for player in players:
            if player.faction not in self.faction_ids:
                raise UserError(msg("{player} plays for a faction that the campaign does not have", player=player.name))
        return self
