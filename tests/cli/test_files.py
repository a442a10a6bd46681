"""Nothing that was saved is lost, and a user's own values stay what they were."""

import csv
import io
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from processes import PATIENCE, python
from references import DATA
from solver.pyramid import Deal

WRITERS = {
    "a game": ("play --seed 2", "save {}\n"),
    "a game of Goldmine": ("goldmine --against-computer --seed 7", "save {}\n"),
    "a page": ("solve --seed 99 --html {}", ""),
    "a picture": ("show --seed 99 --svg {}", ""),
}
CUTS = {
    "a full disk": "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN); "
    "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",
    "a kill": "import os; os.fsync = lambda _: os._exit(9)",
}


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize(("command", "typed"), WRITERS.values(), ids=WRITERS)
def test_a_save_that_is_cut_short_leaves_the_old_file_whole(tmp_path, command, typed, cut):
    if cut == "a full disk":
        pytest.importorskip("resource")
    path = tmp_path / "saved"
    path.write_bytes(old := (DATA / "released" / "06aa33b" / "game.json").read_bytes())
    words = [word.format(path) for word in command.split()]
    code = (
        f"import sys; sys.dont_write_bytecode = True; {CUTS[cut]}; from solver._cli.main import main; main({words!r})"
    )
    run = python(code, input=typed.format(path))
    assert run.returncode == 9 if cut == "a kill" else "cannot write the file" in run.stdout + run.stderr
    assert path.read_bytes() == old
    assert cut == "a kill" or os.listdir(tmp_path) == ["saved"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_file_keeps_its_link_and_its_mode(cli, tmp_path):
    real, link = tmp_path / "real.svg", tmp_path / "link.svg"
    real.touch(0o600)
    link.symlink_to(real)
    assert cli("show", "--seed", 1, "--svg", link).status == 0
    assert (link.is_symlink(), real.stat().st_mode & 0o777, real.read_text()[:4]) == (True, 0o600, "<svg")


@pytest.mark.parametrize("text", ['{"history": ["ls"]}', '{"a": {"history": [], "opening": 1, "table": 2}}', "[" * 99])
def test_only_our_own_saved_games_are_replaced(cli, tmp_path, text):
    (path := tmp_path / "theirs.json").write_text(text)
    assert "is not a saved game" in cli("play", "--seed", 2, stdin=f"save {path}\n").out
    assert path.read_text() == text


def test_own_values_go_through_a_spreadsheet_any_number_of_times(cli):
    values = ["$4.99", "-1-1", "=A1", "a;+1", "-3.5", "2027-01-01", "(sic)", "'twas"]
    text = "".join(json.dumps({"seed": 1, "own": value}) + "\n" for value in values)
    words = "solve", "-", "--rules", "basic", "--keep", "own"
    for _ in range(3):
        text = cli(*words, "--csv", stdin=text).out
        cells = [row["own"] for row in csv.DictReader(io.StringIO(text))]
        assert cells == ["$4.99", "'-1-1", "'=A1", "a;'+1", *values[4:]]
    assert [record["own"] for record in cli(*words, "--json", stdin=text).records] == values


def test_json_never_has_nan(cli):
    run = cli("solve", "-", "--rules", "basic", "--keep", "own", "--json", stdin='{"seed": 1, "own": [NaN, Infinity]}')
    assert json.loads(run.out, parse_constant=pytest.fail)["own"] == [None, "inf"]


def test_a_picture_is_valid_xml_whatever_its_caption():
    picture = Deal.from_seed(1).to_svg("a\x00\x1b\x0b\ufffe\uffff\ud800<b")
    assert ElementTree.fromstring(picture.encode())[0].text == "a      <b"


def test_ctrl_c_stops_a_crosscheck_in_a_worker():
    pytest.importorskip("ortools")
    code = """
import signal, sys, threading
from ortools.sat.python import cp_model
from solver._cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
solve = cp_model.CpSolver.solve
def solve_and_interrupt(*arguments):
    send = getattr(signal, "pthread_kill", lambda _, number: signal.raise_signal(number))
    threading.Timer(0.2, send, [threading.main_thread().ident, signal.SIGINT]).start()
    status = solve(*arguments)
    print("stopped" if status == cp_model.UNKNOWN else "finished")
    return status
cp_model.CpSolver.solve = solve_and_interrupt
sys.exit(main("verify - --crosscheck --workers 2".split()))
"""
    record = json.dumps({"seed": 5, "rules": "draw-three cells=1 passes=1", "verdict": "unwinnable"})
    run = subprocess.run([sys.executable, "-c", code], input=record, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stdout.split()[0]) == (130, "stopped")
