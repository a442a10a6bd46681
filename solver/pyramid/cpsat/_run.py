"""Runs the model, and turns its solution into moves."""

import threading
from collections.abc import Collection, Iterator
from functools import reduce

from ortools.sat.python import cp_model

from solver._cards import Card
from solver._errors import InputError, LimitError, SolverError
from solver._limits import LimitName, Limits
from solver._system import resident_bytes
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, hold, removal
from solver.pyramid._game.position import Position
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid.cpsat._model import IN_THE_CELL, Model, build

_SECONDS_BETWEEN_CHECKS = 0.05
_OPTIONS = frozenset(
    {
        "draw",
        "passes",
        "stock_playable",
        "waste_playable",
        "goal",
        "cover_pairs",
        "opening_draw",
        "layout",
        "wastes",
        "cells",
    }
)


def _solve_watched(solver: cp_model.CpSolver, model: Model, limits: Limits) -> tuple[object, LimitName]:
    """The status, and the limit to blame if that is UNKNOWN.

    CP-SAT runs in a thread, so that this one can hear Ctrl-C, and watch the memory, which CP-SAT does not do itself.
    """
    statuses = []
    done = threading.Event()
    most_memory = resident_bytes() + limits.memory_bytes

    def run() -> None:
        try:
            statuses.append(solver.solve(model.cp))
        finally:
            done.set()

    try:
        threading.Thread(target=run).start()
    except RuntimeError:  # the system has no thread to give, so only the time limit holds
        run()
    try:
        while resident_bytes() < most_memory and not done.wait(_SECONDS_BETWEEN_CHECKS):
            if limits.cancelled[0]:  # this is a worker's thread, and Ctrl-C came to the main one
                raise KeyboardInterrupt
        limit: LimitName = "time" if done.is_set() else "memory"
    finally:
        # A stop that comes before the search has begun is lost, so repeat it.
        while not done.is_set():
            solver.stop_search()
            done.wait(_SECONDS_BETWEEN_CHECKS)
    return statuses[0] if statuses else cp_model.MODEL_INVALID, limit


def _card_moves(solver: cp_model.CpSolver, model: Model, cards: dict[int, Card]) -> list[Move]:
    """The removals and the holds, in order."""
    pairs = (*model.pair.items(), *model.cell_pair.items())
    chosen: list[tuple[int, ...]] = [places for places, pair in pairs if solver.value(pair)]
    chosen += [(place,) for place, rank in model.ranks.items() if rank == 13 and solver.value(model.out[place])]
    times = {removal(*map(cards.__getitem__, places)): solver.value(model.time_out[places[0]]) for places in chosen}
    for place, held in model.held.items():
        if solver.value(held) and place != IN_THE_CELL:
            times[hold(cards[place])] = solver.value(model.time[place])
    return sorted(times, key=times.__getitem__)


def _moves(position: Position, card_moves: list[Move]) -> Iterator[Move]:
    """Makes each move at its first chance. A later one leaves the same cards and cut, and no more passes."""
    for wanted in card_moves:
        seen, move = set(), None
        while not position.is_won and move != wanted:
            if position in seen:
                raise SolverError(f"the model's solution does not replay: {wanted} never becomes legal")
            seen.add(position)
            move = wanted if wanted in position.legal_moves() else DRAW if position.stock else RECYCLE
            position = position.play(move)
            yield move


def _cards_by_place(start: Position) -> dict[int, Card]:
    places = [*(card for row in start.rows for card in row), *start.waste, *start.stock]
    return {place: card for place, card in (*enumerate(places), (IN_THE_CELL, start.cell)) if card}


def _model_of(start: Position, must_go: Collection[Card] | None = None, *, for_the_best_score: bool = False) -> Model:
    start.rules.refuse_options_besides(_OPTIONS, "the CP-SAT model")
    if start.rules.wastes > 1:
        raise InputError(f"the CP-SAT model takes one waste, and these rules have wastes={start.rules.wastes}")
    cards = _cards_by_place(start)
    places = None if must_go is None else [place for place in cards if cards[place] in must_go]
    ranks = {place: card.rank for place, card in cards.items()}
    needs_the_cell = start.cell is not None and start.deal.cards.index(start.cell) in start.rules.needed_places
    return build(
        Model(ranks, start.rules, start.waste_size, start.recycles_left, needs_the_cell, places),
        for_the_best_score=for_the_best_score,
    )


def _run(model: Model, limits: Limits) -> tuple[cp_model.CpSolver, bool, LimitName | None]:
    """The solver, whether it has found a solution, and the limit that ended it, if any."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    # One worker makes runs repeat. The constraints are clauses at heart, and a linear relaxation only slows them.
    parameters.num_workers = 1
    parameters.linearization_level = 0
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.catch_sigint_signal = False
    parameters.max_time_in_seconds = max(limits.seconds, 0)
    status, limit = _solve_watched(solver, model, limits)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE, cp_model.UNKNOWN):
        raise SolverError(f"CP-SAT could not run the model: {model.cp.validate() or status}")
    is_cut_short = status == cp_model.UNKNOWN or (status == cp_model.FEASIBLE and model.cp.has_objective())
    return solver, status in (cp_model.OPTIMAL, cp_model.FEASIBLE), limit if is_cut_short else None


def decide(start: Position, limits: Limits) -> Result:
    model = _model_of(start)
    solver, is_solved, limit = _run(model, limits)
    verdict = Verdict.WINNABLE if is_solved else Verdict.UNKNOWN if limit else Verdict.UNWINNABLE
    moves = tuple(_moves(start, _card_moves(solver, model, _cards_by_place(start)))) if is_solved else ()
    return Result(start, start.rules, verdict, moves, limit, solver.num_branches, "verdict", limits)


def best_score(start: Position, limits: Limits) -> Result:
    model = _model_of(start, for_the_best_score=True)
    solver, is_solved, limit = _run(model, limits)
    moves = tuple(_moves(start, _card_moves(solver, model, _cards_by_place(start)))) if is_solved else ()
    is_won = reduce(Position.play, moves, start).is_won
    verdict = Verdict.UNKNOWN if limit else Verdict.WINNABLE if is_won else Verdict.UNWINNABLE
    return Result(start, start.rules, verdict, moves, limit, solver.num_branches, "score")


def can_all_go(start: Position, cards: Collection[Card], limits: Limits) -> bool:
    _, is_solved, limit = _run(_model_of(start, cards), limits)
    if limit:
        raise LimitError(f"the {limit} limit ended CP-SAT's check of the cards", limit=limit)
    return is_solved
