"""Documents, rules and physics for both games. No Qt, no PDF, and no bundled data."""

from hulldown_core.builds.store import take_up_build

take_up_build()
