"""Check moves against the rules, and say what each cost in cards of the best score.

The exit status is 0 if the moves win, and 1 if one is illegal or they stop short of a win.
"""

from argparse import ArgumentParser
from functools import partial

from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import jobs_of, note_unnamed_rules, under_each_rules
from solver._cli.output import Writer
from solver._cli.request import Request
from solver._errors import InputError
from solver._text.output import counted
from solver.pyramid._middle.inputs import moves_after
from solver.pyramid._middle.replays import answer_replay, has_moves_to_replay

EXAMPLES = (
    'solver replay --seed 99 --rules basic --moves "draw x2 5c+8s draw x9"',
    "solver solve --seeds 1-100 --json | solver replay -",
)


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_moves(parser, "the moves to check")
    flags.add_formats(parser)
    flags.add_limits(parser)


def run(request: Request, console: Console) -> None:
    source, given = request.source, request.source.moves
    replayed = skipped = 0
    for job in jobs_of(source, console):
        if given is None and not has_moves_to_replay(job.entry):
            skipped += len(job.all_rules)
            continue
        replayed += 1
        moves = moves_after(job.entry, given, console.note, listed=True)
        answer = partial(answer_replay, job.entry, moves, request.limits, console.note)
        for found in under_each_rules(job, source, console, answer):
            if found.game.illegal and not (source.rules.named or job.entry.rules):
                note_unnamed_rules(console)
            if not found.is_won:
                console.mark(Status.CHECK_FAILED if found.game.is_whole else Status.UNDECIDED)
            if request.form == "json":
                Writer("json", console).record(job.named(found.to_dict()))
            else:
                show = console.print if found.is_won else console.section
                show(*found.lines(f"{job.label}, {found.game.positions[0].rules}", console))
    if skipped and not replayed:
        raise InputError("there are no moves to replay: give --moves, --moves-file, or a list with a column of moves")
    if skipped:
        console.note(f"passed over {counted(skipped, 'game')} without moves")
