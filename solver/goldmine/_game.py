"""The parts of a Goldmine position (rules, actions, what each player holds), and which mixes of them can occur."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Literal, Self, get_args

from solver._cards import ACE, JACK, KING, QUEEN, RANK_LETTERS, RANKS, SUITS
from solver._errors import InputError, whole_number
from solver._text.output import listed, quoted


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """A table's reading of the rules. The options may be mixed freely.

    king_cards_act       A card that a king flips may be vetoed and takes effect, and the flips owed add up.
    guard_protects_pile  A guard may also stop an ace, flipped or stolen, that would take a card of the pile.
    veto_stops_aces      A veto may be spent on an ace.
    jack_must_guard      A player who holds a seven must set a jack aside as a guard.
    aside_scores         Sevens and unspent jacks score, as well as the pile.
    """

    king_cards_act: bool = False
    guard_protects_pile: bool = False
    veto_stops_aces: bool = True
    jack_must_guard: bool = False
    aside_scores: bool = True

    def __new__(cls, /, **options: bool) -> Self:
        for name, value in options.items():
            if name not in DEFAULTS:
                raise InputError(f"unknown option {quoted(name)}: the options are {listed(DEFAULTS)}")
            if not isinstance(value, bool):
                raise InputError(f"{name} must be true or false, not {quoted(value)}")
        return object.__new__(cls)

    @staticmethod
    def parse(text: str, base: "Rules | None" = None) -> "Rules":
        """Options as text, such as "king_cards_act, aside_scores=false". The rest are those of `base`, or default."""
        from solver.goldmine._notation import rules_in_text

        return rules_in_text(text, as_rules(base))

    @staticmethod
    def named(name: str, base: "Rules | None" = None) -> "Rules":
        """The same as `parse`."""
        return Rules.parse(name, base)

    def to_dict(self) -> dict[str, bool]:
        """All five options."""
        return {name: getattr(self, name) for name in DEFAULTS}

    @property
    def changes(self) -> dict[str, bool]:
        """The options that are not at their defaults."""
        return {name: value for name, value in self.to_dict().items() if value != DEFAULTS[name]}

    def __str__(self) -> str:
        return ", ".join(f"{name}={str(value).lower()}" for name, value in self.changes.items()) or "default"

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value}' for name, value in self.changes.items())})"


DEFAULTS = {option.name: option.default for option in fields(Rules)}
DEFAULT_RULES = Rules()


def as_rules(rules: Rules | str | None) -> Rules:
    if isinstance(rules, str):
        return Rules.parse(rules)
    if not isinstance(rules, Rules | None):
        raise InputError(f"expected a goldmine.Rules or its text, not {quoted(rules)}")
    return rules or DEFAULT_RULES


Kind = Literal["flip", "steal", "as queen", "as guard", "as veto", "use veto", "use guard", "allow"]
KINDS: tuple[Kind, ...] = get_args(Kind)
KINDS_WITH_A_RANK: tuple[Kind, ...] = ("flip", "steal")


@dataclass(frozen=True, slots=True)
class Action:
    """A flip or a choice. Only a flip and a steal have a `rank`, 1 to 13.

    `str(action)` is "flip 9" or "steal K"; "as queen", "as guard" or "as veto" for what becomes of a jack; and
    "use veto", "use guard" or "allow" for the answer to the opponent's card.
    """

    kind: Kind
    rank: int | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"unknown action {quoted(self.kind)}: the kinds are {listed(KINDS)}")
        if self.kind in KINDS_WITH_A_RANK:
            whole_number(self.rank, f"the rank of a {self.kind}", ACE, KING)
        elif self.rank is not None:
            raise InputError(f"the action '{self.kind}' has no rank")

    def __str__(self) -> str:
        return self.kind if self.rank is None else f"{self.kind} {RANK_LETTERS[self.rank]}"

    def __repr__(self) -> str:
        return f"Action({self.kind!r})" if self.rank is None else f"Action({self.kind!r}, {self.rank})"


AS_QUEEN, AS_GUARD, AS_VETO = Action("as queen"), Action("as guard"), Action("as veto")
USE_VETO, USE_GUARD, ALLOW = Action("use veto"), Action("use guard"), Action("allow")


SEVEN = 7
COPIES = len(SUITS)
SET_ASIDE = ("sevens", "guards", "vetoes")


def points(rank: int) -> int:
    return 10 if rank == ACE or rank >= JACK else rank


@dataclass(frozen=True, slots=True)
class Player:
    """The `sevens`, `guards` and `vetoes` that a player has set aside, and the ranks (1 to 13) in the `pile`."""

    sevens: int = 0
    guards: int = 0
    vetoes: int = 0
    pile: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for name in SET_ASIDE:
            whole_number(getattr(self, name), name, 0, COPIES)
        if not isinstance(self.pile, tuple | list):
            raise InputError(f"a pile is a tuple of ranks, not {quoted(self.pile)}")
        pile = sorted([whole_number(rank, "a rank", ACE, KING) for rank in self.pile])
        if SEVEN in pile:
            raise InputError("a seven is never in a pile: count it under sevens")
        object.__setattr__(self, "pile", tuple(pile))

    @property
    def score(self) -> int:
        """The points of every card held. Under rules without `aside_scores`, those of the pile alone."""
        return sum(points(rank) * copies for rank, copies in ranks_held(self).items())


class PileScoringPlayer(Player):
    """A player under rules without `aside_scores`."""

    __slots__ = ()

    @property
    def score(self) -> int:
        return sum(map(points, self.pile))


def ranks_held(player: Player) -> Counter[int]:
    held = Counter(player.pile)
    held[SEVEN] += player.sevens
    held[JACK] += player.guards + player.vetoes
    return held


KING_FLIPS = 3
# A turn begins owing one flip. Each king, and each ace that steals one, uses a flip and adds a king's.
MOST_FLIPS_OWED = 1 + 2 * COPIES * (KING_FLIPS - 1)
RANKS_WITH_AN_EFFECT = (ACE, JACK, QUEEN, KING)
PLAYER_NAMES = ("player 1", "player 2")


class Phase(StrEnum):
    """What the player to move is about to do: flip a card, flip one for a king, or make one of the four choices."""

    FLIP = "flip"
    KING = "king"
    VETO = "veto"
    JACK = "jack"
    GUARD = "guard"
    STEAL = "steal"
    OVER = "over"


@dataclass(frozen=True)
class State:
    players: tuple[Player, Player] = (Player(), Player())
    # The index of the player who flips or chooses next. Users count the players from 1.
    actor: int = 0
    phase: Phase = Phase.FLIP
    card: int | None = None
    flips_left: int | None = None
    rules: Rules = DEFAULT_RULES


def mover_of(state: State) -> int:
    """Whose turn it is. A veto or a guard is used in the other player's turn."""
    return 1 - state.actor if state.phase in (Phase.VETO, Phase.GUARD) else state.actor


