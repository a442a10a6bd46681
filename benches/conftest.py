"""Builds the baselines, and prints what the benchmarks measured as one table."""

import shutil
import subprocess
import sys
import time

import pytest

from references import ROOT

_FLAGS = {"pyramid": ["-march=native"]}
FIRST_RELEASE, LAST_RELEASE = "de621ed", "5d870d2"
_rows = []


@pytest.fixture(scope="session")
def baseline_program(tmp_path_factory):
    """Builds one of benches/baselines, and gives its path."""
    folder = tmp_path_factory.mktemp("baselines")

    def build(name):
        if not shutil.which("g++"):
            pytest.skip("the baselines need g++")
        if not (folder / name).exists():
            source = ROOT / "benches" / "baselines" / f"{name}.cpp"
            subprocess.run(["g++", "-O2", "-std=c++17", *_FLAGS.get(name, ()), source, "-o", folder / name], check=True)
        return folder / name

    return build


@pytest.fixture(scope="session")
def yardstick(baseline_program):
    """Runs a baseline on lines of input, and gives the numbers of each line of output."""

    def run(name, lines, *arguments):
        text = "".join(f"{line}\n" for line in lines)
        words = [baseline_program(name), *arguments]
        done = subprocess.run(words, input=text, capture_output=True, text=True, check=True)
        return [list(map(float, line.split())) for line in done.stdout.splitlines()]

    return run


def _built_from_git(commit, folder):
    archive = subprocess.run(["git", "archive", commit, "-o", folder / "source.tar.gz", "--prefix=source/"], cwd=ROOT)
    if archive.returncode:
        pytest.skip(f"needs the commit {commit}")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--target", folder, folder / "source.tar.gz"], check=True
    )
    return folder


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A folder in which Python imports the first release."""
    return _built_from_git(FIRST_RELEASE, tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="session")
def last_release(tmp_path_factory):
    return _built_from_git(LAST_RELEASE, tmp_path_factory.mktemp("last_release"))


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
    def add(work, measured, compared=""):
        _rows.append((work, measured, compared))

    return add


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("as measured")
    for row in [("work", "measured", "compared"), ("---",) * 3, *_rows]:
        terminalreporter.write_line(f"| {' | '.join(row)} |")
