"""Puts graded deals in order, and in bands."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from solver._cli.console import Console
from solver._cli.deal_options import Job
from solver._cli.evidence import Evidence
from solver._cli.options import limits_of
from solver._errors import InputError
from solver._text.wording import counted
from solver.pyramid import Level, Rules, bands

_Item = TypeVar("_Item")
# A job, with a grade and its record under each of the two variants.
_BYTES_A_DEAL = 4096


def all_within_the_limit(jobs: Iterator[_Item], arguments: Namespace) -> list[_Item]:
    """Refuses before any grading, so that no work is lost."""
    memory = limits_of(arguments).memory_bytes
    most = int(min(memory / _BYTES_A_DEAL, 2**40))
    kept = list(islice(jobs, most + 1))
    if len(kept) > most:
        raise InputError(
            f"--sort and --bands keep every grade in memory, and the limit of {memory / 2**20:g} MB holds only "
            f"{counted(most, 'deal')}: raise --memory-limit-mb, or split the list"
        )
    return kept


def is_undecided(evidence: Evidence) -> bool:
    return evidence.record["leeway"] is None and evidence.grade.level is not Level.UNWINNABLE


def ranked(graded: list[tuple[Job, Evidence]], arguments: Namespace, console: Console) -> list[tuple[Job, Evidence]]:
    """Each set of rules has its own order and bands. Undecided deals come after all the others."""
    by_rules: dict[Rules, list[tuple[Job, Evidence]]] = {}
    for each in graded:
        by_rules.setdefault(each[1].grade.rules, []).append(each)
    for rules, group in by_rules.items() if arguments.bands else ():
        found = bands([evidence.grade for _, evidence in group], arguments.bands)
        for (_, evidence), band in zip(group, found, strict=True):
            evidence.record["band"] = band
        if (winnable := len(found) - found.count(None)) < arguments.bands:
            console.note(f"under {rules} there are fewer winnable deals ({winnable}) than bands, so some are empty")
    decided = [each for each in graded if not is_undecided(each[1])]
    if arguments.sort:
        order = list(by_rules)
        decided.sort(key=lambda each: (order.index(each[1].grade.rules), each[1].grade.sort_key))
    if len(decided) < len(graded):
        console.note(f"a limit left {counted(len(graded) - len(decided), 'grade')} undecided: last, and in no band")
    return decided + [each for each in graded if is_undecided(each[1])]
