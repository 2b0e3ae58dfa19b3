"""Why a hint is good, in a player's words. Each reason is measured afresh after the bot has answered, so it is true."""
