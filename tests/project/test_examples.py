"""The public surface, the direction of imports, the examples and the README."""

import ast
import doctest
import graphlib
import inspect
import re
import subprocess
import sys

import pytest

import solver
from processes import PATIENCE
from references import ROOT
from solver import goldmine, pyramid

# What is public is kept for good, so a change here must be deliberate.
PUBLIC = {
    solver: "Card IllegalMoveError InputError LimitError NotInstalledError ParseError SolverError",
    pyramid: "Deal Decline Entry Grade Level Move Position Result Rules Survey Verdict analyze blind_odds cpsat "
    "fewest_left generate grade hint read_deals shortest_win solve solve_many survey",
    pyramid.cpsat: "solve",
    goldmine: "Action BestLine Estimate Evaluation Phase Player Position estimate expectimax minimax",
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "solver").rglob("*.py")
}
EXAMPLES = {
    "solve_a_seed": ("winnable", None),
    "hints_in_a_game": ("Won", None),
    "verify_a_pack": ("Wednesday: claimed easy", None),
    "daily_puzzles": ("2027-01-31", None),
    "compare_variants": ("draw-three", None),
    "cross_check": ("agree", "ortools"),
    "goldmine_decision": ("Best: ", None),
    "survey_on_dask": ("the same counts", "distributed"),
}


@pytest.mark.parametrize("package", PUBLIC, ids=lambda package: package.__name__)
def test_public_names_are_these_and_have_docstrings(package):
    assert sorted(package.__all__) == PUBLIC[package].split()
    for name in package.__all__:
        thing = getattr(package, name)
        assert thing.__doc__, name
        assert not thing.__doc__.startswith(f"{name}("), f"{name} has only a generated docstring"
        for member, value in vars(thing).items() if inspect.isclass(thing) else ():
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property | staticmethod)):
                assert value.__doc__, f"{name}.{member}"


def test_every_other_module_is_private():
    assert {name for name in SOURCES if "._" not in name} == {package.__name__ for package in PUBLIC}


def test_imports_point_one_way():
    imports = {
        name: {
            node.module
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.ImportFrom) and node.module in SOURCES
        }
        - {name}
        for name, path in SOURCES.items()
    }
    graphlib.TopologicalSorter(imports).prepare()
    for name, used in imports.items():
        layers = {other.split(".")[1] for other in used if "." in other} & {"pyramid", "goldmine", "_cli"}
        assert name.startswith(("solver._cli", "solver.__main__")) or layers <= set(name.split(".")), name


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
