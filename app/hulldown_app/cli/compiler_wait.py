"""Whether a command that is playing games on the source would finish sooner if it stopped to compile."""

from functools import cache
from time import monotonic
from typing import Final

from hulldown_app.cli.terminal import complain
from hulldown_core.builds.compilation import LOG, Compilation, obstacle
from hulldown_core.builds.store import current_build, is_compiled
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import msg

SPEED_UP: Final = 8  # of either game, once compiled
SAMPLE_SECONDS: Final = 5  # of play, before its pace is believed
LOOPS_A_COMPILATION: Final = 1000  # it takes as long as this many of the loop in `compiling_seconds`


@cache
def compiling_seconds() -> float:
    """On this computer, and with its present load."""
    start = monotonic()
    sum(number * number for number in range(2_000_000))
    return LOOPS_A_COMPILATION * (monotonic() - start)


class CompilerWait:
    """Times the first of the games that were asked for, which allows for their table, their bots and the cores."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._decided = is_compiled()
        self._since = 0.0
        self._done_then: float | None = None

    def consider(self, done: float) -> None:
        """Given the fraction of the work that is done. It may return minutes later."""
        if self._decided:
            return
        if self._done_then is None or done < self._done_then:  # a search can find that it has more to do
            self._since, self._done_then = monotonic(), done
        elapsed, advance = monotonic() - self._since, done - self._done_then
        if elapsed < SAMPLE_SECONDS or not advance:
            return
        seconds_left = (1 - done) * elapsed / advance
        if seconds_left - seconds_left / SPEED_UP > compiling_seconds():
            self._decided = True
            self._compile()

    def _compile(self) -> None:
        if not current_build():
            if obstacle():
                return
            complain(msg("Compiling the rules first, once. That takes a minute or two, and will save more."))
            if not Compilation().wait():
                complain(msg("The rules did not compile, so games are slower. The reason is in {file}.", file=str(LOG)))
                return
        self._workers.renew()
