"""Text to deals, tables and moves."""
