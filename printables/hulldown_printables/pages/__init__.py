"""Placing cards and cut-outs on paper. Nothing is ever scaled to fit."""
