"""Things to cut out and play with, at true scale."""
