"""How every record about a game begins."""

from typing import Any

from solver.pyramid._game.position import Position


def fields_about(position: Position) -> dict[str, Any]:
    deal = position.deal
    return {**({} if deal.seed is None else {"seed": deal.seed}), "deal": str(deal), "rules": str(position.rules)}
