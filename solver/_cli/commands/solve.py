"""Decide whether deals can be won, and how.

For a deal that cannot be won, the output for people gives the best score, and the reason where a short one exists.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from solver._cards import Card, printed_card
from solver._cli.console import Console, Status
from solver._cli.deal_options import add_deals, with_count
from solver._cli.drawing import painted_verdict, step_lines, table_row, titled_table
from solver._cli.options import add_formats, add_limits, add_workers, limits_of, write_file
from solver._cli.playing import Game, add_moves, games_of
from solver._cli.pysol import pysol_advice
from solver._errors import InputError
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver._text.wording import counted
from solver.pyramid import Position, Result, Verdict, fewest_left, quick_reason, shortest_win, solution_page, solve

EXAMPLES = (
    "solver solve --seed 99",
    "solver solve --seed 99 --rules microsoft --shortest --html seed-99.html",
    "solver solve --seeds 1-1000 --rules draw-three --json",
)


class _Answer(NamedTuple):
    result: Result
    # The line to show: the win, or for an unwinnable deal the best score, if that was wanted.
    best: Result


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves played so far")
    parser.add_argument("--shortest", action="store_true", help="find a win in the fewest moves")
    parser.add_argument("--fewest-left", action="store_true", help="with --json, add the best score and its moves")
    parser.add_argument("--html", metavar="FILE", help="write a page that steps through the moves of one deal")
    add_formats(parser, full=True)
    add_workers(parser, 1)
    add_limits(parser)


def _answer(start: Position, arguments: Namespace, limits: Limits) -> _Answer:
    limits = limits.started()
    result = (shortest_win if arguments.shortest else solve)(start, **limits.as_arguments())
    score_wanted = arguments.fewest_left or arguments.html or not arguments.json
    lost = result.verdict is Verdict.UNWINNABLE
    return _Answer(result, fewest_left(start, **limits.as_arguments()) if lost and score_wanted else result)


def _answers(arguments: Namespace, limits: Limits, games: list[Game]) -> tuple[list[Game], list[_Answer]]:
    return games, [_answer(game.end, arguments, limits) for game in games]


def _details(answer: _Answer, shortest: bool, name: Callable[[Card], str], limits: Limits) -> str:
    """What follows the verdict in a sentence."""
    result, best = answer
    moves = counted(len(best.moves), "move")
    if result.verdict is Verdict.WINNABLE:
        return f" in {moves}{', the fewest possible' * shortest}."
    if result.verdict is Verdict.UNKNOWN:
        found = f" The best win so far, not proven shortest, has {moves}." if best.moves else ""
        return f": the {result.limit} limit ended the search.{found}"
    reason = quick_reason(result.position, **limits.as_arguments())
    score = "best score" if best.proven else f"best score found within the {best.limit} limit"
    return f"{f': {reason.describe(name)}' if reason else ''}. The {score} is {counted(best.cards_left, 'card')} left."


def _fields(game: Game, answer: _Answer, with_score: bool) -> dict[str, object]:
    result, best = answer
    fields = game.job.named(result.to_dict())
    if with_score:
        fields |= {"cards_left": best.cards_left, "best_moves": list(map(str, best.moves)), "limit": best.limit}
        fields["nodes"] = result.nodes + best.nodes * (best is not result)
    return fields


def run(arguments: Namespace, console: Console) -> None:
    limits, jobs, several = limits_of(arguments), games_of(arguments, console), True
    if arguments.html or not arguments.json:
        jobs, several = with_count(jobs)
    if arguments.html and several:
        raise InputError("--html takes one deal, and more were given")
    in_full = not arguments.json and (arguments.full or not several)
    details = partial(_details, shortest=arguments.shortest, limits=limits)
    work = partial(_answers, arguments, limits)
    with closing(ordered_map(work, jobs, worker_count(arguments.workers))) as answered:
        for games, answers in answered:
            label = games[0].job.label
            if in_full and games[0].end.is_start:
                console.section(*titled_table(console, label, games[0].end.deal))
            for game, answer in zip(games, answers, strict=True):
                start = game.end
                if not (answer.best if arguments.fewest_left else answer.result).proven:
                    console.mark(Status.UNDECIDED)
                if arguments.json:
                    console.record(_fields(game, answer, arguments.fewest_left))
                    continue
                sentence = painted_verdict(console, answer.result.verdict) + details(answer, name=console.card)
                advice = pysol_advice(start, console)
                if in_full and not start.is_start:
                    console.section(*titled_table(console, game.title, start))
                if in_full:
                    console.section(
                        f"{start.rules}: {sentence}{advice}", *step_lines(console, start, answer.best.moves)
                    )
                else:
                    console.print(table_row((label, 12), (start.rules, 10), (sentence, 0)))
                if advice and not in_full:
                    console.note(advice.strip())
            if arguments.html:
                sentences = [f"{each.result.verdict}{details(each, name=printed_card)}" for each in answers]
                summaries = (
                    text + pysol_advice(game.end, console) for text, game in zip(sentences, games, strict=True)
                )
                lines = (each.best for each in answers)
                write_file(arguments.html, solution_page(label, zip(summaries, lines, strict=True)))
