"""Check moves against the rules, and say what each cost in cards of the best score.

The exit status is 0 if the moves win, and 1 if one is illegal or they stop short of a win.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial

from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import Job, jobs_of, moves_after_the_entry, note_unnamed_rules, under_each_rules
from solver._cli.output import Writer, table_text
from solver._cli.request import Request
from solver._errors import InputError
from solver._limits import Limits
from solver._text.output import counted
from solver.pyramid import Replay, Rules, Verdict, replay
from solver.pyramid._reading.history import History, is_a_saved_game

EXAMPLES = (
    'solver replay --seed 99 --rules basic --moves "draw x2 5c+8s draw x9"',
    "solver solve --seeds 1-100 --json | solver replay -",
)


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_moves(parser, "the moves to check")
    flags.add_formats(parser)
    flags.add_limits(parser)


def _outlook(game: Replay) -> str:
    if game.lost_at:
        instead = f"{game.instead} would have kept the win"
        return f"The game was lost at move {game.lost_at}, {game.moves[game.lost_at - 1]}; {instead}."
    if game.limit:
        return f"The {game.limit} limit ended the search for where it stands."
    what = "deal" if game.positions[0].is_start else "table"
    return "It can still be won." if game.verdict is Verdict.WINNABLE else f"The {what} could never be won."


def _costs(game: Replay) -> Iterator[str]:
    if game.costs is None or game.best_score is None:
        return
    best, now = counted(game.best_score, "card"), game.best_score + sum(game.costs)
    if not any(game.costs):
        yield f"No move cost a card: the best score is still {best} left."
        return
    yield f"The best score was {best} left, and is now {now}:"
    for number, (move, cost) in enumerate(zip(game.moves, game.costs, strict=True), 1):
        if cost:
            yield f"  move {number}, {move}, cost {counted(cost, 'card')}"


def _report(console: Console, label: str, game: Replay) -> None:
    moves, end = counted(len(game.moves), "move"), game.positions[-1]
    if end.is_won and not game.illegal:
        console.print(f"{label}: {console.paint('won', 'green')} in {moves}.")
        return
    unchecked = "" if game.is_whole else ", and the rest are not checked"
    outcome = game.illegal or f"not won after {moves}, all legal{unchecked}"
    console.section(f"{label}: {outcome}.", table_text(console, end), _outlook(game), *_costs(game))


def _replay(job: Job, moves: str | None, limits: Limits, console: Console, rules: Rules) -> Replay:
    """With no `moves`, those that the entry has played."""
    entry = job.entry
    if moves is None and is_a_saved_game(entry):
        game = History.from_dict(entry.fields or {}, entry.view(rules))
        return replay(game.true_start(), None, game.moves, **limits.as_arguments())
    start = (entry.start if moves is None else entry.position)(rules, notes=console.note)
    text = entry.moves or "" if moves is None else moves
    return replay(start, None, text, any_suits=entry.suits_filled_in, **limits.as_arguments())


def run(request: Request, console: Console) -> None:
    source, given = request.source, request.source.moves
    replayed = skipped = 0
    for job in jobs_of(source, console):
        if given is None and job.entry.moves is None and not is_a_saved_game(job.entry):
            skipped += len(job.all_rules)
            continue
        replayed += 1
        moves = moves_after_the_entry(job, given, console, listed=True)
        for game in under_each_rules(job, source, console, partial(_replay, job, moves, request.limits, console)):
            if game.illegal and not (source.rules.named or job.entry.rules):
                note_unnamed_rules(console)
            if game.illegal or not game.positions[-1].is_won:
                console.mark(Status.CHECK_FAILED if game.is_whole else Status.UNDECIDED)
            if request.form == "json":
                Writer("json", console).record(job.named(game.to_dict()))
            else:
                _report(console, f"{job.label}, {game.positions[0].rules}", game)
    if skipped and not replayed:
        raise InputError("there are no moves to replay: give --moves, --moves-file, or a list with a column of moves")
    if skipped:
        console.note(f"passed over {counted(skipped, 'game')} without moves")
