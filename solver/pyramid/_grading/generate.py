"""Finds seeds of a given level."""

from collections.abc import Callable, Generator
from contextlib import closing

from solver import _ext
from solver._errors import LimitError, whole_number
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.seeds import LAST_SEED, checked_seed
from solver.pyramid._grading.bulk import chunks, dealt, levels_of
from solver.pyramid._search.encoding import opening_setup

GIVE_UP_AFTER = 200_000
_LARGEST_CHUNK = 512


def seeds_of_level(
    rules: Rules, level: Level, count: int, start: int, workers: int | None, give_up_after: int, limits: Limits
) -> Generator[int, None, None]:
    seeds = range(checked_seed(start), LAST_SEED + 1)
    wanted = whole_number(count, "count", 0)
    whole_number(give_up_after, "give_up_after", 1)
    setup = opening_setup(rules)
    if not wanted:
        return

    def work(chunk: range) -> list[tuple[int, Level]]:
        deals = dealt(chunk)
        answers = _ext.verdict.decide(deals, setup, limits)
        return list(zip(chunk, levels_of(deals, answers, setup, limits), strict=True))

    misses = 0
    with closing(ordered_map(work, chunks(seeds, _LARGEST_CHUNK), worker_count(workers))) as graded:
        for chunk in graded:
            for seed, found in chunk:
                if found is level:
                    yield seed
                    wanted, misses = wanted - 1, 0
                    if not wanted:
                        return
                elif found is Level.UNKNOWN:
                    # To skip it would make the answer depend on the speed of the machine.
                    raise LimitError(f"a limit ended the grading of seed {seed}")
                elif (misses := misses + 1) == give_up_after:
                    raise LimitError(f"gave up at seed {seed}: none of the last {misses:,} is {level} under {rules}")
    raise LimitError(f"the seeds end at {LAST_SEED}")


def generate(
    rules: Rules | str,
    level: Level | str,
    count: int,
    start: int = 1,
    *,
    workers: int | None = None,
    give_up_after: int = GIVE_UP_AFTER,
    progress: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[int]:
    """The first `count` seeds from `start` on that have this level. They do not depend on `workers`.

    After `give_up_after` seeds in a row of other levels, or at a deal that the limits leave ungraded, it raises
    LimitError, whose `partial` is the list so far. `progress` is called with each seed as it is found.
    """
    limits = Limits(time_limit, memory_limit_mb)
    found: list[int] = []
    try:
        seeds = seeds_of_level(as_rules(rules), Level.parse(level), count, start, workers, give_up_after, limits)
        with closing(seeds):
            for seed in seeds:
                found.append(seed)
                if progress:
                    progress(seed)
    except LimitError as error:
        error.partial = found
        raise
    return found
