"""The examples and the README."""

import doctest
import re
import subprocess
import sys

import pytest

from processes import PATIENCE
from references import ROOT

EXAMPLES = {
    "solve_a_seed": ("winnable", None),
    "hints_in_a_game": ("Won", None),
    "play_without_seeing": ("cards are left", None),
    "campaign": ("Chapter 10 puzzle 100,", None),
    "verify_a_pack": ("Wednesday: claimed easy", None),
    "daily_puzzles": ("2027-01-31", None),
    "compare_variants": ("draw-three", None),
    "cross_check": ("agree", "ortools"),
    "goldmine_decision": ("Best: ", None),
    "survey_on_dask": ("the same counts", "distributed"),
}


def test_every_example_is_run():
    assert {path.stem for path in (ROOT / "examples").glob("*.py")} == set(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, tmp_path):
    expected, package = EXAMPLES[name]
    if package:
        pytest.importorskip(package)
    script = ROOT / "examples" / f"{name}.py"
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path, timeout=PATIENCE)
    assert run.returncode == 0, run.stderr
    assert expected in run.stdout


def test_the_readme_shows_real_output(cli):
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert doctest.OutputChecker().check_output(shown, cli("solve", "--seed", 99).out, doctest.ELLIPSIS)
