"""Silhouettes and terrain as plain paths in millimetres, for the window and the PDFs alike."""
