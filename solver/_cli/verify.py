"""Check every claim of every record in a pack, for a build to run before it ships.

It exits 0 if all are true, 1 if one is false, 2 if one cannot be read or there is none, and 3 if a limit left one
unchecked.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

from solver._cli.console import Console, Progress, Status
from solver._cli.jobs import Job, answered, entries_in
from solver._cli.options import add_limits, add_orders, add_rules, add_workers, chosen_rules, limits_of, source_name
from solver._errors import InputError
from solver._text.output import counted, listed
from solver.pyramid import PackChecker, Rules, Verification, verify

EXAMPLES = ("solver verify pack.jsonl", "solver verify pack.csv --rules microsoft --crosscheck")
_STATUSES = {"false": Status.CHECK_FAILED, "unreadable": Status.BAD_INPUT, "undecided": Status.UNDECIDED}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="JSON, CSV or a list, or - for standard input")
    parser.add_argument("--crosscheck", action="store_true", help="have CP-SAT confirm each loss, score and reason")
    add_orders(parser)
    add_rules(parser, "each record's own")
    add_workers(parser, None)
    add_limits(parser)


def _given_rules(arguments: Namespace) -> Rules | None:
    all_rules = chosen_rules(arguments, Rules())
    if len(all_rules) > 1:
        raise InputError("verify takes one set of --rules")
    return all_rules[0] if arguments.rules or all_rules != [Rules()] else None


def _jobs(path: str, arguments: Namespace, console: Console) -> Iterator[Job]:
    for entry in entries_in(path, arguments, console, Verification.claim_names()):
        for note in entry.notes:
            console.note(f"{source_name(path)}: {note}")
        yield Job(entry, [], source_name(path))


def run(arguments: Namespace, console: Console) -> None:
    rules, limits = _given_rules(arguments), limits_of(arguments).as_arguments()
    pack, progress = PackChecker(), Progress(console, "records", None)
    records, claims, outcomes = 0, Counter[str](), Counter[str]()

    def work(job: Job) -> Verification:
        return verify(job.entry, rules, crosscheck=arguments.crosscheck, **limits)

    try:
        for path in arguments.files:
            claims_before = claims.total()
            for job, found in answered(work, _jobs(path, arguments, console), arguments.workers):
                place = f"{job.source}, line {job.entry.line}"
                label = f"{job.label} ({place})" if job.entry.name or job.entry.seed is not None else place
                checked, records = pack.with_band_checked(found, label), records + 1
                for check in checked.failures:
                    # The reader's own errors begin with their line.
                    where = job.source if check.message.startswith("line") else label
                    console.fail(_STATUSES[check.outcome], f"{where}: {check.message}")
                if not checked.checks:
                    console.note(f"{label} makes no claim")
                if twin := pack.twin_of(found, label):
                    console.note(f"{label} is the same deal as {twin}, under the same rules")
                claims.update(check.claim for check in checked.checks)
                outcomes.update(check.outcome for check in checked.checks)
                progress.update(records)
            if claims.total() == claims_before:
                console.fail(Status.BAD_INPUT, f"{source_name(path)} has no claim to check")
    finally:
        # After Ctrl-C too.
        kinds = f" ({', '.join(f'{total:,} {claim}' for claim, total in sorted(claims.items()))})" if claims else ""
        found_so = [f"{outcomes[outcome]:,} {outcome}" for outcome in ("true", *_STATUSES) if outcomes[outcome]]
        ending = f": {listed(found_so)}." if found_so else "."
        console.print(f"Checked {counted(claims.total(), 'claim')} of {counted(records, 'record')}{kinds}{ending}")
