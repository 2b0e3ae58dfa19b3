"""The balance lab: whether a mission or a campaign is fair, why not, and what would mend it."""
