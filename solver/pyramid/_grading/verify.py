"""Checks what the records of a pack claim about their deals."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from solver._compat import public
from solver._errors import IllegalMoveError, InputError, LimitError
from solver._limits import Limits
from solver._text.output import listed, quoted
from solver.pyramid import cpsat
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._grading.claims import READERS, claims_in
from solver.pyramid._grading.levels import Grade, find_grade, places_of
from solver.pyramid._reading.entries import Entry
from solver.pyramid._search.advice import advise, blind_odds
from solver.pyramid._search.challenges import Challenge, most_of_rank, most_points
from solver.pyramid._search.reasons import is_a_reason
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid._search.review import Replay, replay
from solver.pyramid._search.solving import decide, find_best_score, find_shortest

# Odds may have been rounded to seven digits, as a spreadsheet's cell or a 32-bit float does.
_CLOSE_ENOUGH = 1e-6


@public
class Check(NamedTuple):
    """The `outcome` of one `claim`, which is the name of its field. Unless it is "true", the `message` says why."""

    claim: str
    outcome: Literal["true", "false", "unreadable", "undecided"]
    message: str = ""


@public
@dataclass(frozen=True)
class Verification:
    """The `checks` of an entry's claims. It has `passed` if there are some, and all are true."""

    entry: Entry = field(repr=False)
    checks: tuple[Check, ...]
    # For PackChecker: what makes two entries the same puzzle, and the band with the deal's true place in the order.
    _puzzle: tuple[Rules, bytes | str] | None = field(default=None, repr=False)
    _band: tuple[int, tuple[float, float]] | None = field(default=None, repr=False)

    @staticmethod
    def claim_names() -> list[str]:
        """The fields that `verify` reads, for the `keep` of `read_deals`."""
        return [*READERS, "reason"]

    @property
    def passed(self) -> bool:
        """Whether it has claims, and all are true."""
        return bool(self.checks) and not self.failures

    @property
    def failures(self) -> list[Check]:
        """The checks that are not true."""
        return [check for check in self.checks if check.outcome != "true"]

    def __bool__(self) -> bool:
        return self.passed


class _FalseClaimError(Exception):
    pass


def _expect(claimed: object, true: object) -> None:
    is_close = (
        isinstance(claimed, float)
        and isinstance(true, float | int)
        and math.isclose(claimed, true, rel_tol=_CLOSE_ENOUGH)
    )
    if claimed != true and not is_close:
        raise _FalseClaimError(f"it is {'none' if true is None else true}, not {claimed}")


def _proven(answer: Any) -> Any:
    if answer.limit:
        raise LimitError(f"the {answer.limit} limit ended the search", limit=answer.limit)
    return answer


