"""Surveys and their checkpoints."""

import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context

import pytest

from processes import PATIENCE, SOLVER, python
from references import DATA
from solver import InputError
from solver.pyramid import Deal, Rules, Survey, Verdict, fewest_left, grade, solve, survey


@pytest.mark.parametrize(
    "seeds",
    [
        range(200),
        range(31_900, 32_100),
        range(2**32 - 50, 2**32 + 50),
        range(2**64 - 50, 2**64 + 50),
        range(10**20 - 1, 0, -(10**18)),
    ],
    ids=str,
)
def test_a_survey_counts_the_same_deals_as_from_seed(seeds):
    deals = list(map(Deal.from_seed, seeds))
    found = survey("draw-three", seeds, levels=True, scores=True)
    assert found.winnable == sum(solve(deal, "draw-three").verdict is Verdict.WINNABLE for deal in deals)
    assert (found.total, found.unknown, found.rate) == (len(seeds), 0, found.winnable / len(seeds))
    assert +Counter(found.levels) == Counter(grade(deal, "draw-three").level for deal in deals)
    assert found.scores == Counter(fewest_left(deal, "draw-three").cards_left for deal in deals)


def test_the_interval_is_wilsons_and_undecided_deals_widen_it():
    assert Survey(Rules(), range(100), 50, 50, 0).interval == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert Survey(Rules(), range(100), 0, 100, 0).interval == pytest.approx((0, 0.03699), abs=1e-5)
    assert Survey(Rules(), range(100), 50, 40, 10).interval == pytest.approx((0.40383, 0.69060), abs=1e-5)


@pytest.mark.parametrize(("cover_pairs", "published"), [(False, 0.6687), (True, 0.8315)])
def test_published_win_rates(cover_pairs, published):
    found = survey(Rules(passes=None, waste_playable=True, cover_pairs=cover_pairs), range(32_000, 132_000))
    assert found.rate == pytest.approx(published, abs=0.004)


def test_any_executor_gives_the_same_counts():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert survey("microsoft", range(2000), executor=pool, levels=True) == survey(
            "microsoft", range(2000), 1, levels=True
        )


@pytest.mark.parametrize("seeds", [range(0), range(-1, 5), range(10**20 + 1), [1, -2]], ids=str)
def test_bad_seeds(seeds):
    with pytest.raises(InputError, match="seed"):
        survey("basic", seeds)


def test_a_stopped_survey_goes_on_from_its_checkpoint(tmp_path):
    def stop(so_far):
        if so_far.total > 500:
            raise KeyboardInterrupt

    job = {"rules": "microsoft", "seeds": range(3000), "levels": True, "scores": True}
    with pytest.raises(KeyboardInterrupt):
        survey(**job, checkpoint=tmp_path / "saved", progress=stop)
    seen = []
    assert survey(**job, checkpoint=tmp_path / "saved", progress=seen.append) == survey(**job)
    assert seen[0].total > 500


def test_a_killed_survey_ends_with_the_same_counts(tmp_path, cli):
    saved = tmp_path / "saved.json"
    words = ["survey", "--seeds", "1-20000", "--rules", "draw-three", "--json"]

    def counted():
        return json.loads(saved.read_text())["surveys"][0]["winnable"] if saved.exists() else 0

    deadline = time.monotonic() + PATIENCE
    with subprocess.Popen(
        [*SOLVER, *words, "--workers", "1", "--checkpoint", saved], stdout=subprocess.DEVNULL
    ) as process:
        while not counted() and time.monotonic() < deadline:
            time.sleep(0.01)
        process.kill()
    assert counted()
    assert cli(*words, "--checkpoint", saved) == cli(*words)


def test_a_checkpoint_of_version_1_opens(tmp_path):
    saved = tmp_path / "saved.json"
    saved.write_bytes((DATA / "checkpoint-1.json").read_bytes())
    job = {"rules": "microsoft", "seeds": range(1, 301), "levels": True, "scores": True}
    seen = []
    assert survey(**job, checkpoint=saved, progress=seen.append) == survey(**job)
    assert seen[0].total > 100


