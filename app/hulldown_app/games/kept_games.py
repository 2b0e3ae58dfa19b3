"""Games in progress, kept between runs without being asked, for Home to offer."""

import json
import uuid
from contextlib import suppress
from pathlib import Path

from hulldown_app.file_signature import Signature, signature_of
from hulldown_app.games.open_games import Pairing
from hulldown_core.documents import SavedGame
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.model import Model, Words
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import save
from hulldown_core.own_files import own_files
from hulldown_core.text import UserError, msg

MOST_GAMES = 12


class GameNote(Model):
    """What Home says of a kept game, and where the game belongs. It is read without reading the game."""

    name: Words
    turn: int
    in_rounds: bool = False  # its game calls a turn a round
    kept_at: float  # seconds since 1970
    origin: str  # the digest of the scenario that it began from
    file_key: str  # of the mission or the campaign that was open
    file_path: str | None
    saved_path: str | None  # the game's own file
    saved_signature: Signature | None
    pairing: Pairing | None = None
    campaign: Words = ""
    players: tuple[Words, ...] = ()


class KeptGames:
    """A folder that all windows share, with a saved game and a note for each key.

    A copy is never written over. A later one gets a new key, so two windows can play on from the same copy.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def notes(self) -> dict[str, GameNote]:
        """By key, the latest first."""
        found: dict[str, GameNote] = {}
        for path in own_files(self._folder, "*.note"):
            with suppress(OSError, ValueError, RecursionError, UserError):
                found[path.stem] = GameNote.validated(json.loads(path.read_bytes()))
        latest_first = sorted(found, key=lambda key: found[key].kept_at, reverse=True)
        return {key: found[key] for key in latest_first}

    def add(self, game: SavedGame, note: GameNote) -> str:
        """Returns its key. Raises FileError."""
        key = uuid.uuid4().hex
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError.from_system(self._folder, error) from None
        try:
            save(game, self._folder / f"{key}.json", backup=False)
            write_file(self._folder / f"{key}.note", json.dumps(note.model_dump(mode="json")).encode())
        except FileError:
            self.remove(key)
            raise
        return key

    def has(self, key: str) -> bool:
        return signature_of(self._folder / f"{key}.note") is not None

    def load(self, key: str) -> SavedGame:
        """Raises FileError."""
        path = self._folder / f"{key}.json"
        game = load(path)
        if not isinstance(game, SavedGame):
            raise FileError(path, msg("this is not a saved game"))
        return game

    def remove(self, key: str) -> None:
        for suffix in ("note", "json"):
            with suppress(OSError):
                (self._folder / f"{key}.{suffix}").unlink()
