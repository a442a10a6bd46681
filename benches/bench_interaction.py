"""How soon Ctrl-C is heard, and how reading a list scales."""

import pytest

from measuring import duration, in_new_process, needs_linux
from solver.pyramid import Deal

pytestmark = needs_linux
ENDLESS = {
    "`solve_many`": "any(not r.proven for r in solve_many(itertools.repeat(Deal.from_seed(5110)), 'draw-three', 2))",
    "`survey`": "survey('draw-three', range(10**15), 2, levels=True, scores=True)",
    "`shortest_win`": "while True: shortest_win(Deal.from_seed(152), 'draw-three')",
    "`blind_odds`": "while True: blind_odds(Deal.from_seed(4))",
    "`advise`": "while True: advise(View.start(Deal.from_seed(2), 'basic'))",
    "`most_points`": "while True: most_points(Deal.from_seed(26), 'par')",
    "`expectimax`": "while True: goldmine.expectimax(large)",
    "`cpsat.solve`": "while True: cpsat.solve(Deal.from_seed(2), 'draw-three')",
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c(name, report):
    if "cpsat" in name:
        pytest.importorskip("ortools")
    delays, _, _ = in_new_process(f"""
import itertools, os, signal, threading, time
from solver import goldmine
from solver.pyramid import *
signal.signal(signal.SIGINT, signal.default_int_handler)
large = goldmine.Position.parse("7 A 2 2 3 3 4 5 6 8 9 T J Q K / 7 veto 2 3 4 4 5 5 6 8 9 T Q K")
answer = []
for wait in (0.5, 0.7, 1, 2, 4):
    due = time.monotonic() + wait
    try:
        threading.Timer(wait, os.kill, (os.getpid(), signal.SIGINT)).start()
        {ENDLESS[name]}
    except KeyboardInterrupt:
        answer.append(time.monotonic() - due)
""")
    assert len(delays) == 5
    report(f"Ctrl-C ends {name}, slowest of five", duration(max(delays)))


def test_reading_a_list(tmp_path, report):
    runs = []
    for total in (10_000, 100_000):
        (tmp_path / "list.txt").write_text(f"{Deal.from_seed(99)}\n" * total)
        runs.append(
            in_new_process(f"""
from solver.pyramid import read_deals
answer = sum(entry.deal is not None for entry in read_deals({str(tmp_path / "list.txt")!r}))
""")
        )
        assert runs[-1][0] == total
    tenth, whole = (f"{duration(seconds)}, {peak:.0f} MB" for _, seconds, peak in runs)
    report("reading 100,000 deals", whole, f"{tenth} for a tenth as many")
