"""Questions about a view: advice, blind odds and simulated players."""
