"""The answer to a challenge in words, on one board or over several."""

from collections.abc import Iterator
from itertools import accumulate

from solver import pyramid
from solver._cli.challenge import Goal
from solver._cli.console import Console, Status
from solver._cli.jobs import Game, games_of
from solver._cli.output import Writer, pysol_advice, titled_table
from solver._cli.request import Source
from solver._errors import InputError
from solver._limits import MOST_BOARDS, Limits
from solver._text.output import counted, listed
from solver.pyramid._display.steps import describe, steps_of


def _line_of(found: "pyramid.Challenge") -> str:
    line = f"{found.describe_gain()} in {counted(len(found.moves), 'move')}"
    return line if found.cards_left else f"{line}, clearing the board"


def challenge_sentence(found: "pyramid.Challenge") -> str:
    line = _line_of(found)
    if not found.proven:
        return f"the {found.limit} limit ended the search. The best line so far, not proved best, has {line}."
    if found.must_win and found.cards_left:
        return "the board cannot be cleared, so no line counts. Without --must-win there may be one."
    most = "most that can be had in a win" if found.must_win else "most that can be had"
    if found.target is None:
        return f"{line}: the {most}, in the fewest moves."
    if found.reached:
        return f"the target of {found.target:,} is reached, with {line}: the fewest possible."
    return f"the target of {found.target:,} is out of reach. The {most} is {line}."


def challenge_steps(console: Console, found: "pyramid.Challenge", earlier: int = 0) -> Iterator[str]:
    """`earlier` is what the boards before this one gained."""
    before = 0
    for number, step in enumerate(steps_of(found.position, found.moves), 1):
        line, total = f"{number:>4}. {describe(step, console.card)}", found.gain_at(step.after)
        yield f"{line}  # +{total - before:,}, so far {earlier + total:,}" if total > before else line
        before = total


def _run_sentence(run: "pyramid.Run") -> str:
    played, total = len(run.boards), run.boards[0].describe_gain(run.total)
    spared = [number for number, board in enumerate(run.boards[:-1], 1) if board.cards_left]
    if spared:
        others = ", win the others" if len(spared) < played - 1 else ""
        earlier = f"leave board{'s' if spared[1:] else ''} {listed(spared)} without a win{others}, and "
    else:
        earlier = {1: "", 2: "win board 1, and "}.get(played, f"win boards 1 to {played - 1}, and ")
    plan = f"{total}: {earlier}stop on board {played}."
    if not run.proven:
        return f"undecided, since the {run.limit} limit ended the search of board {played}. The best so far is {plan}"
    if run.target is None:
        return f"the largest total is {plan}"
    if run.reached:
        return f"the target of {run.target:,} is reached, with {plan}"
    return f"the target of {run.target:,} is out of reach. The largest total is {plan}"


def _print_run(run: "pyramid.Run", games: list[Game], console: Console) -> None:
    start = games[0].end
    console.section(f"{start.rules.label}: {_run_sentence(run)}{pysol_advice(start, console)}")
    gains = accumulate((board.gain for board in run.boards), initial=0)
    for number, (board, game, earlier) in enumerate(zip(run.boards, games, gains, strict=False), 1):
        is_a_deal = game.end.is_start and game.end.rules.has_standard_table
        title = f"Board {number} of {len(games)}: {game.job.label}"
        console.section(*titled_table(console, title, game.end.deal if is_a_deal else game.end))
        console.section(f"{start.rules.label}: {_line_of(board)}.", *challenge_steps(console, board, earlier))


def _boards_by_rules(source: Source, console: Console) -> list[list[Game]]:
    """For each set of rules, every board. With one left out, the others would be another challenge."""
    boards: list[list[Game]] = []
    for games in games_of(source, console):
        boards.append(games)
        if len(boards) > MOST_BOARDS:
            raise InputError(f"--boards takes up to {MOST_BOARDS:,} deals, and more were given")
        if [game.end.rules for game in games] != [game.end.rules for game in boards[0]]:
            raise InputError(f"{games[0].job.label} is not under the same rules as the first board: give --rules")
    if console.status is Status.BAD_INPUT:
        raise InputError("--boards needs every deal of the list, so none is answered")
    return list(map(list, zip(*boards, strict=True)))


def print_runs(goal: Goal, source: Source, limits: Limits, writer: Writer, console: Console) -> None:
    if sum(map(bool, (source.seeds, source.ranges, source.typed, source.files))) > 1:
        raise InputError("--boards needs the deals in order, so give them in one way: --seed, --seeds, --deal or files")
    for games in _boards_by_rules(source, console):
        starts = [game.end for game in games]
        run = pyramid.play_boards(
            starts,
            None,
            goal.target,
            rank=goal.rank,
            scoring=goal.scoring,
            spare_deals=goal.spare_deals,
            **limits.as_arguments(),
        )
        if not run.proven:
            console.mark(Status.UNDECIDED)
        if run.reached is False and len(run.boards) < len(starts) and not goal.spare_deals:
            console.note("if your game lets a board that is stuck be replaced, add --spare-deals")
        if writer.in_words:
            _print_run(run, games, console)
            continue
        for game, board in zip(games, run.boards, strict=False):
            writer.record(game.job.named(board.to_dict()))
        console.note(f"{starts[0].rules.label}: {_run_sentence(run)}")
