"""The game itself. It knows nothing of reading, searching or pictures."""
