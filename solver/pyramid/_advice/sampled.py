"""Outlooks from shuffles of the unseen cards, and the move to make on them."""

from solver._cards import KING, SUITS
from solver._limits import LimitName, Limits
from solver.pyramid._advice.choices import (
    Choice,
    cards_to_see,
    choices_in,
    could_improve,
    free_look,
    open_king,
    without_open_kings,
)
from solver.pyramid._advice.why import (
    FREE_LOOK,
    NO_FIGURES,
    ONLY_A_HOPE,
    OPEN_KING,
    Aim,
    Option,
    Outlook,
    Why,
    comparison,
)
from solver.pyramid._game.moves import Move
from solver.pyramid._game.view import View
from solver.pyramid._search.native import search_for
from solver.pyramid._search.protocol import Shuffles, Tally

# A best score costs several verdicts. So one in this many samples is scored when playing to win, and is made at all
# when playing for the score.
_SCORED_SHARE = {"win": 16, "score": 4}
# A sample takes it that every card is known after the move, and so sees no worth in looking, nor in keeping the means
# to look: a card of the layout that is still there can take a talon card, which shifts the packets. So under unlimited
# passes each card that a line would show for nothing raises its chance by a share, and each card of the layout that it
# pairs off lowers it. Tuned on seeds up to 1,500.
_WORTH_OF_A_LOOK, _MOST_LOOKS, _COST_OF_A_CARD = 0.004, 8, 0.01
_LONGEST_LINE = 4
# Nodes, not seconds, so that a view gets the same advice on every machine. A search that needs more counts as its best
# so far, and once all the nodes are spent no more shuffles are made.
_NODES_A_SEARCH, _NODES_FOR_ADVICE = 100_000, 6_000_000


def samples_behind(aim: Aim, made: int) -> int:
    """How many samples to ask for, so that this many are made."""
    return made * _SCORED_SHARE[aim] if aim == "score" else made


def costless_move(view: View, choices: list[Choice]) -> tuple[Move, Why] | None:
    """A move that needs no figures."""
    if king := open_king(view):
        return king, OPEN_KING
    return (look, FREE_LOOK) if (look := free_look(view, choices)) else None


def _cards_to_pair(view: View) -> int:
    return sum(card.rank != KING for card in view.stand_in.slots if card)


