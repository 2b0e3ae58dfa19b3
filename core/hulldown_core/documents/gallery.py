"""The profiles of tanks and the pictures of cards that illustrate a catalog, from two folders of TOML files."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from hulldown_core.art.profiles import Profile
from hulldown_core.art.strokes import Sky, read_strokes
from hulldown_core.documents.model import Length, Model, PaintName, require_unique
from hulldown_core.own_files import own_files

_Dye: TypeAlias = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


class _TankFigures(Model):
    length: Length
    width: Length
    paint: PaintName
    stands_for: tuple[str, ...] = ()
    side: str
    top: str


class PictureFigures(Model):
    """A card's picture. What it leaves out comes from its nation."""

    sky: Sky
    strokes: str
    tint: _Dye | None = None
    paint: PaintName | None = None
    tank: str | None = None  # the type that a `tank` stroke draws
    tracked: bool = True
    corner: Literal[1, -1] = 1  # whether the top right or the top left has room for signs
    harms: tuple[str, ...] = ()  # for a critical: effects, and words of a name, that it would suit
    hat: str = ""
    face: str = ""
    pose: str = ""
    coat: _Dye | None = None
    skin: _Dye | None = None
    hair: _Dye | None = None


class Uniform(Model):
    """What a nation's crews wear, and how their vehicles are painted."""

    paint: PaintName
    coat: _Dye
    hats: tuple[str, ...]


class Album(Model):
    """All that the files of one folder hold."""

    parts: dict[str, str] = Field(default_factory=dict)
    tanks: dict[str, _TankFigures] = Field(default_factory=dict)
    pictures: dict[str, PictureFigures] = Field(default_factory=dict)
    uniforms: dict[str, Uniform] = Field(default_factory=dict)
    signs: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # a part, and the effects that it stands for
    choices: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # what may vary in a borrowed picture


@dataclass(frozen=True)
class Gallery:
    """Where a catalog's drawings are. They are read when first drawn, and make no catalog differ from another."""

    folder: Path | None = field(default=None, compare=False)

    def profiles(self) -> dict[str, Profile]:
        """By the id of the tank that each shows. Raises UserError."""
        return _profiles(self.folder / "profiles") if self.folder else {}

    def album(self) -> Album:
        """Raises UserError."""
        return _album(self.folder / "pictures") if self.folder else Album()


@cache
def _album(folder: Path) -> Album:
    tables: dict[str, dict[str, object]] = {}
    for path in own_files(folder, "*.toml"):
        for name, rows in tomllib.loads(path.read_text("utf-8")).items():
            table = tables.setdefault(name, {})
            require_unique([*table, *rows])
            table.update(rows)
    return Album.validated(tables)


@cache
def _profiles(folder: Path) -> dict[str, Profile]:
    album = _album(folder)
    profiles = {}
    for name, tank in album.tanks.items():
        side, top = read_strokes(tank.side, album.parts), read_strokes(tank.top, album.parts)
        profiles[name] = Profile(name, tank.length, tank.width, tank.paint, tank.stands_for, side, top)
    return profiles
