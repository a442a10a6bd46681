"""Levels, generation and surveys."""
