"""Text and plain data to positions."""
