"""`solver solve --boards`: one challenge over all the deals in turn."""

from itertools import accumulate

from solver._cli.console import Console, Status
from solver._cli.jobs import Task, tasks_of
from solver._cli.output import Writer
from solver._cli.request import Source
from solver._errors import InputError
from solver._limits import MOST_BOARDS, Limits
from solver.pyramid import Run
from solver.pyramid._middle.challenges import Goal, MetGoal, run_sentence
from solver.pyramid._middle.tables import pysol_advice, titled_table


def _print_run(run: Run, games: list[Task], console: Console) -> None:
    start = games[0].end
    console.section(f"{start.rules.label}: {run_sentence(run)}{pysol_advice(start, console.note)}")
    gains = accumulate((board.gain for board in run.boards), initial=0)
    for number, (board, game, earlier) in enumerate(zip(run.boards, games, gains, strict=False), 1):
        met = MetGoal(board)
        is_a_deal = game.end.is_start and game.end.rules.has_standard_table
        title = f"Board {number} of {len(games)}: {game.job.label}"
        console.section(*titled_table(console, title, game.end.deal if is_a_deal else game.end))
        console.section(f"{start.rules.label}: {met.gain_in_words}.", *met.steps(console, earlier))


def _boards_by_rules(source: Source, console: Console) -> list[list[Task]]:
    """For each set of rules, every board. With one left out, the others would be another challenge."""
    boards: list[list[Task]] = []
    for games in tasks_of(source, console):
        boards.append(games)
        if len(boards) > MOST_BOARDS:
            raise InputError(f"--boards takes up to {MOST_BOARDS:,} deals, and more were given")
        if [game.end.rules for game in games] != [game.end.rules for game in boards[0]]:
            raise InputError(f"{games[0].job.label} is not under the same rules as the first board: give --rules")
    if console.status is Status.BAD_INPUT:
        raise InputError("--boards needs every deal of the list, so none is answered")
    return list(map(list, zip(*boards, strict=True)))


def print_runs(goal: Goal, spare_deals: int, source: Source, limits: Limits, writer: Writer, console: Console) -> None:
    if sum(map(bool, (source.seeds, source.ranges, source.typed, source.files))) > 1:
        raise InputError("--boards needs the deals in order, so give them in one way: --seed, --seeds, --deal or files")
    for games in _boards_by_rules(source, console):
        starts = [game.end for game in games]
        run = goal.met_over(starts, spare_deals, limits)
        if not run.proven:
            console.mark(Status.UNDECIDED)
        if run.reached is False and len(run.boards) < len(starts) and not spare_deals:
            console.note("if your game lets a board that is stuck be replaced, add --spare-deals")
        if writer.in_words:
            _print_run(run, games, console)
            continue
        for game, board in zip(games, run.boards, strict=False):
            writer.record(game.job.named(board.to_dict()))
        console.note(f"{starts[0].rules.label}: {run_sentence(run)}")
