"""Words, pictures and the page."""
