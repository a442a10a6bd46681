"""The npm package, in Node."""

import gzip
import json
import subprocess
from pathlib import Path
from statistics import median

from embedded import built, needs_the_tools, table_of
from measuring import UNTUNED_SEED, cpu_seconds, duration
from solver.pyramid import Position, tabulate

pytestmark = needs_the_tools


def test_the_package(report, tmp_path):
    folder = built("wasm", tmp_path)
    starts = [Position.start(seed, "draw-three") for seed in range(UNTUNED_SEED, UNTUNED_SEED + 10_000)]
    words = ["node", Path(__file__).with_name("time_the_package.mjs"), folder]
    tables = json.dumps(list(map(table_of, starts)))
    found = json.loads(subprocess.run(words, input=tables, capture_output=True, text=True, check=True).stdout)
    ranks = b"".join(start.deal.ranks for start in starts)
    native = min(cpu_seconds(tabulate, ranks, "draw-three", "winnable", 1) for _ in range(3))
    size = len(gzip.compress(b"".join(path.read_bytes() for path in folder.iterdir())))
    report("the package", f"{size / 1000:.0f} KB compressed", f"loads in {duration(found['load'])}")
    report(
        "a table to its moves, `draw-three`",
        duration(found["solve"] / len(starts)),
        f"{found['solve'] / native:.2f} times `tabulate`",
    )
    for level, waits in found["waits"].items():
        report(f"a deal that is {level}, `microsoft`", f"median {duration(median(waits))}")
