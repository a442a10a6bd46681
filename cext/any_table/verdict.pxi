# Verdicts, best scores, shortest lines, challenges and the eased game, on any table. All are the one search of
# search.pxd, with a target that falls after each success. What failed before still fails then, so the table carries
# over.

from cpython.mem cimport PyMem_Calloc, PyMem_Free

from any_table.bounds cimport aim_at
from any_table.game cimport KINGS, Game, cards_at, read_game, score
from any_table.search cimport Search, begin_search, clear_search, left_in, line_of
from any_table.shortening cimport Shortening, begin_shortening, finds_a_shorter_line
from any_table.stages cimport reaches
from common.budget cimport Budget, close_budget, open_budget, raise_if_interrupted, report
from common.platform cimport u64
from pyramid.bounds cimport Objective


cdef class Question:
    """One question about one position. `deal` has the 52 ranks."""

    # Too large for the stack of a small thread.
    cdef Search *search
    cdef Budget budget

    def __cinit__(self, bytes deal, dict setup):
        self.search = <Search *>PyMem_Calloc(1, sizeof(Search))
        if not self.search:
            raise MemoryError
        read_game(&self.search.game, deal, setup)

    def __dealloc__(self):
        PyMem_Free(self.search)

    cdef bytes line_to(self, int target):
        cdef bint found
        with nogil:
            found = reaches(self.search, target)
        raise_if_interrupted(self.budget.stop)
        return line_of(self.search) if found else None

    def best_score(self, limits, bint only_a_win):
        """The fewest cards left, and a line that gets there. After a limit, the best so far."""
        cdef Search *search = self.search
        cdef int left = score(&search.game, &search.game.start)
        open_budget(&self.budget, limits)
        begin_search(search, &self.budget, False)
        try:
            best = self.line_to(0)
            left = left if best is None else 0
            # What could not reach 0 may still reach a higher target, so the table starts afresh. From then on the
            # target only falls, and the table stays true.
            clear_search(search)
            while left > 1 and not only_a_win and not self.budget.stop and (line := self.line_to(left - 1)):
                best, left = line, score(&search.game, &search.steps[search.length].node)
            return dict(report(&self.budget), cards_left=left, line=best or b"")
        finally:
            clear_search(search)
            close_budget(&self.budget)

    cdef bytes shortest_line(self, int target, int known_length):
        """None if no line beats the known one."""
        cdef Shortening shortening
        cdef bint is_found = True
        best = None
        clear_search(self.search)
        begin_search(self.search, &self.budget, True)
        begin_shortening(&shortening, self.search, target, known_length)
        while is_found:
            with nogil:
                is_found = finds_a_shorter_line(&shortening)
            raise_if_interrupted(self.budget.stop)
            best = line_of(self.search) if is_found else best
        return best

    def shorter_line(self, int target, int known_length, limits):
        """The shortest line to the score, or None if none beats the known one. After a limit, the best so far."""
        open_budget(&self.budget, limits)
        begin_search(self.search, &self.budget, True)
        try:
            best = self.shortest_line(target, known_length)
            return dict(report(&self.budget), line=best)
        finally:
            clear_search(self.search)
            close_budget(&self.budget)

    def improve(self, Objective objective, int known_worth, int known_length, limits):
        """As `improve` in pyramid/best_lines.pxi."""
        cdef Search *search = self.search
        open_budget(&self.budget, limits)
        begin_search(search, &self.budget, False)
        with nogil:
            aim_at(&search.bounds, &objective)
        cdef int whole = left_in(search, &search.game.start), enough = max(whole - objective.target, 0)
        cdef int left = whole - known_worth
        best = None
        try:
            while left > enough and not self.budget.stop and (line := self.line_to(left - 1)):
                best, known_length, left = line, len(line) // 2, left_in(search, &search.steps[search.length].node)
            shorter = None if self.budget.stop else self.shortest_line(max(left, enough), known_length)
            return dict(report(&self.budget), line=best if shorter is None else shorter)
        finally:
            clear_search(search)
            close_budget(&self.budget)

    def can_all_go(self, u64 places, limits):
        """Whether the cards at these places can all go in the eased game. A limit makes the answer void."""
        cdef Game *game = &self.search.game
        cdef u64 reason = cards_at(game, places)
        game.eased, game.needed, game.needs_talon = game.needed & ~reason & ~KINGS, reason, False
        open_budget(&self.budget, limits)
        begin_search(self.search, &self.budget, False)
        try:
            can_go = self.line_to(0) is not None
            return dict(report(&self.budget), can_go=can_go)
        finally:
            clear_search(self.search)
            close_budget(&self.budget)
