"""Designing a campaign: its flow chart, its missions and what carries over."""
