"""The search for Pyramid on any table, with a cell or several wastes too. Each part answers some questions."""

from common.platform cimport start_platform

start_platform()

include "verdict.pxi"
include "difficulty.pxi"
