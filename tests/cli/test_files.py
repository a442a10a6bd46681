"""Nothing that was saved is lost, and a user's own values stay what they were."""

import csv
import errno
import io
import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from processes import PATIENCE, SOLVER, python
from references import DATA
from solver import InputError
from solver.pyramid import Deal, survey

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
def test_a_save_that_is_cut_short_leaves_the_old_file_whole(cli, tmp_path, command, typed, cut):
    if cut == "a full disk":
        pytest.importorskip("resource")
    path = tmp_path / "saved"
    words = [word.format(path) for word in command.split()]
    cli(*words, stdin=typed.format(path))
    path.write_bytes(old := path.read_bytes() + b"\n")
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


needs_posix = pytest.mark.skipif(os.name == "nt", reason="needs links, owners and /dev")


@pytest.mark.parametrize("name", ["notes.txt/", "nosuch/../notes.txt", "notes.txt/.", "./notes.txt"])
def test_save_checks_the_file_that_it_would_write(cli, tmp_path, name):
    (tmp_path / "notes.txt").write_text("mine")
    assert "Try again" in cli("play", "--seed", 2, stdin=f"save {tmp_path}/{name}\n").out
    assert ((tmp_path / "notes.txt").read_text(), os.listdir(tmp_path)) == ("mine", ["notes.txt"])


def test_a_folder_that_does_not_exist_is_no_file(cli, tmp_path):
    assert (cli("show", "--seed", 1, "--svg", f"{tmp_path}/nodir/").status, os.listdir(tmp_path)) == (2, [])


@needs_posix
@pytest.mark.parametrize(("name", "redirect"), [("/dev/stdout", ">>"), ("log", ">>"), ("/dev/fd/3", "3>>")])
def test_our_own_output_is_written_through(tmp_path, name, redirect):
    (tmp_path / "log").write_text("earlier\n")
    command = f"{shlex.join(SOLVER)} show --seed 1 --svg {name} {redirect} log"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True, capture_output=True, timeout=PATIENCE)
    text = (tmp_path / "log").read_text()
    assert (text.startswith("earlier\n"), text.endswith("</svg>"), "Seed 1\n" in text) == (True, True, redirect == ">>")


@needs_posix
def test_a_file_keeps_its_hard_link_and_its_owner(cli, tmp_path):
    linked, owned, other = tmp_path / "linked", tmp_path / "owned", tmp_path / "other"
    linked.write_text(Deal.from_seed(2).to_svg() + " " * 99_999, "utf-8")
    other.hardlink_to(linked)
    owned.touch()
    owner = (1234, 1234) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(owned, *owner)
    assert [cli("show", "--seed", 1, "--svg", path).status for path in (linked, owned)] == [0, 0]
    assert (other.read_text(), (owned.stat().st_uid, owned.stat().st_gid)) == (owned.read_text(), owner)


@needs_posix
def test_a_writable_file_in_a_read_only_folder():
    code = """
import os, pathlib, tempfile
from solver._cli.main import main
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    commands = "show --seed 1 --svg picture", "survey --rules basic --seeds 1-9 --checkpoint counts"
    for words in map(str.split, commands):
        main(words)
        pathlib.Path(words[-1]).write_text("")
        os.chmod(words[-1], 0o666)
    os.chmod(".", 0o555)
    user = os.geteuid()
    os.setresuid(*[user or 1234] * 2, user)
    statuses = [main(words.split()) for words in commands]
    os.setresuid(user, user, user)
    assert statuses == [0, 0] and all(map(os.path.getsize, ["picture", "counts"]))
"""
    if not hasattr(os, "setresuid"):
        pytest.skip("needs setresuid")
    run = python(code)
    assert run.returncode == 0, run.stderr


@needs_posix
@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_a_checkpoint_has_one_lock_by_any_name(tmp_path, link):
    real, other = tmp_path / "real", tmp_path / "other"
    real.touch()
    getattr(other, link)(real)

    def second_run(_):
        survey("basic", range(9), checkpoint=other)

    with pytest.raises(InputError, match="in use"):
        survey("basic", range(9), checkpoint=real, progress=second_run)


@pytest.mark.parametrize("key", ["own", "name"])
def test_no_line_of_a_sheet_begins_with_a_formula(cli, key):
    words = "solve", "-", "--rules", "basic", "--keep", "own"
    sheet = cli(*words, "--csv", stdin=json.dumps({"seed": 1, key: "a\n=1+1"})).out
    assert "\n'=1+1" in sheet
    assert cli(*words, "--json", stdin=sheet).records[0][key] == "a\n=1+1"


OUTPUTS = [
    "solve --seed 99 --html",
    "grade --seeds 1-3 --rules basic --html",
    "show --seed 99 --svg",
    f"calibrate {DATA / 'inputs' / 'dropped' / 'played-is-a-time.csv'} --rules microsoft --html",
    f"calibrate {DATA / 'inputs' / 'dropped' / 'played-is-a-time.csv'} --rules microsoft --out",
]


@pytest.mark.parametrize("command", OUTPUTS, ids=range(len(OUTPUTS)))
def test_an_output_replaces_only_an_empty_file_or_one_of_its_kind(cli, tmp_path, command):
    path = tmp_path / "output"
    game = (DATA / "released" / "06aa33b" / "game.json").read_text()
    for text in ("99\n", game, "<!DOCTYPE html>\n<p>Mine</p>", '<svg xmlns="http://www.w3.org/2000/svg"/>'):
        path.write_text(text)
        run = cli(*command.split(), path)
        assert (run.status, run.out, "is there already" in run.err, path.read_text()) == (2, "", True, text)
    path.write_text("")
    assert [cli(*command.split(), path).status for _ in range(2)] == [0, 0]


@needs_posix
@pytest.mark.parametrize("command", OUTPUTS, ids=range(len(OUTPUTS)))
def test_a_file_is_written_though_nobody_reads_the_output(cli, tmp_path, command):
    unread, closed = os.pipe()
    os.close(unread)
    run = subprocess.run([*SOLVER, *command.split(), tmp_path / "unread"], stdout=closed, timeout=PATIENCE)
    os.close(closed)
    cli(*command.split(), tmp_path / "read")
    assert (run.returncode, (tmp_path / "unread").read_text()) == (0, (tmp_path / "read").read_text())


def test_a_mount_point_is_written_in_place(cli, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    (path := tmp_path / "picture").touch()
    monkeypatch.setattr(os, "replace", refuse)
    assert cli("show", "--seed", 1, "--svg", path).status == 0
    assert (path.read_text("utf-8"), os.listdir(tmp_path)) == (Deal.from_seed(1).to_svg(), ["picture"])


@needs_posix
def test_a_locked_checkpoint_is_used_only_through_its_lock(tmp_path, monkeypatch):
    """SMB refuses any other descriptor."""
    import fcntl

    def open_unless_locked(name, *arguments, real_open=open, **options):
        if not isinstance(name, int) and os.path.exists(name):
            with real_open(name, "rb") as probe:
                fcntl.flock(probe, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return real_open(name, *arguments, **options)

    counted = survey("basic", range(99), checkpoint=(path := tmp_path / "counts"))
    (tmp_path / "so that it is written in place").hardlink_to(path)
    monkeypatch.setattr("builtins.open", open_unless_locked)
    assert [survey("basic", range(99), checkpoint=path) for _ in range(2)] == [counted] * 2
