"""What the scenarios of both games share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Literal, Self, TypeAlias, TypeVar

from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.model import Coordinate, Id, Length, Model, Number, Outline, Words
from hulldown_core.geometry import Point, Pose, Shape
from hulldown_core.text import Name, Text, msg

T = TypeVar("T")
GameId: TypeAlias = Literal["skirmish", "flick"]


class Table(Model):
    """The size of the playing surface."""

    width: Length
    depth: Length


class Spot(Model):
    """A place on the table."""

    x: Coordinate
    y: Coordinate

    @property
    def point(self) -> Point:
        return self.x, self.y


class Posed(Spot):
    """A place on the table, and a heading."""

    heading: Number = 0

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading)

    def moved_to(self, pose: Pose) -> Self:
        """To a tenth of a millimetre and of a degree, which keeps files readable."""
        return self.changed(x=round(pose.x, 1), y=round(pose.y, 1), heading=round(pose.heading, 1) % 360)


class Piece(Posed):
    """Anything on the table with an outline of its own. A plain one is a zone."""

    id: Id
    name: Words | None = None
    outline: Outline
    locked: bool = False  # against moving it in the editor

    @property
    def shape(self) -> Shape:
        return Shape(self.pose.place(self.outline))

    @property
    def label(self) -> Name:
        return self.name or label_for_id(self.id, msg("Zone"))


class Verdict(Model):
    """What the balance lab found, kept so that the mission sheet can say so."""

    text: Words
    fingerprint: str  # of the scenario as it was tested; once that differs, the text is not printed


class BaseScenario(Model):
    """The head of a scenario file, and what can be asked of one without knowing its game."""

    format: Literal["hulldown-scenario"]
    version: Literal[1]
    game: GameId
    name: Words = ""
    briefing: Words = ""
    verdict: Verdict | None = None
    table: Table

    @property
    @abstractmethod
    def teams(self) -> tuple[int, ...]:
        """For each side, the first side of its team."""

    @property
    @abstractmethod
    def pieces(self) -> tuple[Piece, ...]:
        """Its terrain, or its scenery."""

    @property
    @abstractmethod
    def placed_tanks(self) -> dict[str, Posed]:
        """By id, those that start on the table."""

    @abstractmethod
    def tank_labels(self) -> list[dict[str, Text]]:
        """For each side, the label of each of its tanks, by id."""

    @abstractmethod
    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        """With these in place of all its pieces."""

    @abstractmethod
    def with_placed_tank(self, tank_id: str, placed: Posed | None) -> Self:
        """With a placed tank changed, or with None, taken off the table."""

    @property
    def things(self) -> dict[str, Posed]:
        """Pieces and placed tanks, by id."""
        return {piece.id: piece for piece in self.pieces} | self.placed_tanks

    def with_thing(self, thing_id: str, thing: Posed | None) -> Self:
        """With the piece or placed tank of that id replaced, or with None, taken off the table."""
        pieces = {piece.id: piece for piece in self.pieces}
        if thing_id not in pieces:
            return self.with_placed_tank(thing_id, thing)
        assert thing is None or isinstance(thing, Piece)
        return self.with_pieces(replaced(pieces, thing_id, thing).values())


def replaced(items: Mapping[str, T], key: str, new: T | None) -> dict[str, T]:
    """With one item replaced where it stands, or with None, left out."""
    if new is None:
        return {other: item for other, item in items.items() if other != key}
    return {**items, key: new}
