"""Advice for a player who cannot see every card: exact where that can be had, and otherwise from samples."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from solver._cards import Card
from solver._errors import InputError, LimitError, whole_number
from solver._limits import LimitName, Limits
from solver._seeds import Seed
from solver._text.output import counted, quoted
from solver._text.stored import versioned
from solver.pyramid._advice.certain_loss import is_lost, reason_for
from solver.pyramid._advice.choices import choices_in, open_king
from solver.pyramid._advice.following import Floor, Following, floor_of
from solver.pyramid._advice.sampled import Sampler, costless_move
from solver.pyramid._advice.why import OPEN_KING, TIE, Aim, Option, Outlook, Why, comparison, is_tie, worded
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import require_standard_table
from solver.pyramid._game.view import View, as_view
from solver.pyramid._search.bitboard import BitboardSearch
from solver.pyramid._search.native import blind_search_for
from solver.pyramid._search.solving import find_best_score


def blind_odds(
    deal: Deal | Seed | View, *, time_limit: float | None = None, memory_limit_mb: float | None = None
) -> float:
    """The best chance to win `basic` for a player who cannot see the stock, from a deal's start or from a view.

    Past a limit it raises LimitError.
    """
    view = deal if isinstance(deal, View) else View(Position.start(deal, "basic"), as_deal(deal).stock)
    require_standard_table(view.rules, "blind odds are worked out")
    if view.face_down_places:
        raise InputError("blind odds are for a pyramid that lies face up: use advise")
    if not (search := blind_search_for(view)):
        raise InputError(f"blind odds are for basic, and this view is played under {view.rules.label}: use advise")
    found = search.outlooks(view, [view.stand_in], False, Limits(time_limit, memory_limit_mb))
    if found["limit"]:
        raise LimitError(f"the {found['limit']} limit ended the search for the blind odds", limit=found["limit"])
    return found["wins"][0]


DEFAULT_SAMPLES = 400
_MOST_SAMPLES = 10**7
# An exact search has nothing to show until it ends, so it leaves the rest of a time limit for samples.
_EXACT_SHARE_OF_TIME, _FLOOR_SHARE_OF_TIME = 0.8, 0.5
# Past this, advice with every card known is an estimate too.
_NODES_FOR_EXACT_ADVICE = 3_000_000


@dataclass(frozen=True, repr=False)
class Advice:
    """The `best` move in a `view`, the Outlook of each of its legal `moves`, and the `outlook` of the view itself.

    `best` is None if nothing can improve the score, or if a card must be revealed first; `moves` is then empty.

    Unless the advice is `exact`, its figures estimate what following the advice achieves, from `samples` shuffles of
    the unseen cards. Its chance lies in the `interval`: from the share of shuffles that a simulated player wins, to the
    share that could be won with every card known. If a `limit` ended the search, this is the best advice so far; with
    no sample made, it has no figures.

    `why` is a sentence on the best move. `lost` is true only if it is proved that no order of the unseen cards wins.
    """

    view: View
    aim: Aim
    best: Move | None
    moves: Mapping[Move, Outlook]
    outlook: Outlook | None
    exact: bool
    samples: int = 0
    limit: LimitName | None = None
    nodes: int = field(default=0, compare=False)
    lost: bool = field(default=False, compare=False)
    # Only where the figures of the `moves` do not tell it.
    _why: Why = field(default=(), compare=False)
    interval: tuple[float, float] | None = None

    @property
    def why(self) -> str:
        """One sentence on why `best` is best, or why there is none."""
        return self.describe()

    def describe(self, name: Callable[[Card], str] = str) -> str:
        """`why`, with each card written by `name`."""
        view, best = self.view, self.best
        if view.is_won or view.to_reveal:
            return (
                f"The card that now shows ({view.to_reveal}) must be seen first."
                if view.to_reveal
                else "The game is won."
            )
        if best is None:
            return (
                f"No move {'can' if self.exact else 'was found to'} improve on {counted(view.cards_left, 'card')} left."
            )
        if self._why or best == open_king(view):
            return worded(self._why or OPEN_KING, name)
        options = {move: Option(move, outlook) for move, outlook in self.moves.items()}
        return worded(comparison(view, self.aim, options.pop(best), [*options.values()], exact=self.exact), name)

    def describe_loss(self, name: Callable[[Card], str] = str) -> str | None:
        """Why the game is `lost`, as the end of a sentence, with each card written by `name`."""
        if not self.lost:
            return None
        if reason := reason_for(self.view):
            return reason.describe(name)
        if self.view.unseen:
            return "no line of play wins, in any order of the unseen cards"
        return "no line of play wins"

    def until_a_new_card(
        self,
        seed: int = 0,
        *,
        samples: int = DEFAULT_SAMPLES,
        time_limit: float | None = None,
        memory_limit_mb: float | None = None,
    ) -> tuple[Move, ...]:
        """`best`, and the moves that `advise` would give after it until a new card shows. A limit makes them fewer."""
        options, limits = checked_options(self.aim, seed, samples), Limits(time_limit, memory_limit_mb).started()
        view, move, moves = self.view, self.best, []
        while move:
            moves.append(move)
            view = view.play(move)
            if self.limit or view.to_reveal or view.is_won or limits.seconds <= 0:
                break
            move, limit = advised_move(view, *options, limits)
            move = None if limit else move
        return tuple(moves)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver hint --json` prints them for a view."""
        best = self.best and str(self.best)
        fields = {"aim": self.aim, "best": best, "hint": best, "to_reveal": self.view.to_reveal}
        figures = self.outlook._asdict() if self.outlook else dict.fromkeys(Outlook._fields)
        outlooks = [{"move": str(move), **outlook._asdict()} for move, outlook in self.moves.items()]
        interval = {"interval": self.interval and list(self.interval)}
        method = {"exact": self.exact, "samples": self.samples, "limit": self.limit, "why": self.why, "lost": self.lost}
        # The places are those of the table as it reads back.
        places = {"hint_places": self.best and View.parse(str(self.view)).stand_in.deal.places_of(self.best)}
        return versioned(self.view.to_dict() | fields | figures | {"outlooks": outlooks} | method | interval | places)

    def _summary(self) -> str:
        method = "exact" if self.exact else f"{self.samples} samples"
        if self.limit and not self.exact:
            method += f", {self.limit} limit"
        waiting = f"reveal a card ({self.view.to_reveal})" if self.view.to_reveal else "no move helps"
        return f"{self.best or waiting}{f', wins {self.outlook.win:.1%}' if self.outlook else ''} ({method})"

    def __repr__(self) -> str:
        return f"<Advice: {self._summary()}>"

    def _repr_svg_(self) -> str:
        return self.view.to_svg(self._summary(), self.best)


