"""Platoons as people type them."""
