"""The skirmish game. Numbers in comments, such as 5.8, are those of docs/skirmish.md."""