def _best_of(outlooks: list[Outlook]) -> Outlook:
    return Outlook(max(each.win for each in outlooks), min(each.cards_left for each in outlooks))


def _exact_advice(view: View, aim: Aim, moves: dict[Move, Outlook], outlook: Outlook, nodes: int) -> Advice:
    """Ties go to the other figure, and then to a removal, which is listed first."""
    best = list(moves) if outlook.cards_left < view.cards_left - TIE else []
    for figure in ("win", "cards_left") if aim == "win" else ("cards_left", "win"):
        values = {move: getattr(moves[move], figure) for move in best}
        top = (max if figure == "win" else min)(values.values(), default=0)
        best = [move for move in best if is_tie(values[move], top)]
    interval = outlook.win, outlook.win
    return Advice(
        view, aim, best[0] if best else None, moves, outlook, True, 0, None, nodes, not outlook.win, (), interval
    )


def _by_expectimax(
    search: BitboardSearch, view: View, aim: Aim, moves: list[Move], limits: Limits
) -> Advice | LimitName:
    found = search.outlooks(view, [view.stand_in, *map(view.stand_in.play, moves)], True, limits)
    if found["limit"]:
        return found["limit"]
    outlook, *after = map(Outlook, found["wins"], found["scores"])
    return _exact_advice(view, aim, dict(zip(moves, after, strict=True)), outlook, found["nodes"])


def _with_all_known(view: View, aim: Aim, moves: list[Move], limits: Limits) -> Advice | LimitName:
    results, nodes_left = [], _NODES_FOR_EXACT_ADVICE
    for each in [*map(view.stand_in.play, moves)] or [view.stand_in]:
        results.append(result := find_best_score(each, limits.within(nodes_left)))
        if result.limit:
            return result.limit
        nodes_left -= result.nodes
    after = [Outlook(float(not result.cards_left), float(result.cards_left)) for result in results]
    nodes = sum(result.nodes for result in results)
    return _exact_advice(view, aim, dict(zip(moves, after, strict=False)), _best_of(after), nodes)


