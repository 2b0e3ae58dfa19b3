"""The flick game, Compact Tanks. Numbers in comments, such as 4.2, are those of docs/flick.md."""
