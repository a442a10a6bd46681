"""Levels, win chances, audiences, surveys and deals to order."""