class Sampler:
    """For one view, and the views that moves lead to with no card revealed."""

    def __init__(self, view: View, aim: Aim, seed: int, samples: int, limits: Limits) -> None:
        self._view, self._aim, self._seed, self._limits = view, aim, seed, limits
        self._most_scored = -(-samples // _SCORED_SHARE[aim])
        self._wanted = self.samples = samples if aim == "win" else self._most_scored
        self.limit: LimitName | None = None
        self.nodes, self._is_cut_short = 0, False
        # Drawing leaves most choices as they were, so the work is kept until a card goes or shows.
        key = view.stand_in.deal, view.unseen, seed, samples, aim
        earlier_key, known = view.cache.get("samples", (None, {}))
        self._known: dict[tuple[View, bool], Tally] = known if earlier_key == key else {}
        view.cache["samples"] = key, self._known

    def _tallies(self, starts: list[View], *, with_scores: bool, among: bytes | None = None) -> list["Tally"]:
        """`among` marks the only shuffles that can be won. After a limit, the tallies may be of fewer shuffles."""
        found = {start: self._known.get((start, True)) or self._known.get((start, with_scores)) for start in starts}
        if missing := [start for start in found if not found[start]]:
            deal, positions = self._view.stand_in.deal, [start.stand_in for start in missing]
            places = sum(1 << deal.cards.index(card) for card in self._view.unseen)
            wanted, most_scored = among or b"\1" * self._wanted, self._most_scored * with_scores
            asked = Shuffles(places, self._seed, wanted, most_scored, _NODES_A_SEARCH, _NODES_FOR_ADVICE - self.nodes)
            made = search_for(self._view.stand_in).sample(deal.ranks, positions, asked, self._limits)
            self.limit, self.nodes = self.limit or made["limit"], self.nodes + made["nodes"]
            self._is_cut_short |= made["samples"] < len(wanted)
            for start, tally in zip(missing, made["tallies"], strict=True):
                found[start] = tally
                if made["samples"] == len(wanted):
                    self._known[start, with_scores] = tally
        return list(filter(None, map(found.get, starts)))

    def outlooks(self, starts: list[View], *, with_scores: bool = True) -> list[Outlook]:
        """The list is empty if a limit comes before any sample. Without scores, a loss counts as leaving one card."""
        tallies = self._tallies(starts, with_scores=with_scores or self._aim == "score")
        self.samples = done = min((len(tally["wins"]) for tally in tallies), default=self.samples)
        if not done:
            return []
        outlooks = []
        for tally in tallies:
            wins, left_in_a_loss = tally["wins"].count(1, 0, done), tally["cards_left"] / (tally["scored"] or 1) or 1
            outlooks.append(Outlook(wins / done, (done - wins) / done * left_in_a_loss))
        return outlooks

    def _worth_of_line(self, view: View, wins: bytes, length: int, to_beat: float) -> float:
        """The most shuffles that one line from here keeps winnable until it shows a new card, adjusted as above.

        The shuffles that a move wins may each need other moves next, which a player must choose with no more known.
        A result of no more than `to_beat` may be too low.
        """
        view, most_looks = without_open_kings(view), min(len(view.unseen), _MOST_LOOKS)
        if view.is_won:
            return wins.count(1) * (1 + _WORTH_OF_A_LOOK * most_looks)
        share = 1 - _COST_OF_A_CARD * (_cards_to_pair(self._view) - _cards_to_pair(view))
        if (looks := min(cards_to_see(view), most_looks)) or length == _LONGEST_LINE:
            return wins.count(1) * (share + _WORTH_OF_A_LOOK * looks)
        best, may_win = 0.0, view.cards_left <= 2 * (_LONGEST_LINE - length) + len(SUITS)
        if (
            wins.count(1) * ((1 if may_win else share) + _WORTH_OF_A_LOOK * most_looks) > to_beat
            and not self._is_cut_short
        ):
            following = [choice.after for choice in choices_in(view)]
            for after, tally in zip(following, self._tallies(following, with_scores=False, among=wins), strict=True):
                best = max(best, self._worth_of_line(after, tally["wins"], length + 1, max(to_beat, best)))
        return best

    def _worths_with_looks(self, choices: list[Choice]) -> list[float]:
        starts, worths = [choice.after for choice in choices], [0.0] * len(choices)
        wins = [tally["wins"] for tally in self._tallies(starts, with_scores=False)]
        # The likeliest first, so that most lines of the others need not be tried. A tie must still show.
        for index in sorted(range(len(choices)), key=lambda index: -wins[index].count(1)):
            worths[index] = self._worth_of_line(starts[index], wins[index], 1, max(worths) * (1 - 1e-9))
        return worths

    def best(self, choices: list[Choice], outlooks: list[Outlook], shown: list[Outlook]) -> tuple[Move | None, Why]:
        """It goes by the `outlooks` with every card known, and its reason has the figures that are `shown`."""
        view = self._view
        if found := costless_move(view, choices):
            return found
        if not outlooks:
            return (choices[0].first_move, NO_FIGURES) if choices else (None, ())
        for_a_win = self._aim == "win" and any(outlook.win for outlook in outlooks)
        worths = [outlook.win if for_a_win else view.cards_left - outlook.cards_left for outlook in outlooks]
        if max(worths) <= 0:
            return (choices[-1].first_move, ONLY_A_HOPE) if not choices[-1].move and could_improve(view) else (None, ())
        if view.recycles_left is None and for_a_win and len(choices) > 1 and not self._is_cut_short:
            with_looks = self._worths_with_looks(choices)
            worths = worths if self._is_cut_short else with_looks
        options = [
            Option(choice.move, outlook, choice.move != choice.first_move)
            for choice, outlook in zip(choices, shown, strict=True)
        ]
        index = worths.index(max(worths))
        return choices[index].first_move, comparison(view, self._aim, options.pop(index), options, exact=False)
