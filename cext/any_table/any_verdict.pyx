"""Verdicts, best scores and shortest lines, on any table."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.limits cimport LLONG_MAX

from any_table.bounds cimport set_target
from any_table.game cimport read_game, score
from any_table.search cimport REACHED, Walk, begin_walk, clear_walk, explore_from_start, line_of
from any_table.stages cimport reaches
from common.budget cimport Budget, close_budget, open_budget, raise_if_interrupted, report
from common.platform cimport start_platform

start_platform()


cdef class Question:
    """One question about one position. `deal` has the 52 ranks."""

    # Too large for the stack of a small thread.
    cdef Walk *walk
    cdef Budget budget

    def __cinit__(self, bytes deal, dict setup):
        self.walk = <Walk *>PyMem_Calloc(1, sizeof(Walk))
        if not self.walk:
            raise MemoryError
        read_game(&self.walk.game, deal, setup)

    def __dealloc__(self):
        PyMem_Free(self.walk)

    cdef bytes line_to(self, int target, int most_moves):
        cdef bint found
        with nogil:
            if self.walk.counts_moves:
                found = explore_from_start(self.walk, LLONG_MAX, most_moves) == REACHED
            else:
                found = reaches(self.walk, target)
        raise_if_interrupted(self.budget.stop)
        return line_of(self.walk) if found else None

    def best_score(self, limits, bint only_a_win):
        """The fewest cards left, and a line that gets there. After a limit, the best so far."""
        cdef Walk *walk = self.walk
        cdef int left = score(&walk.game, &walk.game.start)
        open_budget(&self.budget, limits)
        begin_walk(walk, &self.budget, False)
        try:
            best = self.line_to(0, 0)
            left = left if best is None else 0
            # What could not reach 0 may still reach a higher target, so the table starts afresh. From then on the
            # target only falls, and the table stays true.
            clear_walk(walk)
            while left > 1 and not only_a_win and not self.budget.stop and (line := self.line_to(left - 1, 0)):
                best, left = line, score(&walk.game, &walk.steps[walk.length].node)
            return dict(report(&self.budget), cards_left=left, line=best or b"")
        finally:
            clear_walk(walk)
            close_budget(&self.budget)

    def shorter_line(self, int target, int known_length, limits, node_limit):
        """The shortest line to the target, or None if none beats the known one. After a limit, the best so far."""
        best = None
        open_budget(&self.budget, limits)
        begin_walk(self.walk, &self.budget, True)
        try:
            self.budget.most_nodes = LLONG_MAX if node_limit is None else node_limit
            set_target(&self.walk.bounds, target)
            while line := self.line_to(target, known_length - 1):
                best, known_length = line, len(line) // 2
            return dict(report(&self.budget), line=best)
        finally:
            clear_walk(self.walk)
            close_budget(&self.budget)