class _Judge:
    """Has a method for each claim, named after its field, which raises _FalseClaimError unless the value is true."""

    def __init__(self, entry: Entry, rules: Rules, claims: dict[str, Any], limits: Limits, crosscheck: bool) -> None:
        self._entry, self._rules, self._claims, self._limits = entry, rules, claims, limits
        self._crosschecks, self._arguments = crosscheck, limits.as_arguments()
        # After a limit, a record's lines and scores are only the best that was found.
        self._is_proven = "limit" not in claims
        self._is_a_challenge = bool(claims.keys() & {"points", "count"})

    @cached_property
    def _position(self) -> Position:
        return self._entry.position(self._rules)

    @cached_property
    def _wins(self) -> bool:
        return _proven(decide(self._position, self._limits)).verdict is Verdict.WINNABLE

    @cached_property
    def _grade(self) -> Grade:
        if not self._position.is_start:
            raise InputError("a game in progress has no grade")
        graded: Grade = _proven(find_grade(self._position.deal, self._rules, self._limits))
        return graded

    @cached_property
    def _shortest(self) -> tuple[Move, ...]:
        found: Result = _proven(find_shortest(self._position, self._limits))
        return found.moves

    @cached_property
    def _replay(self) -> Replay:
        game: Replay = _proven(replay(self._entry.start(self._rules), None, self._entry.moves or "", **self._arguments))
        return game

    @cached_property
    def _challenge(self) -> Challenge:
        claims = self._claims
        asked = {"target": claims.get("target"), "must_win": claims.get("must_win", False), **self._arguments}
        if "count" in claims and "rank" not in claims:
            raise InputError("a count needs its rank")
        found: Challenge = _proven(
            most_of_rank(self._position, rank=claims["rank"], **asked)
            if "count" in claims
            else most_points(self._position, **asked)
        )
        return found

    def _steps(self, name: str) -> tuple[list[Move], Position]:
        steps = list(self._position.follow(self._claims.get(name, ""), any_suits=self._entry.suits_filled_in))
        return [move for move, _ in steps], steps[-1][1] if steps else self._position

    def _best_score(self, position: Position) -> int:
        best: Result = _proven(find_best_score(position, self._limits))
        return best.cards_left

    def _second_proof(self, ask: Callable[..., Any], *arguments: object) -> Any:
        if self._rules.wastes > 1:
            raise LimitError("CP-SAT cannot check several wastes")
        return ask(*arguments, **self._arguments)

    def _confirm_the_verdict(self) -> None:
        if self._crosschecks and not self._wins and _proven(self._second_proof(cpsat.solve, self._position)).moves:
            raise _FalseClaimError("CP-SAT finds a win where the search finds none")

    def _expect_the_best_score(self, claimed: int, position: Position) -> None:
        _expect(claimed, self._best_score(position))
        if (
            self._crosschecks
            and claimed
            and (other := _proven(self._second_proof(cpsat.fewest_left, position)).cards_left) != claimed
        ):
            raise _FalseClaimError(f"the search agrees, but CP-SAT finds {other}")

    def verdict(self, claimed: str) -> None:
        _expect(claimed, "winnable" if self._wins else "unwinnable")
        self._confirm_the_verdict()

    search = cpsat = verdict

    def moves(self, _: str) -> None:
        if self._entry.played:
            self._position  # noqa: B018 (it plays them)
            return
        moves, end = self._steps("moves")
        if self._is_proven and not self._is_a_challenge and not end.is_won and (moves or self._wins):
            raise _FalseClaimError(
                f"they leave {end.cards_left} cards" if moves else "there are none, and the deal can be won"
            )

    def places(self, claimed: list[list[int]]) -> None:
        true = places_of(self._position.deal, self._steps("moves")[0])
        _expect(f"{len(claimed)} moves long", f"{len(true)} moves long")
        for number, (given, places) in enumerate(zip(claimed, true, strict=True), 1):
            _expect(f"{given}", f"{sorted(places)}" + f" at move {number}" * (given != sorted(places)))

    def table(self, claimed: str) -> None:
        if Position.parse(claimed, self._rules) != self._position:
            raise _FalseClaimError("the moves lead to another table")

    def won(self, claimed: bool) -> None:
        _expect(claimed, self._position.is_won)

    def cards_left(self, claimed: int) -> None:
        if self._entry.played or (self._is_a_challenge and "moves" in self._claims):
            _expect(claimed, (self._position if self._entry.played else self._steps("moves")[1]).cards_left)
        elif self._is_proven:
            self._expect_the_best_score(claimed, self._position)
        else:
            _expect(claimed, self._steps("best_moves")[1].cards_left)

    def best_moves(self, _: str) -> None:
        left = self._steps("best_moves")[1].cards_left
        if self._is_proven and left != (best := self._best_score(self._position)):
            raise _FalseClaimError(f"they leave {left} cards, and the best score is {best}")

    def best_score(self, claimed: int) -> None:
        # A replay gives that of its start.
        self._expect_the_best_score(
            claimed, self._entry.start(self._rules) if "won" in self._claims else self._position
        )

    def hint(self, claimed: str) -> None:
        if self._entry.has_unseen_cards:
            self._entry.view(self._rules).play(claimed)
            return
        after = self._position.play(claimed)
        if self._is_proven and (left := self._best_score(after)) != (best := self._best_score(self._position)):
            raise _FalseClaimError(f"after it the best score is {left}, where {best} could be had")

    def lost_at(self, claimed: int) -> None:
        _expect(claimed, self._replay.lost_at)

    def costs(self, claimed: list[int]) -> None:
        _expect(claimed, list(self._replay.costs or ()))

    def level(self, claimed: str) -> None:
        if claimed != "winnable" or not self._wins:
            _expect(claimed, self._grade.level)
        self._confirm_the_verdict()

    def casual_odds(self, claimed: float) -> None:
        _expect(claimed, self._grade.casual_odds)

    def declines(self, claimed: int) -> None:
        _expect(claimed, self._grade.declines)

    def leeway(self, claimed: float) -> None:
        _expect(claimed, self._grade.leeway)

    def band(self, _: int) -> None:
        if self._grade.sort_key and self._grade.level is Level.UNWINNABLE:
            raise _FalseClaimError("the deal is unwinnable, and so in no band")

    def shortest(self, claimed: int) -> None:
        _expect(claimed, len(self._shortest))

    def passes_used(self, claimed: int) -> None:
        """Shortest wins may differ in this. Any of them will do."""

        def passes_of(line: Sequence[Move]) -> int | None:
            return 1 + line.count(RECYCLE) if line and len(line) == len(self._shortest) else None

        if claimed in (passes_of(self._shortest), passes_of(self._steps("moves")[0])):
            return
        if self._position.is_start and 0 < claimed <= (self._rules.passes or claimed):
            fewer_passes = Position.start(self._position.deal, replace(self._rules, passes=claimed))
            if claimed == passes_of(_proven(find_shortest(fewer_passes, self._limits)).moves):
                return
        _expect(claimed, passes_of(self._shortest))

    def blind_odds(self, claimed: float) -> None:
        entry = self._entry
        asked = entry.view("basic") if entry.has_unseen_cards else self._position.deal
        _expect(claimed, blind_odds(asked, **self._arguments))

    def win(self, claimed: float) -> None:
        outlook = _proven(advise(self._entry.view(self._rules), **self._arguments)).outlook
        _expect(claimed, outlook.win)
        _expect(self._claims.get("expected_left", outlook.cards_left), outlook.cards_left)

    def points(self, claimed: int) -> None:
        """Or the count of a rank. Any line that reaches a target will do, and it may go past it."""
        if "moves" in self._claims:
            moves, end = self._steps("moves")
            own = Challenge(
                self._position, tuple(moves), self._claims.get("rank") if "count" in self._claims else None, None, False
            )
            _expect(claimed, own._gain_at(end))
            if self._claims.get("must_win") and not end.is_won and self._is_proven and (moves or self._wins):
                raise _FalseClaimError(f"the moves must win, and leave {end.cards_left} cards")
            if not self._is_proven or claimed >= self._claims.get("target", math.inf):
                return
        best = self._challenge
        _expect(claimed, best.points if best.count is None else best.count)

    count = points

    def reached(self, claimed: bool) -> None:
        _expect(claimed, self._challenge.reached)

    def reason_cards(self, claimed: list[Any]) -> None:
        if not is_a_reason(self._position, claimed, self._limits):
            raise _FalseClaimError(f"{listed(claimed)} can all go")
        if self._crosschecks and self._second_proof(cpsat.can_all_go, self._position, None, claimed):
            raise _FalseClaimError(f"the search agrees, but CP-SAT finds that {listed(claimed)} can all go")

    def minimal(self, _: bool) -> None:
        cards = self._claims.get("reason_cards", [])
        for card in cards:
            if is_a_reason(self._position, set(cards) - {card}, self._limits, ask_explain=False):
                raise _FalseClaimError(f"the reason holds without {card}")

    def is_a_claim(self, name: str, value: object) -> bool:
        """Other fields say what was asked, or are estimates, or were cut short by a limit."""
        if not hasattr(self, name) or (name == "minimal" and not value) or (name == "table" and not self._entry.played):
            return False
        if name == "win":
            return bool(self._claims.get("exact"))
        return self._is_proven or name not in ("reached", "best_score")

    def checks(self) -> Iterator[Check]:
        for name, value in self._claims.items():
            try:
                if self.is_a_claim(name, value):
                    getattr(self, name)(value)
                    yield Check(name, "true")
            except (_FalseClaimError, IllegalMoveError) as error:
                yield Check(name, "false", f"the claim {name} is false: {error}")
            except InputError as error:
                yield Check(name, "unreadable", f"cannot check the claim {name}: {error}")
            except LimitError as error:
                yield Check(name, "undecided", f"the claim {name} is unchecked: {error}")


