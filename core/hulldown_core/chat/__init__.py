"""The refits and results that players send from their phones: what the page offers, and what the organiser gets."""
