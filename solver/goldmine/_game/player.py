"""What one player holds."""

from collections import Counter
from dataclasses import dataclass

from solver._cards import ACE, JACK, KING, SUITS
from solver._errors import InputError, whole_number
from solver._text.wording import quoted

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
