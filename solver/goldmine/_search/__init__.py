"""Values and estimates, and the boundary with the compiled searches."""