@public
def verify(
    entry: Entry,
    rules: Rules | str | None = None,
    *,
    crosscheck: bool = False,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Verification:
    """Check every claim of an entry from `read_deals`, under its own rules or else these.

    The limits are for each search. With `crosscheck`, CP-SAT must also confirm each loss, best score and reason.
    """
    if not isinstance(entry, Entry):
        raise InputError(f"expected an Entry, from read_deals or read_deal, not {quoted(entry)}")
    limits, given = Limits(time_limit, memory_limit_mb), None if rules is None else as_rules(rules)
    claims, faults = claims_in(entry.fields or {})
    checks, chosen = [Check(name, "unreadable", fault) for name, fault in faults.items()], entry.rules or given
    try:
        if entry.error and not entry.is_table:
            raise entry.error
        if not claims:
            return Verification(entry, tuple(checks))
        if chosen is None:
            raise InputError("the record names no rules, and none were given")
        if given not in (None, chosen):
            raise InputError(f"the record is about {chosen}, and the rules given are {given}")
        start = entry.view(chosen) if entry.has_unseen_cards else entry.start(chosen)
    except InputError as error:
        return Verification(entry, (*checks, Check("deal", "unreadable", str(error))))
    judge = _Judge(entry, chosen, claims, limits, crosscheck)
    checks += judge.checks()
    band = (claims["band"], judge._grade.sort_key) if Check("band", "true") in checks else None
    puzzle = start.deal._ranks if isinstance(start, Position) and start.is_start else str(start)
    return Verification(entry, tuple(checks), None if entry.played else (chosen, puzzle), band)


@public
class PackChecker:
    """Checks what holds between the entries of a pack: that its bands are in order, and that no deal comes twice."""

    def __init__(self) -> None:
        self._first_seen: dict[tuple[Rules, bytes | str], str] = {}
        # For each set of rules and each band: its easiest and its hardest deal so far, each with its label.
        self._bands: dict[Rules, dict[int, list[tuple[tuple[float, float], str]]]] = {}

    def twin_of(self, found: Verification, label: str) -> str | None:
        """The label of an earlier entry with the same ranks and rules, if there is one."""
        earlier = self._first_seen.get(found._puzzle) if found._puzzle else None
        if found._puzzle and earlier is None:
            self._first_seen[found._puzzle] = label
        return earlier

    def with_band_checked(self, found: Verification, label: str) -> Verification:
        """The same, but with a false band if that is out of order with an earlier entry's."""
        if not (found._band and found._puzzle):
            return found
        (band, key), bands = found._band, self._bands.setdefault(found._puzzle[0], {})
        for other, (easiest, hardest) in bands.items():
            if (other < band and key < hardest[0]) or (other > band and key > easiest[0]):
                how = f"easier than {hardest[1]}" if other < band else f"harder than {easiest[1]}"
                failure = Check("band", "false", f"the claim band is false: it is in {band}, but {how} in band {other}")
                return replace(found, checks=tuple(failure if each.claim == "band" else each for each in found.checks))
        ends = sorted([*bands.get(band, ()), (key, label)])
        bands[band] = [ends[0], ends[-1]]
        return found
