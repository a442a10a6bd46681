"""Questions about one position, and the boundary with the compiled searches."""

import sys


def __getattr__(name: str) -> object:
    """Released pickles of two functions name this module. Importing them here would deadlock threads."""
    if name not in ("solve", "solve_many"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(sys.modules["solver.pyramid"], name)
