"""Timing, memory, and how figures are written."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from processes import python
from solver.pyramid import Rules, Survey

# An installed package has its bytecode, so let Python write that.
WITH_BYTECODE = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
# No search was tuned on the seeds from here on.
UNTUNED_SEED = 2_000_001
needs_linux = pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads peak memory from Linux")


def cpu_seconds(work, *arguments, clock=time.process_time):
    start = clock()
    work(*arguments)
    return clock() - start


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def speed_up(ours, theirs):
    return f"{theirs / ours:,.1f} times as fast as the baseline's {duration(theirs)}" if theirs else ""


def share(wins, total):
    low, high = Survey(Rules(), range(total), wins, total - wins).interval
    return f"{wins / total:.1%} ({low:.1%} to {high:.1%})"


def process_seconds(words, **options):
    """The CPU time of a whole process."""
    import resource  # finer than os.times, but not on Windows

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(words, stdout=subprocess.DEVNULL, env=WITH_BYTECODE, check=True, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cost(ours, theirs):
    return f"{ours / theirs:.2g} times the baseline's verdict" if theirs else ""


def in_new_process(code, folder=None):
    """Runs code that sets `answer`. Gives that, the CPU seconds and the peak MB, both of the whole process."""
    ending = """
import json, time
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([answer, time.process_time(), peak / 1024]))
"""
    return json.loads(python(code + ending, check=True, timeout=None, cwd=folder).stdout)


_TIMING = """
import time
from solver import LimitError
from solver.pyramid import *
def leeway(deal, rules, **limits):
    return grade(deal, rules, **limits).leeway
rules, answer = Rules.named({rules!r}), []
for seed in [{first}, *range({first}, {first} + {total})]:
    deal, start = Deal.from_seed(seed), time.process_time()
    try:
        {question}(deal, rules, time_limit={time_limit}, {extra})
    except LimitError:
        pass
    answer.append(time.process_time() - start)
"""


def seconds_for_each(question, rules, total, time_limit, folder=None, extra=""):
    """The first deal is asked twice, so that imports do not count."""
    code = _TIMING.format(
        question=question, rules=rules, total=total, first=UNTUNED_SEED, time_limit=time_limit, extra=extra
    )
    return in_new_process(code, folder)[0][1:]
