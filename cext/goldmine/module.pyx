"""The searches for Goldmine. Each part answers one question."""

from common.platform cimport start_platform

start_platform()

include "expectimax.pxi"
include "minimax.pxi"
include "playout.pxi"
