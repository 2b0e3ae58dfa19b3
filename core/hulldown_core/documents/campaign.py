"""A campaign: missions linked by their outcomes, what carries over between them, and perhaps a run of it."""

from typing import Annotated, Final, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import FlickScenario
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.limits import MAX_PICTURES
from hulldown_core.documents.model import Coordinate, DataUrl, Id, Model, Whole, Words, require_unique, with_item
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.run import Run
from hulldown_core.documents.scenario import GameId
from hulldown_core.documents.skirmish import SkirmishScenario, SkirmishSide
from hulldown_core.text import Name, Text, UserError, msg

# An outcome is the id of the faction that won, or one of these.
DRAW: Final = "draw"
FAILED: Final = "failed"
ANY_RESULT: Final = ""  # stands for every outcome that has no target of its own; no id is empty

ExtraPoints: TypeAlias = dict[Id, Annotated[Whole, Field(ge=-10_000, le=10_000)]]  # by faction


class Faction(Model):
    """One of the parties to a campaign. The first takes each mission's first side or team, and so on."""

    id: Id
    name: Words = ""
    nation: Id | None = None  # by default, each player's choice

    @property
    def label(self) -> Name:
        return self.name or label_for_id(self.id, msg("Side"))


class Link(Model):
    """Where one outcome of a mission leads, and what is read out on the way."""

    to: Id | None = None
    story: Words = ""
    extra_points: ExtraPoints = Field(default_factory=dict)  # for the next mission; in the flick game, command points


class Charted(Model):
    """A box on the flow chart."""

    id: Id
    # Its place on the flow chart, which is otherwise worked out.
    x: Coordinate | None = None
    y: Coordinate | None = None
    picture: DataUrl | None = None  # for its page of the booklet


class Chapter(Charted):
    """A mission's place in the campaign."""

    scenario: Annotated[SkirmishScenario | FlickScenario, Field(discriminator="game")]
    links: dict[Id, Link] = Field(default_factory=dict)  # for each outcome
    any_result: Link | None = None
    extra_points: ExtraPoints = Field(default_factory=dict)

    @property
    def label(self) -> Text:
        return self.scenario.name or label_for_id(self.id, msg("Mission"))

    @property
    def skirmish(self) -> SkirmishScenario | None:
        """Its scenario, if that has sides with platoons."""
        return self.scenario if isinstance(self.scenario, SkirmishScenario) else None

    def own_link(self, outcome: str) -> Link:
        """As the designer wrote it, for one outcome or for any result."""
        link = self.any_result if outcome == ANY_RESULT else self.links.get(outcome)
        return link or Link()

    def link(self, outcome: str) -> Link:
        """What follows. With no target of its own, an outcome takes what it lacks from the link for any result."""
        own = self.own_link(outcome)
        if own.to or self.any_result is None:
            return own
        shared = self.any_result
        return shared.changed(story=own.story or shared.story, extra_points=shared.extra_points | own.extra_points)

    def with_link(self, outcome: str, link: Link) -> Self:
        if outcome == ANY_RESULT:
            return self.changed(any_result=link)
        return self.changed(links=self.links | {outcome: link})


class Ending(Charted):
    """Where a run finishes."""

    name: Words = ""
    story: Words = ""
    winner: Id | None = None  # a faction, or a draw; by default, whichever has the most campaign points

    @property
    def label(self) -> Text:
        return self.name or label_for_id(self.id, msg("Ending"))


Node: TypeAlias = Chapter | Ending


class Campaign(Model):
    """A campaign file."""

    format: Literal["hulldown-campaign"]
    version: Literal[1]
    game: GameId
    name: Words = ""
    briefing: Words = ""
    picture: DataUrl | None = None  # for the booklet's cover
    factions: Annotated[tuple[Faction, ...], Field(min_length=1, max_length=4)]
    carry_over: CarryOver = Field(default_factory=CarryOver)
    restrictions: Restrictions | None = None  # on every platoon, in the skirmish game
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

    def roster_side(self, mission: Chapter, faction: str) -> SkirmishSide | None:
        """The side that the faction's players bring their rosters to. With none, the mission lends its own forces."""
        if mission.skirmish and faction in self.faction_ids:
            side = mission.skirmish.sides[self.faction_ids.index(faction)]
            if side.brings_own:
                return side
        return None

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
        pictures = [self.picture, *(node.picture for node in self.nodes.values())]
        if sum(map(len, filter(None, pictures))) > MAX_PICTURES:
            raise UserError(msg("a campaign's pictures can take at most {size} MB", size=MAX_PICTURES // 1_000_000))
        players = self.run.players if self.run else ()
        for player in players:
            if player.faction not in self.faction_ids:
                raise UserError(msg("{player} plays for a faction that the campaign does not have", player=player.name))
        return self
