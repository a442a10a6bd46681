"""The examples and the README."""

import doctest
import re
import subprocess
import sys

import pytest

from processes import PATIENCE, dialogue, needs_terminal
from references import ROOT

EXAMPLES = {
    "solve_a_seed": ("basic: winnable", None),
    "hints_in_a_game": ("Won", None),
    "check_a_clients_game": ("Move 12 is refused. places [0]: Kd is illegal: Kd is covered", None),
    "play_without_seeing": ("cards are left", None),
    "fit_an_audience": ("Every claim is true", None),
    "campaign": ("has 365 puzzles", None),
    "verify_a_pack": ("Wednesday: the claim level is false", None),
    "daily_puzzles": ("2027-01-31", None),
    "compare_variants": ("draw-three", None),
    "cross_check": (" agree", "ortools"),
    "goldmine_decision": ("Best: ", None),
    "tabulate_a_million": ("of 1,000,000 deals can be won", None),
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


@needs_terminal
def test_the_readme_shows_a_real_game():
    shown = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    rows = "Qd/Qc Kc/3c 4c 2c/Kd 5c 4d Jd/Js 6h Qs 6d 2d/9c Td Jc 8c 6c 8s/4s 5d Qh 7s 9d Ks 7c/6s/4h/Ac"
    with dialogue("play", "--time-limit", 600) as terminal:
        played = "".join(map(terminal.type, rows.split("/")))
    assert doctest.OutputChecker().check_output(
        f"...{shown.removeprefix('Row 7: ')}...", played, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
