"""What a player of PySolFC must know before following a line."""

from solver._cli.console import Console
from solver.pyramid import Position

_AUTO_DEAL = "In PySolFC, turn Auto deal off: it is on by default, and draws cards that these moves do not."


def pysol_advice(position: Position, console: Console) -> str:
    """A sentence, with a space before it, or nothing."""
    if not (position.rules.name or "").startswith("pysol"):
        return ""
    if position.deal.seed == 0:
        console.note("PySolFC has no game 0")
    return f" {_AUTO_DEAL}"