def _by_samples(view: View, aim: Aim, moves: list[Move], seed: int, samples: int, limits: Limits) -> Advice:
    # The proof and the floor are quick, and go first so that the samples cannot take all their time.
    lost, floor = is_lost(view, limits), floor_of(view, seed, limits.share(_FLOOR_SHARE_OF_TIME))
    sampler, choices = Sampler(view, aim, seed, samples, limits), choices_in(view) if moves else []
    if not isinstance(floor, Floor):
        best, why = sampler.best(choices, [], []) if moves else (None, ())
        return Advice(view, aim, best, {}, None, False, limit=floor, lost=lost, _why=why)
    # A removal that is passed by may come round again, so drawing is worth no less than the view that it leaves.
    starts = [*(choice.after for choice in choices), *(view.play(move) for move in moves if not move.cards)] or [view]
    ceilings, outlooks, interval = sampler.outlooks(starts), [], None
    if ceilings:
        following = Following(view, floor, _best_of(ceilings), sampler.samples)
        outlooks, interval = list(map(following.outlook, ceilings, starts)), following.interval
    best, why = sampler.best(choices, ceilings[: len(choices)], outlooks[: len(choices)]) if moves else (None, ())
    by_move = {choice.first_move: outlook for choice, outlook in zip(choices, outlooks, strict=False)}
    by_move |= {move: outlooks[-1] for move in moves if outlooks and not move.cards}
    outlook, limit = _best_of(outlooks) if outlooks else None, sampler.limit or floor.limit
    return Advice(view, aim, best, by_move, outlook, False, sampler.samples, limit, sampler.nodes, lost, why, interval)


def _exact_method(view: View) -> Any:
    # A face-down card cannot go in a cover pair, even if its rank is certain.
    if view.is_won or (len({card.rank for card in view.unseen}) <= 1 and not view.face_down_places):
        return _with_all_known
    search = blind_search_for(view)
    return search and partial(_by_expectimax, search)


def find_advice(view: View, aim: Aim, seed: int, samples: int, limits: Limits) -> Advice:
    moves, limits, limit = [] if view.to_reveal else view.legal_moves(), limits.started(), None
    if method := _exact_method(view):
        found: Advice | LimitName = method(view, aim, moves, limits.share(_EXACT_SHARE_OF_TIME))
        if isinstance(found, Advice):
            return found
        limit = None if found == "nodes" else found
    advice = _by_samples(view, aim, moves, seed, samples, limits)
    return replace(advice, limit=limit or advice.limit)


def advised_move(view: View, aim: Aim, seed: int, samples: int, limits: Limits) -> tuple[Move | None, LimitName | None]:
    """`find_advice(...).best` and its limit, without the figures that do not bear on it."""
    if not _exact_method(view):
        choices, sampler = choices_in(view), Sampler(view, aim, seed, samples, limits)
        if found := costless_move(view, choices):
            return found[0], None
        outlooks = sampler.outlooks([choice.after for choice in choices], with_scores=False)
        if any(outlook.win for outlook in outlooks):
            return sampler.best(choices, outlooks, outlooks)[0], sampler.limit
    advice = find_advice(view, aim, seed, samples, limits)
    return advice.best, advice.limit


def checked_options(aim: Aim, seed: int, samples: int) -> tuple[Aim, int, int]:
    if aim not in ("win", "score"):
        raise InputError(f"aim must be 'win' or 'score', not {quoted(aim)}")
    return (
        aim,
        whole_number(seed, "the seed of the samples", 0) % 2**64,
        whole_number(samples, "samples", 1, _MOST_SAMPLES),
    )


def advise(
    view: View | Position,
    aim: Aim = "win",
    seed: int = 0,
    *,
    samples: int = DEFAULT_SAMPLES,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Advice:
    """The outlook of every legal move, and the best one: to "win", or for the "score" of the fewest cards left.

    It is exact under `basic`, and under any rules once every card is known. Otherwise it samples, and the same view
    and `seed` give the same advice. Views that come from one another by `play` and `reveal` share their work.
    """
    return find_advice(as_view(view), *checked_options(aim, seed, samples), Limits(time_limit, memory_limit_mb))
