"""The checks of those claims that more than one value makes true, or that depend on the rest of their record."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from solver._cards import Card
from solver._errors import InputError, LimitError
from solver._limits import Limits
from solver._text.output import listed
from solver.pyramid import cpsat
from solver.pyramid._advice.advice import Advice, advise, blind_odds
from solver.pyramid._advice.sampled import samples_behind
from solver.pyramid._advice.why import Outlook, is_tie
from solver.pyramid._difficulty.chances import Who
from solver.pyramid._difficulty.facts import Facts, proven
from solver.pyramid._difficulty.levels import Evidence
from solver.pyramid._difficulty.ramp import is_near
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.fields import Field
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._packs.claims import ABOUT_A_RANK, ABOUT_POINTS
from solver.pyramid._reading.entry import Entry
from solver.pyramid._search.challenges import Challenge, most_of_rank, most_points
from solver.pyramid._search.reasons import is_a_reason, sentences_for
from solver.pyramid._search.review import Replay, replay
from solver.pyramid._search.solving import find_shortest

# Odds may have been rounded: to seven digits, as a 32-bit float does, or to ten decimals, as pandas does.
_CLOSE_ENOUGH, _DECIMALS = 1e-6, 10
# The fields that are worked out from these need more than the position: the moves to it, or what is unseen.
_NOT_OF_THE_POSITION = ("replay", "view", "advice", "blind_odds", "blind_odds_rules")


class FalseClaimError(Exception):
    pass


def _is_same(claimed: object, true: object) -> bool:
    if isinstance(claimed, float) and isinstance(true, float | int):
        return any(math.isclose(claimed, each, rel_tol=_CLOSE_ENOUGH) for each in (true, round(true, _DECIMALS)))
    return claimed == true


def _expect(claimed: object, true: object) -> None:
    if not _is_same(claimed, true):
        raise FalseClaimError(f"it is {'none' if true is None else true}, not {'none' if claimed is None else claimed}")


class Judge:
    """Checks the claims of one entry's record. A false claim raises FalseClaimError.

    `values` has everything that the record says, since some claims mean different things beside different others.
    """

    def __init__(
        self,
        entry: Entry,
        rules: Rules,
        values: Mapping[str, Any],
        limits: Limits,
        *,
        crosscheck: bool = False,
        player: Who | None = None,
        graded: Evidence | None = None,
    ) -> None:
        self._entry, self._rules, self._values, self._limits = entry, rules, values, limits
        self._crosschecks, self._player, self._graded = crosscheck, player, graded
        self._arguments = limits.as_arguments()
        self._is_a_challenge = bool(values.keys() & {*ABOUT_POINTS, *ABOUT_A_RANK, "target", "reached", "must_win"})

    @cached_property
    def facts(self) -> Facts:
        """Those of the entry's position. They wait until they are needed, since a table with unseen cards has none."""
        return Facts(self._entry.position(self._rules), self._limits, self._graded, self._player)

    @property
    def position(self) -> Position:
        return self.facts.position

    def check(self, field: Field, claimed: Any) -> None:
        if claimed == "unknown" and field.kind in ("verdict", "level"):
            raise LimitError("the record leaves it unknown")
        if field.check:
            getattr(self, field.check)(claimed)
            return
        true = attrgetter(field.work)(self if field.work.partition(".")[0] in _NOT_OF_THE_POSITION else self.facts)
        if true is not None or claimed != field.column:
            _expect(claimed, true)

    def check_limit(self, claimed: str) -> None:
        raise LimitError(f"the record says that the {claimed} limit cut its own search short")

    def _expect_the_best(self, reached: int, best: int, message: str = "") -> None:
        """For what the record's own line reaches. After a limit, that is only the best so far."""
        if reached != best and "limit" in self._values:
            raise LimitError("it is only the best that the record's own search had found")
        if reached != best and message:
            raise FalseClaimError(message)
        _expect(reached, best)

    @property
    def _is_left_unknown(self) -> bool:
        return "limit" in self._values and self._values.get("verdict") == "unknown"

    # The game

    def _steps(self, name: str) -> tuple[list[Move], Position]:
        steps = list(self.position.follow(self._values.get(name) or "", any_suits=self._entry.suits_filled_in))
        return [move for move, _ in steps], steps[-1][1] if steps else self.position

    def check_table(self, claimed: str) -> None:
        if Position.parse(claimed, self._rules) != self.position:
            raise FalseClaimError("the moves lead to another table")

    def check_waste(self, claimed: str) -> None:
        _expect(claimed.split(), list(map(str, self.position.waste)))

    # The verdict and the score

    def _second_proof(self, ask: Callable[..., Any], *arguments: object) -> Any:
        if self._rules.wastes > 1:
            raise LimitError("CP-SAT cannot check several wastes")
        return ask(*arguments, **self._arguments)

    @cached_property
    def _cpsat_wins(self) -> bool:
        return bool(proven(self._second_proof(cpsat.solve, self.position)).moves)

    def check_verdict(self, claimed: str) -> None:
        _expect(claimed, self.facts.verdict)
        if self._crosschecks and not self.facts.wins and self._cpsat_wins:
            raise FalseClaimError("CP-SAT finds a win where the search finds none")

    def check_winnable(self, claimed: bool) -> None:
        self.check_verdict("winnable" if claimed else "unwinnable")

    def check_moves(self, _: str) -> None:
        if self._entry.played:
            self.position  # noqa: B018 (it plays them)
            return
        moves, end = self._steps("moves")
        if self._is_a_challenge:
            self._check_the_challenge_is_met(moves, end)
        elif moves and not end.is_won:
            raise FalseClaimError(f"they leave {end.cards_left} cards")
        elif not end.is_won and self._is_left_unknown:
            raise LimitError("the record leaves the verdict unknown")
        elif not end.is_won and self.facts.wins:
            raise FalseClaimError("there are none, and the deal can be won")

    def check_places(self, claimed: list[list[int]]) -> None:
        true = list(map(self.position.deal.places_of, self._steps("moves")[0]))
        _expect(f"{len(claimed)} moves long", f"{len(true)} moves long")
        for number, (given, places) in enumerate(zip(claimed, true, strict=True), 1):
            if given != sorted(places):
                _expect(f"{given}", f"{sorted(places)} at move {number}")

    def _expect_the_best_score(self, claimed: int, facts: Facts) -> None:
        _expect(claimed, facts.best_score)
        if self._crosschecks and claimed:
            other = proven(self._second_proof(cpsat.fewest_left, facts.position)).cards_left
            if other != claimed:
                raise FalseClaimError(f"the search agrees, but CP-SAT finds {other}")

    def check_cards_left(self, claimed: int) -> None:
        if self._entry.played or (self._is_a_challenge and "moves" in self._values):
            _expect(claimed, (self.position if self._entry.played else self._steps("moves")[1]).cards_left)
        elif "limit" in self._values and "best_moves" in self._values:
            _expect(claimed, self._steps("best_moves")[1].cards_left)
        else:
            self._expect_the_best_score(claimed, self.facts)

    def check_best_moves(self, _: str) -> None:
        left = self._steps("best_moves")[1].cards_left
        self._expect_the_best(
            left, self.facts.best_score, f"they leave {left} cards, and the best score is {self.facts.best_score}"
        )

    def check_best_score(self, claimed: int) -> None:
        if self._is_left_unknown and claimed > self.facts.best_score:
            self._expect_the_best(claimed, self.facts.best_score)
        # A replay gives that of its start.
        is_a_replay = "won" in self._values
        self._expect_the_best_score(
            claimed, Facts(self._entry.start(self._rules), self._limits) if is_a_replay else self.facts
        )

    # Difficulty

    def check_level(self, claimed: str) -> None:
        if claimed != "winnable" or not self.facts.wins:
            _expect(claimed, self.facts.level)
        self.check_verdict(self.facts.verdict)

    def check_mark(self, mark: float) -> None:
        if not self.facts.wins:
            raise FalseClaimError("the deal cannot be won")
        if not is_near(self.facts.win_chance, mark):
            raise FalseClaimError(f"its win chance is {self.facts.win_chance:.1%}, and its mark is {mark:.1%}")

    @property
    def sort_key(self) -> tuple[float, float]:
        """From the easiest. A record with a win chance is ranked by that."""
        return (
            (0, -self.facts.win_chance) if self._values.keys() & {"player", "win_chance"} else self.facts.grade.sort_key
        )

    def check_band(self, claimed: int) -> None:
        if claimed < 1 or not (self.facts.wins and self.sort_key):
            raise FalseClaimError(
                "bands count from 1" if claimed < 1 else f"the deal is {Level.UNWINNABLE}, so in none"
            )

    def check_shortest(self, claimed: int) -> None:
        """With no win, a list may have 0 or -1."""
        _expect(claimed if claimed > 0 else None, self.facts.shortest or None)

    def check_passes_used(self, claimed: int) -> None:
        """Shortest wins may differ in this. It is about the record's own, and otherwise any of them will do."""

        def passes_of(line: Sequence[Move]) -> int | None:
            return 1 + line.count(RECYCLE) if line and len(line) == self.facts.shortest else None

        true = passes_of(self._steps("moves")[0])
        if true is None and claimed != self.facts.passes_used and 0 < claimed <= (self._rules.passes or claimed):
            fewer_passes = Position.start(self.facts.deal, replace(self._rules, passes=claimed))
            true = claimed if claimed == passes_of(proven(find_shortest(fewer_passes, self._limits)).moves) else None
        _expect(claimed, true or self.facts.passes_used)

    @property
    def blind_odds(self) -> float:
        if self._entry.has_unseen_cards:
            return blind_odds(self._entry.view("basic"), **self._arguments)
        return self.facts.blind_odds

    blind_odds_rules = Facts.blind_odds_rules

    # Reasons

    @property
    def _reason_cards(self) -> list[Card]:
        if "reason_cards" not in self._values:
            raise InputError("it is about a reason, and the record has none")
        return list(self._values["reason_cards"])

    def check_reason_cards(self, claimed: list[Card]) -> None:
        if not is_a_reason(self.position, claimed, self._limits):
            raise FalseClaimError(f"{listed(claimed)} can all go")
        if self._crosschecks and self._second_proof(cpsat.can_all_go, self.position, None, claimed):
            raise FalseClaimError(f"the search agrees, but CP-SAT finds that {listed(claimed)} can all go")

    def check_minimal(self, claimed: bool) -> None:
        """Whether no card can be left out of the reason. False means that this was not proved, so it always holds."""
        cards = self._reason_cards
        if not claimed:
            return
        for card in cards:
            if is_a_reason(self.position, set(cards) - {card}, self._limits, ask_explain=False):
                raise FalseClaimError(f"the reason holds without {card}")

    def check_sentence(self, claimed: str) -> None:
        if claimed not in sentences_for(self.position, self._reason_cards, self._limits):
            raise LimitError("its sentence is not one that we write for those cards")

    # Challenges

    @cached_property
    def challenge(self) -> Challenge:
        """The one that the record asks: about a rank if it names one, and otherwise about points."""
        values = self._values
        asked = {"target": values.get("target"), "must_win": values.get("must_win", False), **self._arguments}
        if values.keys().isdisjoint(ABOUT_A_RANK):
            return proven(most_points(self.position, scoring=values.get("scoring"), **asked))
        if "rank" not in values:
            raise InputError("a count needs its rank")
        return proven(most_of_rank(self.position, rank=values["rank"], **asked))

    def _check_the_challenge_is_met(self, moves: list[Move], end: Position) -> None:
        """Any line that reaches a target will do, and it may go past it."""
        if self._values.get("must_win") and not end.is_won and (moves or self.facts.wins):
            self._expect_the_best(end.cards_left, 0, f"the moves must win, and leave {end.cards_left} cards")
        gain, most = self.challenge.gain_at(end), self.challenge.gain
        if gain < self._values.get("target", math.inf):
            self._expect_the_best(gain, most, f"they gain {gain}, where {most} can be had")

    def check_gain(self, claimed: int) -> None:
        """The points, or the count of a rank."""
        if "moves" in self._values and not self._entry.played:
            _expect(claimed, self.challenge.gain_at(self._steps("moves")[1]))
        else:
            _expect(claimed, self.challenge.gain)

    def check_reached(self, claimed: bool) -> None:
        if not claimed and self.challenge.reached and "limit" in self._values:
            raise LimitError("the record's own search had not reached it")
        _expect(claimed, self.challenge.reached)

    # A game that was played

    @cached_property
    def replay(self) -> Replay:
        return proven(replay(self._entry.start(self._rules), None, self._entry.moves or "", **self._arguments))

    def check_won(self, claimed: bool) -> None:
        if not (self._entry.played or self._entry.is_table or "moves" in self._values):
            raise InputError("it is about the moves of a game, and the record has none")
        _expect(claimed, (self.position if self._entry.played else self._steps("moves")[1]).is_won)

    def check_illegal(self, claimed: str) -> None:
        named = re.fullmatch(r"(?s)(?:move (?P<number>[0-9]{1,9}): )?(?P<cause>(?P<move>.+?) is illegal: .*)", claimed)
        if not named:
            raise LimitError("it does not name the move")
        true = replay(self.position, None, named["move"], time_limit=0).illegal or "legal"
        _expect(named["cause"], true.removeprefix("move 1: "))
        _expect(f"move {named['number'] or len(self.replay.moves) + 1}", f"move {len(self.replay.moves) + 1}")

    def check_hint(self, claimed: str | None) -> None:
        if "outlooks" in self._values or self._entry.has_unseen_cards:
            self._check_advised(claimed)
        elif self._is_left_unknown:
            self._steps("hint")
            raise LimitError("the record leaves the verdict unknown")
        elif claimed is None:
            _expect(None, "some move" if self.facts.best_score < self.position.cards_left else None)
        elif (left := Facts(self.position.play(claimed), self._limits).best_score) != self.facts.best_score:
            raise FalseClaimError(f"after it the best score is {left}, where {self.facts.best_score} could be had")

    def check_hint_places(self, claimed: list[int]) -> None:
        hint = self._values.get("hint") or self._values.get("best")
        if hint is None:
            raise InputError("it is about a hint, and the record has none")
        move, _ = next(self.view.follow(hint, any_suits=self._entry.suits_filled_in))
        _expect(claimed, sorted((self._entry.dealt or self._start_deal).places_of(move)))

    @property
    def _start_deal(self) -> Deal:
        return self.view.stand_in.deal if self._entry.has_unseen_cards else self.position.deal

    # The cross-check. Each opinion in the record is a claim too, and so is checked by itself.

    def check_agreement(self, claimed: str) -> None:
        if claimed == "undecided":
            raise LimitError("the record leaves it undecided")
        _expect(claimed, "agree")
        if not self._values.keys() >= {"search", "cpsat"}:
            raise InputError("it is about the verdicts of 'search' and 'cpsat', and the record lacks them")

    def check_confirmed(self, claimed: bool) -> None:
        if self.facts.wins:
            raise FalseClaimError("the game can be won, so it has no reason")
        _expect(claimed, is_a_reason(self.position, self._reason_cards, self._limits))

    # Advice

    @cached_property
    def view(self) -> View:
        return self._entry.view(self._rules)

    @cached_property
    def advice(self) -> Advice:
        aim, made = self._values.get("aim", "win"), self._values.get("samples")
        # The usual advice makes fewer samples than it is asked for where they take much work.
        usual = proven(advise(self.view, aim, **self._arguments))
        if usual.exact or not made or made == usual.samples:
            return usual
        return proven(advise(self.view, aim, samples=samples_behind(aim, made), **self._arguments))

    def _expect_of_advice(self, claimed: Sequence[object], true: Sequence[object]) -> None:
        """An estimate can only be made again. From other shuffles it would differ without being false."""
        if len(claimed) != len(true) or not all(map(_is_same, claimed, true)):
            if not self.advice.exact:
                raise LimitError("it is an estimate, and the usual shuffles give another")
            _expect(" ".join(map(str, claimed)), " ".join(map(str, true)))

    def _check_advised(self, claimed: str | None) -> None:
        advice = self.advice
        move = None if claimed is None else next(self.view.follow(claimed, any_suits=self._entry.suits_filled_in))[0]
        figure = Outlook._fields[advice.aim == "score"]
        own, best = (getattr(advice.moves.get(each), figure, math.nan) for each in (move, advice.best))  # type: ignore[arg-type]
        if not (advice.exact and is_tie(own, best)):
            self._expect_of_advice([move], [advice.best])

    def check_win(self, claimed: float) -> None:
        self._expect_of_advice([claimed], (self.advice.outlook or ())[:1])

    def check_expected_left(self, claimed: float) -> None:
        self._expect_of_advice([claimed], (self.advice.outlook or ())[1:])

    def check_interval(self, claimed: tuple[float, ...]) -> None:
        self._expect_of_advice(claimed, self.advice.interval or ())

    def check_outlooks(self, claimed: list[tuple[str, float, float]]) -> None:
        true = [(str(move), *outlook) for move, outlook in self.advice.moves.items()]
        self._expect_of_advice(*([each for row in sorted(rows) for each in row] for rows in (claimed, true)))

    def check_why(self, claimed: str) -> None:
        if claimed != self.advice.why:
            raise LimitError("it is not the sentence that we write for this advice")
