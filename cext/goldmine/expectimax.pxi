# Exact Goldmine chances, on one thread or several. This lends the two passes of passes.pxd to Python's threads, a layer
# at a time, so the values are the same for any number of them.

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from common.budget cimport Budget, limit_name, raise_if_interrupted
from goldmine.passes cimport Search, begin_layer, chances_at, end_search, new_search, pass_down, solve_layer
from goldmine.turn cimport Turn, read_turn


cdef class Question:
    """About some positions. Those that are not over all have `face_down` cards face down, and much the same ones.

    It owns the memory, so that this outlives every worker, even after Ctrl-C.
    """

    cdef Search *search
    cdef Turn *roots
    cdef int total, face_down
    cdef object limits

    def __cinit__(self, list positions, int face_down, int workers, limits):
        self.total, self.face_down, self.limits = len(positions), face_down, limits
        self.roots = <Turn *>PyMem_Malloc(self.total * sizeof(Turn))
        if not self.roots:
            raise MemoryError
        for index in range(self.total):
            self.roots[index] = read_turn(positions[index])
        self.search = new_search(workers, limits)

    def __dealloc__(self):
        PyMem_Free(self.roots)
        if self.search:
            end_search(self.search)

    cdef str limit(self):
        for index in range(self.search.total_workers):
            if self.search.workers[index].budget.stop:
                return limit_name(self.search.workers[index].budget.stop)
        return None

    def _solve_layer(self, int worker, int cards):
        with nogil:
            solve_layer(self.search, &self.search.workers[worker], cards)
        raise_if_interrupted(self.search.workers[worker].budget.stop)

    def chances(self, on_each_worker, node_limit):
        """Player 0's chances to win and to lose in each position. A limit leaves them unknown.

        `on_each_worker(work, cards)` must call `work(worker, cards)` for each worker at once, and wait for them all.
        """
        cdef Search *search = self.search
        cdef Budget *budget = search.store.budget
        cdef long long no_limit = budget.most_nodes
        # The pass back up has as many nodes again, and is the slower, so a search that will not end stops early.
        budget.most_nodes = no_limit if node_limit is None else node_limit // 2
        with nogil:
            pass_down(search, self.roots, self.total, self.face_down)
        raise_if_interrupted(budget.stop)
        budget.most_nodes = no_limit
        for cards in range(1, self.face_down + 1):
            if not self.limit():
                begin_layer(search, cards)
                on_each_worker(self._solve_layer, cards)
        cdef list found = []
        for index in range(0 if self.limit() else self.total):
            found.append(chances_at(search, &self.roots[index], self.face_down))
        nodes = 1 + sum([search.workers[index].budget.nodes for index in range(search.total_workers)])
        return {"limit": self.limit(), "nodes": nodes, "chances": found}
