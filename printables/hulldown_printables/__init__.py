"""Cards and sheets as PDF. `pack` is the way in; ReportLab loads when it is first imported."""
