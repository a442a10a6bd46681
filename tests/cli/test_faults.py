"""Faults around the program must neither cost an answer nor show a traceback."""

import json
import os
import subprocess
import threading

import pytest

from processes import PATIENCE, SOLVER, python

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a shell that closes and redirects streams")


def in_shell(redirect, *words, stdin="99\nnonsense\n1O1\n529\n"):
    command = ["sh", "-c", f'"$@" {redirect}', "sh", *SOLVER, *words]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)


@on_posix
@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_lost_messages_cost_no_answer(redirect):
    run = in_shell(redirect, "solve", "-", "--rules", "basic", "--json")
    assert (run.returncode, [json.loads(line)["seed"] for line in run.stdout.splitlines()]) == (2, [99, 529])
    run = in_shell(redirect, "solve", "--no-such-flag")
    assert (run.returncode, run.stdout) == (2, "")


@on_posix
def test_a_closed_output_is_reported():
    run = in_shell(">&-", "solve", "--seed", "99")
    assert (run.returncode, run.stderr) == (2, "solver: cannot write the output: standard output is closed\n")


@pytest.mark.parametrize("words", ["solve --seeds 1-40", "survey --seeds 1-900", "generate --level hard --count 2"])
def test_a_refused_thread_gets_a_message(cli, monkeypatch, words):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    run = cli(*words.split(), "--workers", 2)
    assert (run.status, "ask for fewer workers" in run.err) == (3, True)


def test_a_thread_with_a_small_stack():
    code = """
import sys, threading
from solver import ParseError, goldmine
from solver.pyramid import *
if sys.version_info >= (3, 14):
    # It keeps over half of such a stack in reserve, and the rest is too little to import even `traceback`.
    survey("basic", range(9), 2), Deal.parse(Deal.from_seed(1).to_text())
def work():
    for rules in Rules.presets():
        survey(rules, range(32_000, 32_040 if "giza" in rules else 32_200), 2, levels=True, scores=True)
        shortest_win(Deal.from_seed(99), rules)
    survey("pysol-triangle cells=1 passes=1", range(60), 2, scores=True, time_limit=0.1)
    blind_odds(Deal.from_seed(1))
    goldmine.estimate(goldmine.Position.start(), playouts=50)
    goldmine.minimax(goldmine.Position.start(), goldmine.Position.start().face_down)
    for text in ("{'a': " + "-" * 9000 + "1}", '{"a": ' + "[" * 9000 + "}"):
        try:
            Deal.parse(text)
        except ParseError:
            print("refused")
threading.stack_size(64 * 1024)
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""
    run = python(code)
    assert (run.returncode, run.stdout, run.stderr) == (0, "refused\nrefused\n", "")


def test_csv_holds_no_control_codes(cli):
    out = cli("grade", "-", "--csv", stdin=json.dumps({"name": "a\x1b[2J\x07\x9b\r=1", "seed": 1})).out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("words", "flag"),
    [
        ("hint --seed 1 --moves draw --moves draw", "--moves"),
        ("survey --seeds 1-2 --seeds 3-4", "--seeds"),
        ("generate --level easy --level hard --count 1", "--level"),
    ],
)
def test_a_repeated_flag_is_noted(cli, words, flag):
    run = cli(*words.split())
    assert (run.status, run.err) == (0, f"solver: note: {flag} was given 2 times, and only the last counts\n")


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_pipe_that_is_not_utf_8_gets_every_answer(encoding):
    text = "name,seed\r\n\u2660 \u00e9\u65e5,99\r\nplain,529\r\n".encode("utf-16")
    settings = {"input": text, "capture_output": True, "env": os.environ | {"PYTHONIOENCODING": encoding}}
    words = [*SOLVER, "solve", "-", "--rules", "basic"]
    run = subprocess.run(words, **settings, timeout=PATIENCE)
    assert (run.returncode, run.stdout.count(b"winnable in"), run.stderr) == (0, 2, b"")
    rows = subprocess.run([*words, "--csv"], **settings, timeout=PATIENCE).stdout.decode().split(os.linesep)
    assert (len(rows), "\u2660 \u00e9\u65e5" in rows[1], "\r" in "".join(rows)) == (4, True, False)


def test_ctrl_c_in_a_slow_survey_prints_the_counts(cli, monkeypatch):
    def interrupt(self, done):
        raise KeyboardInterrupt

    monkeypatch.setattr("solver._cli.console.Progress.update", interrupt)
    run = cli("survey", "--player", "planner", "--seeds", "1-3000", "--rules", "microsoft", "--workers", 1)
    assert (run.status, "Seeds 1 to 1: 1 winnable" in run.out) == (130, True)
