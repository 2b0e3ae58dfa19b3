"""Designing a campaign, and running one. The table editor and the sandbox open inside these pages."""
