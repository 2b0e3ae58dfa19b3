"""Documents, rules and physics for both games. No Qt, no PDF, and no bundled data."""
