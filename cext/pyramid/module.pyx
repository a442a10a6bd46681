"""The tuned search for Pyramid, and the dealing of seeds. Each part answers one question."""

from common.platform cimport DEBUG, start_platform

start_platform()

# Whether this is the build that asserts.
DEBUG_BUILD = DEBUG

include "dealing.pxi"
include "setup.pxi"
include "verdict.pxi"
include "best_lines.pxi"
include "difficulty.pxi"
include "reason.pxi"
include "sampling.pxi"
include "blind.pxi"
