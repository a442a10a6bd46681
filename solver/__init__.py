"""Exact solvers for Pyramid solitaire (`solver.pyramid`) and for Goldmine endgames (`solver.goldmine`)."""

from solver._cards import Card
from solver._errors import IllegalMoveError, InputError, LimitError, NotInstalledError, ParseError, SolverError

__all__ = ["Card", "IllegalMoveError", "InputError", "LimitError", "NotInstalledError", "ParseError", "SolverError"]
__version__ = "1.1.0"


# A traceback then shows the name that a program catches.
for _error in (SolverError, *SolverError.__subclasses__(), ParseError):
    _error.__module__ = __name__
