"""The zoomable table, and the tools that work on it."""
