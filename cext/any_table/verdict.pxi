# Verdicts, best scores, shortest lines, challenges and the eased game, on any table. All are the one search of
# search.pxd, with a target or a number of moves that falls after each success. What failed before still fails then, so
# the table carries over.

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.limits cimport LLONG_MAX

from any_table.bounds cimport aim_at, set_target
from any_table.game cimport KINGS, Game, cards_at, read_game, score
from any_table.lengths cimport begin_lengths, open_up
from any_table.search cimport REACHED, Search, begin_search, clear_search, explore_from_start, left_in, line_of
from any_table.stages cimport reaches, scout_wins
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

    cdef bytes line_to(self, int target, int most_moves):
        cdef bint found
        with nogil:
            if self.search.counts_moves:
                found = explore_from_start(self.search, LLONG_MAX, most_moves) == REACHED
            else:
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
            best = self.line_to(0, 0)
            left = left if best is None else 0
            # What could not reach 0 may still reach a higher target, so the table starts afresh. From then on the
            # target only falls, and the table stays true.
            clear_search(search)
            while left > 1 and not only_a_win and not self.budget.stop and (line := self.line_to(left - 1, 0)):
                best, left = line, score(&search.game, &search.steps[search.length].node)
            return dict(report(&self.budget), cards_left=left, line=best or b"")
        finally:
            clear_search(search)
            close_budget(&self.budget)

    cdef bytes shortest_line(self, int target, int known_length):
        """None if no line beats the known one."""
        cdef int most_moves
        cdef bint is_found = False
        best = None
        clear_search(self.search)
        begin_search(self.search, &self.budget, True)
        set_target(&self.search.bounds, target)
        self.search.move_order = 0
        begin_lengths(&self.search.lengths, &self.search.game, &self.search.bounds.worths, target)
        # A search with moves to spare is by far the slowest. So the scout first finds a line that is hard to beat. With
        # a larger draw it is no help, since it overlooks where the packets fall.
        while known_length and self.search.game.draw == 1:
            with nogil:
                is_found = scout_wins(self.search, LLONG_MAX, known_length - 1)
            raise_if_interrupted(self.budget.stop)
            if not is_found:
                break
            best = line_of(self.search)
            known_length = len(best) // 2
        while known_length and not self.budget.stop and (line := self.line_to(target, known_length - 1)) is not None:
            best, known_length = line, len(line) // 2
        return best

    def shorter_line(self, int target, int known_length, bint has_few_shapes, limits):
        """The shortest line to the score, or None if none beats the known one. After a limit, the best so far."""
        open_budget(&self.budget, limits)
        begin_search(self.search, &self.budget, True)
        if has_few_shapes and not target:
            open_up(&self.search.lengths.open_game, &self.search.game, &self.budget)
        try:
            best = self.shortest_line(target, known_length)
            return dict(report(&self.budget), line=best)
        finally:
            clear_search(self.search)
            close_budget(&self.budget)

    def improve(self, Objective objective, int known_worth, int known_length, limits):
        """As `improve` in pyramid/beam.pxi."""
        cdef Search *search = self.search
        open_budget(&self.budget, limits)
        begin_search(search, &self.budget, False)
        with nogil:
            aim_at(&search.bounds, &objective)
        cdef int whole = left_in(search, &search.game.start), enough = max(whole - objective.target, 0)
        cdef int left = whole - known_worth
        best = None
        try:
            while left > enough and not self.budget.stop and (line := self.line_to(left - 1, 0)):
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
            can_go = self.line_to(0, 0) is not None
            return dict(report(&self.budget), can_go=can_go)
        finally:
            clear_search(self.search)
            close_budget(&self.budget)
