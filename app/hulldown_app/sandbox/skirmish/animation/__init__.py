"""Acting out on the table what has just happened in a skirmish game."""