def _all_held(state: State) -> Counter[int]:
    return ranks_held(state.players[0]) + ranks_held(state.players[1])


def face_down_in(state: State) -> tuple[int, ...]:
    held = _all_held(state)
    return tuple([rank for rank in RANKS for _ in range(COPIES - held[rank])])


def outright_winner(state: State) -> int | None:
    return next((index for index, player in enumerate(state.players) if player.sevens == COPIES), None)


def may_veto(rank: int | None, rules: Rules) -> bool:
    return rank in RANKS_WITH_AN_EFFECT and (rank != ACE or rules.veto_stops_aces)


def may_guard(victim: Player, rules: Rules) -> bool:
    return bool(victim.guards and (victim.sevens or (victim.pile and rules.guard_protects_pile)))


def checked(state: State) -> State:
    """The same state, if play could stand there. With nothing left to flip, the phase to flip is the end."""
    if state.phase not in tuple(Phase):
        raise InputError(f"unknown phase {quoted(state.phase)}: the phases are {listed(Phase)}")
    for rank, copies in _all_held(state).items():
        if copies > COPIES:
            jacks = ", counting guards and vetoes" if rank == JACK else ""
            raise InputError(f"the players hold {copies} of rank {RANK_LETTERS[rank]}{jacks}, and a deck has {COPIES}")
    ended = outright_winner(state) is not None or not face_down_in(state)
    phase = Phase.OVER if ended and state.phase == Phase.FLIP else Phase(state.phase)
    kind = Player if state.rules.aside_scores else PileScoringPlayer
    first, second = (kind(each.sevens, each.guards, each.vetoes, each.pile) for each in state.players)
    state = replace(state, players=(first, second), phase=phase)
    for met, need in _needs_of_phase(state):
        if not met:
            raise InputError(f"the phase '{phase}' needs {need}")
    return state


def _needs_of_phase(state: State) -> list[tuple[bool, str]]:
    mover, opponent = state.players[mover_of(state)], state.players[1 - mover_of(state)]
    won, cards_remain = outright_winner(state) is not None, bool(face_down_in(state))

    def in_pile(rank: int) -> tuple[bool, str]:
        return rank in mover.pile, f"the {RANK_LETTERS[rank]} in the pile of {PLAYER_NAMES[mover_of(state)]}"

    may_owe_flips = state.rules.king_cards_act and state.phase not in (Phase.FLIP, Phase.OVER)
    if state.phase is Phase.KING or (may_owe_flips and state.flips_left is not None):
        whole_number(state.flips_left, "flips_left", 1, MOST_FLIPS_OWED if may_owe_flips else KING_FLIPS)
    needs = [
        (state.card is None or state.phase is Phase.VETO, "no card"),
        (state.flips_left is None or state.phase is Phase.KING or may_owe_flips, "no flips_left"),
        *([in_pile(KING)] if state.flips_left else []),
        (not won or state.phase is Phase.OVER, "a game that four sevens have not ended"),
    ]
    match state.phase:
        case Phase.KING:
            needs += [(cards_remain, "a card face down")]
        case Phase.VETO if state.card in RANKS_WITH_AN_EFFECT:
            needs += [in_pile(state.card), (opponent.vetoes > 0, "the player to move to hold a veto")]
            needs += [(may_veto(state.card, state.rules), "a card other than an ace, since veto_stops_aces is false")]
        case Phase.VETO:
            needs += [(False, "the card that was flipped: A, J, Q or K")]
        case Phase.JACK:
            needs += [in_pile(JACK)]
        case Phase.GUARD:
            prize = "a seven or a pile" if state.rules.guard_protects_pile else "a seven"
            needs += [
                in_pile(ACE),
                (may_guard(opponent, state.rules), f"the player to move to hold a guard and {prize}"),
            ]
        case Phase.STEAL:
            needs += [
                in_pile(ACE),
                (bool(opponent.pile) and not opponent.sevens, "an opponent with a pile and no seven"),
            ]
        case Phase.OVER:
            needs += [(won or not cards_remain, "four sevens in one hand, or no card face down")]
    return needs
