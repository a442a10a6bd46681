# The stages of a search. They were tuned on seeds up to 60,000, and any values give the same verdicts.

from common.platform cimport EAGER
from pyramid.board cimport Game, talon_pairs_allowed

cdef enum:
    STAGES = 3

cdef struct Stage:
    # The real game is searched with this fuel, and then perhaps by the scout.
    int fuel
    bint scouts
    # Then come new sketches: how many groups or talon cards each keeps, how many are tried at the root, and how many
    # of those are asked at each node from then on.
    int kept
    int tried
    int asked


cdef inline bint is_short_of_passes(Game *game) noexcept nogil:
    return game.start.recycles + talon_pairs_allowed(game) <= game.draw


cdef inline bint turns_on_packets(Game *game) noexcept nogil:
    """Whether what loses games is mostly where the packets fall, rather than the passes running out."""
    return game.draw > 1 and not is_short_of_passes(game)


cdef inline Stage stage_for(Game *game, int number) noexcept nogil:
    cdef Stage stage
    if turns_on_packets(game):
        stage = (Stage(150, False, 6, 1, 1) if number == 0 else Stage(1000, False, 10, 1, 1) if number == 1
                 else Stage(10000, True, 14, 1, 1))
    elif is_short_of_passes(game):
        stage = (Stage(10, False, 2, 15, 1) if number == 0 else Stage(10, False, 3, 15, 8) if number == 1
                 else Stage(10000, game.start.recycles > 1, 4, 6, 4))
    else:
        stage = (Stage(100, True, 2, 12, 1) if number == 0 else Stage(200, False, 4, 2, 2) if number == 1
                 else Stage(200, False, 5, 6, 4))
    if EAGER:
        stage.fuel, stage.scouts = 2 * number, number == STAGES - 1
        stage.kept //= 3 if turns_on_packets(game) else 1
    return stage
