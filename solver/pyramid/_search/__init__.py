"""Questions about one position, and the boundary with the compiled searches."""

# Released pickles of these two functions name this module.
from solver.pyramid._search.solving import solve, solve_many

__all__ = ["solve", "solve_many"]
