"""A bare number before a name may be how many, what it costs, or its place in the list."""

from typing import Final, NamedTuple

from hulldown_core.documents.catalog import Card
from hulldown_core.formats.text_list.mentions import MAX_BARE_COUNT, Mention
from hulldown_core.text import Message, msg

_LEAST_SHARE_OF_A_PRICE: Final = 0.75  # cards add to a tank's cost, and an older edition's is only a little less


class NumberReading(NamedTuple):
    """How many are meant, and what to tell the user if that is a guess."""

    quantity: int
    doubt: Message | None = None


def read_leading_number(mention: Mention, place_in_list: int | None) -> NumberReading:
    """`place_in_list` is the number that this tank would have, if all those above it are numbered."""
    if mention.leading is None:
        return NumberReading(mention.quantity)
    number, is_set_apart = mention.leading
    if mention.quantity != 1:  # "34 - 2x Panzer IV"
        return NumberReading(mention.quantity)

    entry = mention.entry
    text = mention.typed
    cause = msg("The {n} before “{text}” is taken for its cost, not for how many.", n=number, text=text)
    as_cost = NumberReading(1, cause)
    as_count = NumberReading(number, msg("The {n} before “{text}” is taken for how many.", n=number, text=text))
    if number == 1:
        return NumberReading(1)
    if entry and number == entry.points:
        return NumberReading(1) if is_set_apart or number > MAX_BARE_COUNT else as_cost
    if isinstance(entry, Card):
        return as_cost if is_set_apart or number > MAX_BARE_COUNT else as_count
    if number > MAX_BARE_COUNT:
        if is_set_apart:
            return NumberReading(1)
        return as_count if entry and number < entry.points * _LEAST_SHARE_OF_A_PRICE else as_cost
    if not is_set_apart:
        return NumberReading(number)
    if number == place_in_list:
        return NumberReading(1, msg("The {n} before “{text}” is taken for its place in the list.", n=number, text=text))
    return as_count
