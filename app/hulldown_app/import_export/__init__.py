"""Importing and exporting, each with its preview."""
