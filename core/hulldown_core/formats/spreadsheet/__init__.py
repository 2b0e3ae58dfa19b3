"""Catalogs as CSV, TSV and xlsx."""