@pytest.mark.parametrize("change", [{"rules": "par"}, {"seeds": range(51)}, {"levels": True}], ids=str)
def test_a_checkpoint_of_another_survey_is_refused_and_kept(tmp_path, change):
    job = {"rules": "basic", "seeds": range(50), "checkpoint": tmp_path / "saved"}
    survey(**job)
    before = job["checkpoint"].read_bytes()
    with pytest.raises(InputError, match="is for basic on seeds 0-49, not for"):
        survey(**job | change)
    assert job["checkpoint"].read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"unknown": 0', '"unknown": 9', "add up"),
        ("{", "", "not a usable"),
        ('"seeds"', '"x"', "no 'seeds'"),
    ],
)
def test_a_damaged_checkpoint_is_refused(tmp_path, old, new, cause):
    saved = tmp_path / "saved"
    survey("basic", range(50), checkpoint=saved)
    saved.write_text(saved.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        survey("basic", range(50), checkpoint=saved)


@pytest.mark.parametrize("spreads", [{}, {"levels": True, "scores": True}], ids=["verdicts", "spreads"])
@pytest.mark.parametrize("older_file", [False, True])
def test_a_later_run_retries_the_undecided_deals(tmp_path, spreads, older_file):
    job, saved = {"rules": "microsoft", "seeds": range(5, 900, 3), **spreads}, tmp_path / "saved"
    first = survey(**job, checkpoint=saved, memory_limit_mb=0.016)
    assert 0 < first.unknown < first.total == len(job["seeds"])
    if older_file:
        saved.write_text(re.sub(r', "undecided": .*', "}]}", saved.read_text()))
    before, seen = saved.read_text(), []

    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey(**job, checkpoint=saved, progress=stop)
    assert (saved.read_text() == before) == older_file
    assert survey(**job, checkpoint=saved, progress=seen.append) == survey(**job)
    assert older_file or seen[0].winnable > 20
    assert [path.name for path in tmp_path.iterdir()] == ["saved"]


def test_ctrl_c_on_any_line_leaves_a_checkpoint_that_goes_on_to_the_right_counts(tmp_path):
    job = {"rules": "microsoft", "seeds": range(1, 60), "workers": 1}
    expected, lines = survey(**job), count()

    def interrupt(frame, event, _):
        if event == "line" and next(lines) == last_line:
            raise KeyboardInterrupt
        return interrupt if "Progress" in frame.f_code.co_qualname else None

    for last_line in count():
        lines, saved = count(), tmp_path / str(last_line)
        sys.settrace(interrupt)
        try:
            survey(**job, checkpoint=saved, memory_limit_mb=0.016)
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(None)
        assert survey(**job, checkpoint=saved) == expected
    assert last_line > 30


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
def test_a_forked_worker_does_not_keep_the_lock_of_a_killed_survey(tmp_path):
    code = f"""
import os, sys
from solver.pyramid import survey
def fork_and_die(_):
    if not os.fork():
        print("forked", flush=True)
        sys.stdin.read()
    os._exit(0)
survey("basic", range(50), 1, checkpoint={str(tmp_path / "saved")!r}, progress=fork_and_die)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert (process.stdout.readline(), process.wait(PATIENCE)) == (b"forked\n", 0)
        assert survey("basic", range(50), checkpoint=tmp_path / "saved") == survey("basic", range(50))


def test_ctrl_c_prints_the_counts_so_far(cli, monkeypatch):
    def interrupt(_, done):
        if done > 100:
            raise KeyboardInterrupt

    monkeypatch.setattr("solver._cli.console.Progress.update", interrupt)
    run = cli("survey", "--seeds", "1-1,000,000", "--rules", "microsoft", "--json")
    (record,) = run.records
    assert (run.status, record) == (130, survey("microsoft", range(1, record["last_seed"] + 1)).to_dict())


def test_a_second_run_on_one_checkpoint_is_refused(tmp_path):
    job, refused = {"rules": "basic", "seeds": range(16), "checkpoint": tmp_path / "saved"}, []

    def intrude(_):
        with pytest.raises(InputError, match="in use by another survey") as caught:
            survey(**job)
        refused.append(caught)

    assert survey(**job, progress=intrude) == survey(**job)
    assert refused


def test_stopping_a_survey_on_dask_logs_no_error():
    pytest.importorskip("distributed")
    code = """
import time
from distributed import Client
from solver.pyramid import survey
def stop(so_far):
    if so_far.total > 300:
        raise KeyboardInterrupt
with Client(processes=False, n_workers=1, threads_per_worker=1, dashboard_address=None) as client:
    try:
        survey("draw-three", range(10**9), 2, client.get_executor(), progress=stop)
    except KeyboardInterrupt:
        time.sleep(1.5)
        print("stopped")
"""
    run = python(code)
    assert (run.stdout, "InvalidStateError" in run.stderr) == ("stopped\n", False), run.stderr
