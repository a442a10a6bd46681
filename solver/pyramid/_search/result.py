"""What a search answers."""

from enum import Enum
from typing import NoReturn

from solver._errors import counted
from solver._limits import LimitName
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, position_svg
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.encoding import decode_moves


def _no_truth_value() -> NoReturn:
    raise TypeError("a verdict may be UNKNOWN, so it is neither true nor false: test `verdict is Verdict.WINNABLE`")


class Verdict(Enum):
    """WINNABLE comes with moves, UNWINNABLE is a proof, and UNKNOWN means that a limit ended the search."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __bool__(self) -> NoReturn:
        _no_truth_value()

    def __str__(self) -> str:
        return self.value


class Result:
    """The answer of a search: a `verdict`, and `moves` to play from `position`. Only searches make these."""

    # Making the Position and the Moves takes longer than most searches, so it waits until someone asks.
    __slots__ = ("_limit", "_moves", "_rules", "_source", "_verdict")

    def __init__(
        self,
        source: Deal | Position,
        rules: Rules,
        verdict: Verdict,
        moves: bytes | tuple[Move, ...] = (),
        limit: LimitName | None = None,
    ) -> None:
        self._source = source
        self._rules = rules
        self._verdict = verdict
        self._moves = moves
        self._limit = limit

    @property
    def verdict(self) -> Verdict:
        """Whether the position can be won."""
        return self._verdict

    @property
    def position(self) -> Position:
        """The position that was searched."""
        return self._source if isinstance(self._source, Position) else Position.start(self._source, self._rules)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move, draws and recycles included. After a limit, the best line found so far."""
        if isinstance(self._moves, bytes):
            self._moves = decode_moves(self.position.deal, self._moves)
        return self._moves

    @property
    def cards_left(self) -> int:
        """The score after `moves`."""
        position = self.position
        taken = [card for move in self.moves for card in move.cards]
        if self._rules.goal == "pyramid":
            taken = [card for card in taken if card not in position.deal.stock]
        return position.cards_left - len(taken)

    @property
    def limit(self) -> LimitName | None:
        """ "time" or "memory" if that limit ended the search, and otherwise None."""
        return self._limit

    @property
    def proven(self) -> bool:
        """False if a limit ended the search: the verdict is then UNKNOWN, and `moves` may not be the best."""
        return self._limit is None

    def __bool__(self) -> NoReturn:
        _no_truth_value()

    def _identity(self) -> tuple[object, ...]:
        return self.position, self._verdict, self.moves, self._limit

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _summary(self) -> str:
        summary = f"{self._verdict} ({self._limit} limit)" if self._limit else str(self._verdict)
        if self.moves:
            summary += f", {counted(len(self.moves), 'move')}"
            summary += f", {counted(self.cards_left, 'card')} left" if self.cards_left else ""
        return summary

    def __repr__(self) -> str:
        return f"<Result: {self._summary()}>"

    def _repr_svg_(self) -> str:
        next_move = self.moves[0] if self.moves else None
        caption = self._summary().capitalize() + (f". Next: {next_move}" if next_move else "")
        return position_svg(self.position, caption, next_move)
