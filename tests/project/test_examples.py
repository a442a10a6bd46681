"""The examples, the README and the other pages."""

import doctest
import re
import runpy
import shlex
import subprocess
import sys

import pytest

import solver
from processes import PATIENCE, SOLVER, dialogue, in_threads, needs_terminal
from references import ROOT
from solver import goldmine, pyramid

EXAMPLES = {
    "solve_a_seed": ("basic: winnable", None),
    "whole_games": ("What each choice cost", None),
    "hints_in_a_game": ("Won", None),
    "check_a_clients_game": ("Move 12 is refused. places [0]: Kd is illegal: Kd is covered", None),
    "play_without_seeing": ("cards are left", None),
    "fit_an_audience": ("Every claim is true", None),
    "your_own_game": ("of 6 records", None),
    "campaign": ("has 365 puzzles", None),
    "verify_a_pack": ("Wednesday: the claim level is false", None),
    "daily_puzzles": ("2027-01-31", None),
    "compare_variants": ("draw-three", None),
    "cross_check": (" agree", "ortools"),
    "goldmine_decision": ("Best: ", None),
    "tabulate_a_million": ("of 1,000,000 deals can be won", None),
    "survey_on_dask": ("the same counts", "distributed"),
}


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def is_shown(shown, printed):
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)


def test_every_example_is_run():
    assert {path.stem for path in (ROOT / "examples").glob("*.py")} == set(EXAMPLES)


@pytest.fixture(scope="module")
def example_runs(tmp_path_factory):
    def run(name, folder):
        script = ROOT / "examples" / f"{name}.py"
        return subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=folder, timeout=PATIENCE)

    return dict(zip(EXAMPLES, in_threads(run, EXAMPLES, list(map(tmp_path_factory.mktemp, EXAMPLES))), strict=True))


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, example_runs):
    run, (expected, package) = example_runs[name], EXAMPLES[name]
    if package:
        pytest.importorskip(package)
    assert run.returncode == 0, run.stderr
    assert expected in run.stdout


def test_the_readme_shows_real_output(cli):
    shown = re.search(r"```text\n(.*?)```", read("README.md"), re.DOTALL)[1]
    assert doctest.OutputChecker().check_output(shown, cli("solve", "--seed", 99).out, doctest.ELLIPSIS)


@needs_terminal
def test_the_readme_shows_a_whole_dialogue():
    shown = re.search(r"```console\n\$ solver play\n(.*?)```", read("README.md"), re.DOTALL)[1]
    with dialogue("play", "--time-limit", 600) as terminal:
        for line in re.findall(r"(?m)^(?:The pyramid, .*|Row \d|Top of the stock|New card .*move): (.*)", shown):
            terminal.type(line)
    assert is_shown(f"{shown}...", terminal.screen)


@pytest.mark.parametrize("page", ["getting-started", "packs", "challenges"])
def test_a_page_shows_what_its_commands_print(page, tmp_path):
    text = read(f"docs/{page}.md")
    for name, content in re.findall(r"Save this as `(.+?)`:\n\n```text\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    steps = re.findall(r"```console\n\$ solver (.*?)\n(.*?)```", text, re.DOTALL)
    assert len(steps) == text.count("```console") > 1
    for words, shown in steps:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "cwd": tmp_path, "timeout": PATIENCE}
        printed = subprocess.run([*SOLVER, *shlex.split(words)], text=True, **options).stdout
        assert is_shown(shown, printed), printed


def test_the_reference_is_up_to_date():
    page = runpy.run_path(ROOT / "docs" / "make_reference.py")["page"]()
    assert read("docs/reference.md") == page, "run `python docs/make_reference.py`"
    for package in (solver, pyramid, goldmine):
        names = {name for name in package.__all__ if name != "cpsat"}
        assert set(re.findall(rf"### `{package.__name__.rpartition('.')[2]}\.(\w+)`", page)) == names


def test_each_link_between_the_pages_leads_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for file, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"(?s)```.*?```|`[^`]*`", "", read(path))
        ):
            target = path.parent / file if file else path
            assert target.exists(), (path.name, file)
            headings = re.findall(r"(?m)^#+ (.*)", read(target)) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (
                path.name,
                anchor,
            )
