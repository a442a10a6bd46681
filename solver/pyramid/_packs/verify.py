"""Checks what the records of a pack claim about their deals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from solver._errors import IllegalMoveError, InputError, LimitError
from solver._limits import Limits
from solver._text.output import quoted
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import Who, checked_player, name_of
from solver.pyramid._difficulty.grades import Grade
from solver.pyramid._difficulty.ramp import checked_chance
from solver.pyramid._game.fields import FIELDS, Field, plain_key
from solver.pyramid._game.level import level_or_winnable
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.view import View
from solver.pyramid._packs.claims import Claims, claims_in
from solver.pyramid._packs.judge import FalseClaimError, Judge
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.rules_choice import RulesChoice

_ON_THE_RAMP = Field("ramp", "claim", "number", check="check_mark")


class Check(NamedTuple):
    """The `outcome` of one `claim`, which is the name of its field. Unless it is "true", the `message` says why."""

    claim: str
    outcome: Literal["true", "false", "unreadable", "undecided"]
    message: str = ""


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
        return [name for each in FIELDS.values() if each.role != "game" for name in (each.name, *each.other_names)]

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


def _checks(judge: Judge, claims: Claims) -> Iterator[Check]:
    for claimed, value in claims.made:
        name = claimed.name
        try:
            judge.check(claimed, value)
            yield Check(name, "true")
        except (FalseClaimError, IllegalMoveError) as error:
            yield Check(name, "false", f"the claim {name} is false: {error}")
        except InputError as error:
            yield Check(name, "unreadable", f"cannot check the claim {name}: {error}")
        except LimitError as error:
            yield Check(name, "undecided", f"the claim {name} is unchecked: {error}")


def check_of_level(graded: Grade, claimed: str) -> Check:
    """The check that `verify` makes of a claimed level, for a deal that has been graded already."""
    judge = Judge(Entry(0, graded.deal), graded.rules, {}, graded.given_limits, graded=graded)
    return next(_checks(judge, Claims([(FIELDS["level"], claimed)])))


def _without_suits(start: Position | View) -> bytes | str:
    if isinstance(start, Position) and start.is_start:
        return start.deal.ranks
    return start.to_text(lambda card: str(card)[0])


def _player_of(named: str | None, given: Who | None) -> Who | None:
    if named is None or given is None:
        if named and named.startswith("audience"):
            raise InputError(f"the record is about {quoted(named)}: give that audience's file as the player")
        return given or named
    if named.lower() != name_of(given):
        raise InputError(f"the record is about the player {quoted(named)}, and the one given is {name_of(given)}")
    return given


def _strict_checks(claims: Claims) -> Iterator[Check]:
    for key in claims.skipped:
        yield Check(key, "false", f"{quoted(key)} is not checked: if it is your own, name it with --keep")
    if not (claims.made or claims.faults):
        yield Check("deal", "false", "it makes no claim")


def verify(
    entry: Entry,
    rules: Rules | str | None = None,
    *,
    crosscheck: bool = False,
    player: str | Audience | None = None,
    strict: bool = False,
    keep: Iterable[str] = (),
    expect: str | None = None,
    mark: float | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Verification:
    """Check every claim of an entry from `read_deals`, under its own rules or else these.

    What may be a claim and cannot be checked is a failure too. `keep` names the keys that are your own; with `strict`,
    any other that we do not know fails. With `crosscheck`, CP-SAT must also confirm each loss, best score and reason.
    A win chance is that of the record's own player, or else of this `player` or the crowd.
    The limits are for each search.

    With `expect`, the entry also claims that level, or to be "winnable". With a ramp's `mark`, it also claims a win
    chance within 0.03 of that.
    """
    if not isinstance(entry, Entry):
        raise InputError(f"expected an Entry, from read_deals or read_deal, not {quoted(entry)}")
    limits, given = Limits(time_limit, memory_limit_mb), None if rules is None else as_rules(rules)
    player = None if player is None else checked_player(player)
    own = {name for key in ([keep] if isinstance(keep, str) else keep) for name in (key, plain_key(key) or key)}
    claims = claims_in(entry.fields or {}, bool(entry.played), own)
    claims.made += [] if expect is None else [(FIELDS["level"], level_or_winnable(expect))]
    claims.made += [] if mark is None else [(_ON_THE_RAMP, checked_chance(mark))]
    chosen = entry.rules or given or (player.rules if isinstance(player, Audience) else None)
    checks = [Check(name, "unreadable", fault) for name, fault in claims.faults]
    if entry.other_seed is not None:
        checks.append(Check("seed", "false", f"these cards are not those of the seed {entry.other_seed}"))
    if entry.is_blank:
        outcome: Literal["false", "unreadable"] = "unreadable" if claims.values or claims.faults else "false"
        return Verification(entry, (Check("deal", outcome, f"{entry.error}, so nothing in it can be checked"),))
    try:
        if entry.error and not entry.is_table:
            raise entry.error
        checks += _strict_checks(claims) if strict else ()
        if not claims.made:
            return Verification(entry, tuple(checks))
        if chosen is None:
            raise InputError("the record names no rules, and none were given")
        if given and entry.rules and RulesChoice((given,)).chosen(entry) != [entry.rules]:
            raise InputError(f"the record is about {chosen.label}, and the rules given are {given.label}")
        needs_a_player = mark is not None or claims.values.keys() & {"win_chance", "band"}
        who = _player_of(claims.values.get("player"), player) if needs_a_player else None
        start = entry.view(chosen) if entry.has_unseen_cards else entry.start(chosen)
    except InputError as error:
        return Verification(entry, (*checks, Check("deal", "unreadable", str(error))))
    chosen = start.rules
    judge = Judge(entry, chosen, claims.values, limits, crosscheck=crosscheck, player=who)
    checks += _checks(judge, claims)
    band = (claims.values["band"], judge.sort_key) if Check("band", "true") in checks else None
    return Verification(entry, tuple(checks), None if entry.played else (chosen, _without_suits(start)), band)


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
