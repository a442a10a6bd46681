"""Moves checked against the rules, with what each cost: the answer of `solver replay`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solver._errors import InputError
from solver._limits import Limits
from solver._text.output import Notes, counted
from solver._text.style import Style
from solver.pyramid._game.rules import Rules
from solver.pyramid._middle.tables import table_text
from solver.pyramid._reading.entry import Entry
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.review import Replay, replay


def _outlook(game: Replay) -> str:
    if game.lost_at:
        instead = f"{game.instead} would have kept the win"
        return f"The game was lost at move {game.lost_at}, {game.moves[game.lost_at - 1]}; {instead}."
    if game.limit:
        return f"The {game.limit} limit ended the search for where it stands."
    what = "deal" if game.positions[0].is_start else "table"
    return "It can still be won." if game.verdict is Verdict.WINNABLE else f"The {what} could never be won."


def _costs(game: Replay) -> Iterator[str]:
    if game.costs is None or game.best_score is None:
        return
    best, now = counted(game.best_score, "card"), game.best_score + sum(game.costs)
    if not any(game.costs):
        yield f"No move cost a card: the best score is still {best} left."
        return
    yield f"The best score was {best} left, and is now {now}:"
    for number, (move, cost) in enumerate(zip(game.moves, game.costs, strict=True), 1):
        if cost:
            yield f"  move {number}, {move}, cost {counted(cost, 'card')}"


class Replayed(NamedTuple):
    game: Replay

    @property
    def is_won(self) -> bool:
        return self.game.positions[-1].is_won and not self.game.illegal

    def to_dict(self) -> dict[str, Any]:
        return self.game.to_dict()

    def lines(self, label: str, style: Style) -> list[str]:
        game, moves = self.game, counted(len(self.game.moves), "move")
        if self.is_won:
            return [f"{label}: {style.paint('won', 'green')} in {moves}."]
        unchecked = "" if game.is_whole else ", and the rest are not checked"
        outcome = game.illegal or f"not won after {moves}, all legal{unchecked}"
        return [f"{label}: {outcome}.", table_text(style, game.positions[-1]), _outlook(game), *_costs(game)]


def has_moves_to_replay(entry: Entry) -> bool:
    return entry.moves is not None or entry.is_a_saved_game


def answer_replay(entry: Entry, moves: str | None, limits: Limits, notes: Notes, rules: Rules) -> Replayed:
    """With no `moves`, it replays those that the entry has played."""
    if moves is None and entry.is_a_saved_game:
        from solver.pyramid._middle.game import Game  # slow to import, and seldom needed

        game = Game.from_entry(entry, rules)
        if (start := game.true_start()) is None:
            unseen = f"{counted(len(game.view.unseen), 'card')} of this game have not been seen"
            raise InputError(f"{unseen}: for what its player could have known, open it in solver play and type review")
        return Replayed(replay(start, None, game.moves, **limits.as_arguments()))
    start = (entry.start if moves is None else entry.position)(rules, notes=notes)
    text = (entry.moves or "") if moves is None else moves
    return Replayed(replay(start, None, text, any_suits=entry.suits_filled_in, **limits.as_arguments()))
