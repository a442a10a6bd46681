"""Saves a survey in progress. The seeds done are always the first of the range, so their counts say it all."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from solver._errors import InputError, whole_number
from solver._text.wording import listed, quoted
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.seeds import count_of
from solver.pyramid._grading.tally import Survey

_FORMAT, _VERSION = "pyramid-survey-checkpoint", 1
_LARGEST_FILE = 1 << 20
_COUNTS = ("winnable", "unwinnable", "unknown")


def _record(survey: Survey) -> dict[str, Any]:
    return {
        "rules": asdict(survey.rules),
        "seeds": [survey.seeds.start, survey.seeds.stop, survey.seeds.step],
        **{name: getattr(survey, name) for name in _COUNTS},
        "levels": None if survey.levels is None else list(survey.levels.items()),
        "scores": None if survey.scores is None else list(survey.scores.items()),
    }


def _survey(record: dict[str, Any]) -> Survey:
    counts = [whole_number(record[name], name, 0) for name in _COUNTS]
    levels = None if record["levels"] is None else {Level(level): count for level, count in record["levels"]}
    scores = None if record["scores"] is None else dict(record["scores"])
    survey = Survey(Rules(**record["rules"]), range(*record["seeds"]), counts[0], counts[1], counts[2], levels, scores)
    for score in scores or ():
        whole_number(score or 0, "a score", 0)
    totals = {
        sum(whole_number(n, "a count", 0) for n in spread.values()) for spread in (levels, scores) if spread is not None
    }
    if survey.total > count_of(survey.seeds) or totals - {survey.total}:
        raise ValueError("its counts do not add up")
    return survey


def save_checkpoint(path: str, surveys: Sequence[Survey]) -> None:
    """Writes beside the file and then renames, so that a kill at any moment leaves a whole checkpoint."""
    draft = f"{path}.part"
    try:
        with open(draft, "w", encoding="utf-8") as file:
            json.dump({"format": _FORMAT, "version": _VERSION, "surveys": list(map(_record, surveys))}, file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise InputError(f"cannot write the checkpoint {path}: {error.strerror}") from error


def _read(path: str) -> list[Survey]:
    with open(path, "rb") as file:
        content = json.loads(file.read(_LARGEST_FILE))
    if content["format"] != _FORMAT:
        raise ValueError("it is of another format")
    if content["version"] != _VERSION:
        raise ValueError(f"it has version {quoted(content['version'])}, and this release reads version {_VERSION}")
    return list(map(_survey, content["surveys"]))


def _purpose(survey: Survey) -> str:
    seeds = survey.seeds
    text = f"{survey.rules} on seeds {seeds.start}-{seeds.stop - seeds.step}"
    text += f" in steps of {seeds.step}" * (seeds.step != 1)
    return text + " with levels" * (survey.levels is not None) + " with scores" * (survey.scores is not None)


def resume_checkpoint(path: str, fresh: Sequence[Survey]) -> list[Survey]:
    """The saved state of these surveys, or the surveys themselves if there is no checkpoint yet."""
    try:
        saved = _read(path)
    except FileNotFoundError:
        return list(fresh)
    except OSError as error:
        raise InputError(f"cannot read the checkpoint {path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is not a usable survey checkpoint: {cause}") from error
    was, wanted = list(map(_purpose, saved)), list(map(_purpose, fresh))
    if was != wanted:
        raise InputError(f"the checkpoint {path} is for {listed(was or ['nothing'])}, not for {listed(wanted)}")
    return saved
