"""Questions about one position, and the boundary with the compiled searches."""
