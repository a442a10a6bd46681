"""Saves a survey in progress. The seeds tried are the first of the range, so their counts say nearly all."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import Any

from solver._errors import InputError, whole_number
from solver._seeds import count_of
from solver._system import lock_file
from solver._text.files import write_file
from solver._text.output import listed, quoted
from solver._text.records import check_depth
from solver.pyramid._difficulty.counts import Progress, Survey, all_unknown, combined, emptied
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules

_FORMAT, _VERSION = "pyramid-survey-checkpoint", 1
_LARGEST_FILE = 1 << 28
_COUNTS = ("winnable", "unwinnable", "unknown")


def _record(progress: Progress) -> dict[str, Any]:
    if progress.older_record and progress.to_retry:
        return progress.older_record
    survey = progress.stored_counts()
    return {
        "rules": asdict(survey.rules),
        "seeds": [survey.seeds.start, survey.seeds.stop, survey.seeds.step],
        **{name: getattr(survey, name) for name in _COUNTS},
        "levels": None if survey.levels is None else list(survey.levels.items()),
        "scores": None if survey.scores is None else list(survey.scores.items()),
        "undecided": [[run.start, run.stop] for run in progress.undecided],
        **({"player": survey.player, "chances": list(survey.chances.items())} if survey.chances is not None else {}),
    }


def _survey(record: dict[str, Any]) -> Survey:
    counts = [whole_number(record[name], name, 0) for name in _COUNTS]
    levels = None if record["levels"] is None else {Level(level): count for level, count in record["levels"]}
    scores = None if record["scores"] is None else dict(record["scores"])
    chances = (
        {key if key is None else float(key): count for key, count in record["chances"]} if "player" in record else None
    )
    spreads = levels, scores, record.get("player"), chances
    survey = Survey(Rules(**record["rules"]), range(*record["seeds"]), counts[0], counts[1], counts[2], *spreads)
    for score in scores or ():
        whole_number(score or 0, "a score", 0)
    totals = {
        sum(whole_number(n, "a count", 0) for n in spread.values())
        for spread in (levels, scores, chances)
        if spread is not None
    }
    if survey.total > count_of(survey.seeds) or totals - {survey.total}:
        raise ValueError("its counts do not add up")
    return survey


def _progress(record: dict[str, Any]) -> Progress:
    survey = _survey(record)
    unknown = {survey.unknown}
    unknown |= {survey.levels.get(Level.UNKNOWN, 0)} if survey.levels else set()
    unknown |= {survey.scores.get(None, 0)} if survey.scores else set()
    unknown |= {survey.chances.get(None, 0)} if survey.chances else set()
    if "undecided" not in record:
        # An older file does not say which deals were undecided, so it has to count them all again.
        return (
            Progress(emptied(survey), [range(survey.total)], older_record=record) if any(unknown) else Progress(survey)
        )
    runs = [range(start, stop) for start, stop in record["undecided"]]
    ends = [0, *(end for run in runs for end in (run.start, run.stop)), survey.total]
    if ends != sorted(ends) or not all(runs) or unknown != {sum(run.stop - run.start for run in runs)}:
        raise ValueError("its undecided deals do not add up")
    return Progress(combined(survey, all_unknown(survey, -survey.unknown)), runs)


def save_checkpoint(path: str, surveys: Sequence[Progress]) -> None:
    content = {"format": _FORMAT, "version": _VERSION, "surveys": list(map(_record, surveys))}
    write_file(path, json.dumps(content), "checkpoint")


def _read(path: str) -> list[Progress]:
    with open(path, "rb") as file:
        text = file.read(min(os.fstat(file.fileno()).st_size, _LARGEST_FILE)).decode("utf-8-sig")
    check_depth(text)
    content = json.loads(text)
    if content["format"] != _FORMAT:
        raise ValueError("it is of another format")
    if content["version"] != _VERSION:
        raise ValueError(f"it has version {quoted(content['version'])}, and this release reads version {_VERSION}")
    return list(map(_progress, content["surveys"]))


def _purpose(survey: Survey) -> str:
    seeds = survey.seeds
    text = f"{survey.rules.label} on seeds {seeds.start}-{seeds.stop - seeds.step}"
    text += f" in steps of {seeds.step}" * (seeds.step != 1)
    text += f" for the player {survey.player}" * bool(survey.player)
    return text + " with levels" * (survey.levels is not None) + " with scores" * (survey.scores is not None)


def resume_checkpoint(path: str, fresh: Sequence[Survey]) -> list[Progress]:
    """The saved state of these surveys, or the surveys themselves if there is no checkpoint yet."""
    try:
        saved = _read(path)
    except FileNotFoundError:
        return list(map(Progress, fresh))
    except OSError as error:
        raise InputError(f"cannot read the checkpoint {path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is not a usable survey checkpoint: {cause}") from error
    was, wanted = [_purpose(each.settled) for each in saved], list(map(_purpose, fresh))
    if was != wanted:
        raise InputError(f"the checkpoint {path} is for {listed(was or ['nothing'])}, not for {listed(wanted)}")
    return saved


@contextmanager
def claimed(path: str) -> Iterator[None]:
    """Two runs on one checkpoint would overwrite each other's counts."""
    with ExitStack() as stack:
        try:
            held = stack.enter_context(lock_file(f"{path}.lock"))
        except OSError as error:
            raise InputError(f"cannot write the checkpoint {path}: {error.strerror}") from error
        if not held:
            raise InputError(f"the checkpoint {path} is in use by another survey: stop that one, or name another file")
        yield
