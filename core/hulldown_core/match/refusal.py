"""Apart from `play`, which is compiled: an exception compiled onto a Python base class corrupts memory."""

from hulldown_core.text import UserError


class Refused(UserError):
    """The rules do not allow that answer."""
