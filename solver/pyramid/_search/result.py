"""What a search answers."""

import json
from enum import StrEnum
from typing import Any, Literal, NoReturn

from solver._errors import LimitError
from solver._limits import NO_LIMITS_GIVEN, LimitName, Limits
from solver._text.output import counted
from solver._text.stored import FORMAT_VERSION, versioned
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.deck import as_text
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, start_fields
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.native import decode_moves, move_texts, search_for

_BETWEEN_TEXTS = '", "'
Question = Literal["verdict", "score"]


def _no_truth_value() -> NoReturn:
    raise TypeError("a verdict may be UNKNOWN, so it is neither true nor false: test `verdict is Verdict.WINNABLE`")


class Verdict(StrEnum):
    """WINNABLE comes with moves, UNWINNABLE is a proof, and UNKNOWN means that a limit ended the search."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __bool__(self) -> NoReturn:
        _no_truth_value()


class Result:
    """The answer of a search: a `verdict`, and `moves` to play from `position`. Only searches make these.

    A lost game has no moves unless it is from `fewest_left`, which gives those that reach the best score.
    """

    # Making the Position and the Moves takes longer than most searches, so it waits until someone asks.
    __slots__ = ("_limit", "_limits", "_moves", "_nodes", "_question", "_rules", "_score", "_source", "_verdict")

    def __init__(
        self,
        source: Deal | Position,
        rules: Rules,
        verdict: Verdict,
        moves: bytes | tuple[Move, ...] = (),
        limit: LimitName | None = None,
        nodes: int = 0,
        question: Question = "verdict",
        limits: Limits = NO_LIMITS_GIVEN,
    ) -> None:
        self._source = source
        self._rules = rules
        self._verdict = verdict
        self._moves = moves
        self._limit = limit
        self._nodes = nodes
        self._question = question
        self._limits = limits

    @property
    def verdict(self) -> Verdict:
        """Whether the position can be won."""
        return self._verdict

    @property
    def position(self) -> Position:
        """The position that was searched."""
        return self._source if isinstance(self._source, Position) else Position.start(self._source, self._rules)

    @property
    def deal(self) -> Deal:
        """The deal that was searched, or that of the position."""
        return self._source.deal if isinstance(self._source, Position) else self._source

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move, draws and recycles included. After a limit, the best line found so far."""
        if isinstance(self._moves, bytes):
            self._moves = decode_moves(self.deal, self._moves)
        return self._moves

    @property
    def cards_left(self) -> int:
        """The best score: 0 for a win. After a limit, the score that `moves` reach.

        For a game that `solve` found lost, it is worked out on first use, under the same limits. That may raise
        LimitError.
        """
        if self._verdict is Verdict.UNWINNABLE and self._question == "verdict":
            return self._best_score()
        position, needed = self.position, self._rules.needed_places
        if isinstance(self._moves, bytes) and not self._rules.cells:
            return position.cards_left - len(needed.intersection(self._moves))
        taken = (card for move in self.moves if move.is_removal for card in move.cards)
        return position.cards_left - len(needed.intersection(map(position.deal.cards.index, taken)))

    def _best_score(self) -> int:
        if not hasattr(self, "_score"):
            found = search_for(self.position).best_score(self.deal.ranks, self._limits.afresh())
            if limit := found["limit"]:
                raise LimitError(f"the {limit} limit ended the search for the best score", limit=limit)
            self._score = found["cards_left"]
        return self._score

    @property
    def limit(self) -> LimitName | None:
        """ "time", "memory" or "nodes" if that limit ended the search, and otherwise None."""
        return self._limit

    @property
    def proven(self) -> bool:
        """Whether the question that was asked is settled.

        False if a limit ended the search: the verdict is then UNKNOWN, and `moves` may not be the best.
        """
        return self._limit is None

    @property
    def nodes(self) -> int:
        """The positions that the search went through, in the real game and in easier ones."""
        return self._nodes

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver solve --json` prints them. A best score has `cards_left` and `best_moves` too."""
        source, line = self._source, self._moves
        moves = move_texts(self.deal, line) if isinstance(line, bytes) else list(map(str, line))
        fields = source.to_dict() if isinstance(source, Position) else start_fields(source, self._rules)
        fields |= {"verdict": str(self._verdict), "moves": moves, "limit": self._limit, "nodes": self._nodes}
        if self._question == "score":
            fields |= {"moves": [] if self.cards_left else moves, "cards_left": self.cards_left, "best_moves": moves}
        return versioned(fields)

    def to_json(self) -> str:
        """`json.dumps(result.to_dict())`, several times as fast."""
        deal, line = self._source, self._moves
        if type(deal) is not Deal or type(line) is not bytes or self._limit or self._question != "verdict":
            return json.dumps(self.to_dict())
        seed = "" if deal.seed is None else f'"seed": {deal.seed!r}, '.replace("'", '"')
        moves = f'"{_BETWEEN_TEXTS.join(move_texts(deal, line))}"' if line else ""
        return (
            f'{{{seed}"deal": "{as_text(deal.codes)}", "rules": "{self._rules!s}", "verdict": "{self._verdict!s}", '
            f'"moves": [{moves}], "limit": null, "nodes": {self._nodes}, "format_version": {FORMAT_VERSION}}}'
        )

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
        if self.moves or (self._question == "score" and self.proven):
            summary += f", {counted(len(self.moves), 'move')}"
            summary += f", {counted(self.cards_left, 'card')} left" if self.cards_left else ""
        return summary

    def __repr__(self) -> str:
        if self._verdict is Verdict.UNWINNABLE and self._question == "verdict":
            return f"<Result: {self._summary()} (proved; fewest_left gives the best score)>"
        return f"<Result: {self._summary()}>"

    def _repr_svg_(self) -> str:
        next_move = self.moves[0] if self.moves else None
        caption = self._summary().capitalize() + (f". Next: {next_move}" if next_move else "")
        return self.position.to_svg(caption, next_move)
