"""Builds the yardsticks, and prints what the benchmarks measured as one table."""

import shutil
import subprocess
import time

import pytest

from references import ROOT

_FLAGS = {"pyramid": ["-march=native"]}
_rows = []


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory):
    """Runs a C++ baseline on lines of input, and gives the numbers of each line of output: none without g++."""
    folder = tmp_path_factory.mktemp("yardsticks")

    def run(name, lines, *arguments):
        source, program = ROOT / "benches" / "baselines" / f"{name}.cpp", folder / name
        if not shutil.which("g++"):
            return []
        if not program.exists():
            subprocess.run(["g++", "-O2", "-std=c++17", *_FLAGS.get(name, ()), source, "-o", program], check=True)
        text = "".join(f"{line}\n" for line in lines)
        done = subprocess.run([program, *arguments], input=text, capture_output=True, text=True, check=True)
        return [list(map(float, line.split())) for line in done.stdout.splitlines()]

    return run


@pytest.fixture
def timed(benchmark):
    """The result of some work, and its least CPU seconds in several rounds. `between` runs before each round."""

    def run(work, rounds=3, between=lambda: None):
        seconds = []

        def once():
            start = time.process_time()
            result = work()
            seconds.append(time.process_time() - start)
            return result

        return benchmark.pedantic(once, setup=between, rounds=rounds), min(seconds)

    return run


@pytest.fixture
def report():
    def add(work, measured, compared="", target=""):
        _rows.append((work, measured, compared, target))

    return add


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("as measured")
    for row in [("work", "measured", "compared", "target"), ("---",) * 4, *_rows]:
        terminalreporter.write_line(f"| {' | '.join(row)} |")
