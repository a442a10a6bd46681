# The stages of a search. They were tuned on seeds 1 to 40,000, and any values give the same verdicts.

from common.platform cimport EAGER
from pyramid.board cimport Game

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


cdef inline Stage stage_for(Game *game, int number) noexcept nogil:
    cdef Stage stage
    if game.draw > 1:
        stage = (Stage(200, False, 6, 1, 1) if number == 0 else Stage(500, False, 10, 1, 1) if number == 1
                 else Stage(5000, True, 14, 1, 1))
    elif game.start.recycles:
        stage = (Stage(150, True, 2, 12, 1) if number == 0 else Stage(300, False, 4, 2, 2) if number == 1
                 else Stage(300, False, 5, 6, 4))
    else:
        stage = (Stage(10, False, 2, 15, 1) if number == 0 else Stage(10, False, 3, 15, 8) if number == 1
                 else Stage(5000, False, 4, 6, 4))
    if EAGER:
        stage.fuel, stage.scouts = 2 * number, number == STAGES - 1
        stage.kept //= 3 if game.draw > 1 else 1
    return stage
