"""Saves a survey in progress. The seeds tried are the first of the range, so their counts say nearly all."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from solver._errors import InputError, whole_number
from solver._seeds import count_of
from solver._text.file_kinds import CHECKPOINT, CHECKPOINT_FORMAT
from solver._text.files import OutputFile
from solver._text.json_text import json_in
from solver._text.output import listed, quoted
from solver.pyramid._advice.players import PLAYERS
from solver.pyramid._difficulty.counts import Progress, Survey, all_unknown, combined, emptied
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules

_VERSION = 1
_SECONDS_BETWEEN_SAVES = 1.0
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


def _saved_in(content: Any, plans: Sequence[Survey]) -> list[Progress]:
    if content["version"] != _VERSION:
        raise ValueError(f"it has version {quoted(content['version'])}, and this release reads version {_VERSION}")
    for record, plan in zip(content["surveys"], plans, strict=False):
        # An older file does not have this option, which bears only on the games of a simulated player.
        record["rules"].setdefault("face_down", plan.rules.face_down and record.get("player") not in PLAYERS)
    return list(map(_progress, content["surveys"]))


def _purpose(survey: Survey) -> str:
    seeds = survey.seeds
    text = f"{survey.rules.label} on seeds {seeds.start}-{seeds.stop - seeds.step}"
    if seeds.step != 1:
        text += f" in steps of {seeds.step}"
    if survey.player:
        text += f" for the player {survey.player}"
    if survey.levels is not None:
        text += " with levels"
    if survey.scores is not None:
        text += " with scores"
    return text


class Checkpoint:
    """The `states` of some surveys: from the file, if there is one, and saved to it about once a second."""

    def __init__(self, file: OutputFile | None, plans: Sequence[Survey]) -> None:
        self._file, self._due = file, 0.0
        self.states = _resumed(file, plans) if file and file.content() else list(map(Progress, plans))

    def save(self, if_due: bool = False) -> None:
        if self._file and not (if_due and time.monotonic() < self._due):
            content = {"format": CHECKPOINT_FORMAT, "version": _VERSION, "surveys": list(map(_record, self.states))}
            self._file.write(json.dumps(content))
            self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES


def _resumed(file: OutputFile, plans: Sequence[Survey]) -> list[Progress]:
    content = json_in(file.content())
    try:
        saved = _saved_in(content, plans)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{file.name} is not a usable survey checkpoint: {cause}") from error
    was, wanted = [_purpose(each.settled) for each in saved], list(map(_purpose, plans))
    if was != wanted:
        raise InputError(f"the checkpoint {file.name} is for {listed(was or ['nothing'])}, not for {listed(wanted)}")
    return saved


@contextmanager
def checkpoint_at(name: str | None, plans: Sequence[Survey]) -> Iterator[Checkpoint]:
    """It holds a lock, since two runs on one checkpoint would overwrite each other's counts."""
    if name is None:
        yield Checkpoint(None, plans)
        return
    file = OutputFile(name, CHECKPOINT, "checkpoint")
    with file.locked() as is_ours:
        if not is_ours:
            raise InputError(f"the checkpoint {name} is in use by another survey: stop that, or name another file")
        yield Checkpoint(file, plans)
