"""Decide whether deals can be won, and how.

For a deal that cannot be won, the output for people gives the best score, and the reason where a short one exists.
"""

import os
from argparse import ArgumentParser
from collections.abc import Callable, Iterable

from solver import pyramid
from solver._cards import Card, printed_card
from solver._cli import flags
from solver._cli.challenge import add_challenge, goal_of
from solver._cli.challenge_words import challenge_sentence, challenge_steps, print_runs
from solver._cli.console import Console, Status
from solver._cli.jobs import Game, answered, games_of, with_count
from solver._cli.output import Writer, painted_verdict, pysol_advice, step_lines, table_row, titled_table
from solver._cli.request import Request
from solver._cli.solve_in_bulk import Totals, games_left_by, print_verdicts_as_json
from solver._errors import InputError
from solver._text.file_kinds import PAGE
from solver._text.files import OutputFile
from solver._text.output import counted
from solver.pyramid import Verdict
from solver.pyramid._packs.answers import Question, Solution, find_solution

EXAMPLES = (
    "solver solve --seed 99",
    "solver solve --seed 99 --rules microsoft --shortest --html seed-99.html",
    "solver solve --seeds 1-1000 --rules draw-three --json",
    "solver solve --seed 99 --rules microsoft --cards 4:4 --must-win",
    'solver solve --seed 99 --rules microsoft --points --scoring "removal=10 rows=0 win=1000"',
    "solver solve --seeds 1-3 --rules microsoft --boards --points 2600",
)


_Name = Callable[[Card], str]
_FIRST_COLUMNS, _LAST_COLUMNS = ("name", "seed", "rules"), ("deal", "table", "format_version")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_moves(parser, "the moves played so far")
    parser.add_argument("--shortest", action="store_true", help="reach the win, or the best score, in the fewest moves")
    parser.add_argument(
        "--fewest-left", action="store_true", help="with --json, --csv or --summary, add the best score and its moves"
    )
    parser.add_argument("--html", metavar="FILE", help="write a page that steps through the moves of one deal")
    parser.add_argument("--explain", action="store_true", help="for a lost deal, find cards that cannot all go")
    parser.add_argument("--summary", action="store_true", help="print only the totals")
    add_challenge(parser)
    flags.add_formats(parser, csv=True, full=True)
    flags.add_workers(parser, 1)
    flags.add_limits(parser)


def _solution_sentence(found: Solution, console: Console | None, name: _Name) -> str:
    question, result, best, reason = found
    verdict = painted_verdict(console, result.verdict) if console else result.verdict
    if result.verdict is Verdict.WINNABLE:
        win = f"{verdict} in {counted(len(best.moves), 'move')}"
        return f"{win}, the fewest possible." if question.shortest else f"{win}."
    if result.verdict is Verdict.UNKNOWN:
        so_far = f" The best win so far, not proven shortest, has {counted(len(best.moves), 'move')}."
        return f"{verdict}: the {result.limit} limit ended the search.{so_far if best.moves else ''}"
    score = "best score" if best.proven else f"best score found within the {best.limit} limit"
    fewest = f", in {counted(len(best.moves), 'move')} at the fewest" if question.shortest and best.proven else ""
    why = f": {reason.describe(name)}" if reason else ""
    if question.explain and reason and not reason.minimal:
        why += " (fewer cards may be enough to show this)"
    return f"{verdict}{why}. The {score} is {counted(best.cards_left, 'card')} left{fewest}."


def _sentence(found: "Solution | pyramid.Challenge", console: Console | None, name: _Name) -> str:
    if isinstance(found, Solution):
        return _solution_sentence(found, console, name)
    return challenge_sentence(found)


def _steps(console: Console, start: pyramid.Position, found: "Solution | pyramid.Challenge") -> Iterable[str]:
    if isinstance(found, Solution):
        return step_lines(console, start, found.line.moves)
    return challenge_steps(console, found)


def _print(console: Console, game: Game, found: "Solution | pyramid.Challenge", in_full: bool) -> None:
    start, advice = game.end, pysol_advice(game.end, console)
    sentence = _sentence(found, console, console.card)
    if not in_full:
        console.print(table_row((game.job.label, 12), (start.rules.label, 10), (sentence, 0)))
        if advice:
            console.note(advice.strip())
        return
    if not (start.is_start and start.rules.has_standard_table):
        console.section(*titled_table(console, game.title, start))
    console.section(f"{start.rules.label}: {sentence}{advice}", *_steps(console, start, found))


def _write_page(
    page: OutputFile, games: list[Game], answers: "list[Solution | pyramid.Challenge]", console: Console
) -> None:
    shown = [
        (
            _sentence(found, None, printed_card) + pysol_advice(game.end, console),
            found.line if isinstance(found, Solution) else found,
            found.reason if isinstance(found, Solution) and found.question.explain else None,
        )
        for game, found in zip(games, answers, strict=True)
    ]
    page.write(pyramid.solution_page(games[0].job.label, shown))


def run(request: Request, console: Console) -> None:
    source, points, limits = request.source, request.points, request.limits
    html = OutputFile(request.html, PAGE) if request.html else None
    if html:
        console.outlast_the_output()
    if points == "-" or (os.path.exists(points or "") and not points.isdecimal()):
        # A file's name straight after --points is no target.
        source, points = source._replace(files=(points, *source.files)), ""
    goal, in_words = goal_of(request, points), request.form == "words" and not request.summary
    question = Question(request.shortest, request.fewest_left, request.explain, in_words or bool(html))
    # In bulk, a deal gets nothing but its verdict or its score.
    is_bulk = source.moves is None and not any((question.shortest, question.explain, goal, html, source.keep))
    writer = Writer(request.form, console, source.keep, _FIRST_COLUMNS, _LAST_COLUMNS)
    if goal and goal.boards:
        print_runs(goal, source, limits, writer, console)
        return
    if is_bulk and not (question.fewest_left or request.summary):
        if request.form == "json":
            print_verdicts_as_json(source, request.workers, limits, console)
            return
        console.let_output_wait()
    totals, several = Totals(question.fewest_left, request.workers, limits, console), True
    jobs = (
        games_left_by(totals.add_in_bulk, source, console) if is_bulk and request.summary else games_of(source, console)
    )
    if question.in_words:
        jobs, several = with_count(jobs)
    if html and several:
        raise InputError("--html takes one deal, and more were given")
    in_full = in_words and (request.full or not several)

    def work(games: list[Game]) -> "list[Solution | pyramid.Challenge]":
        if goal:
            return [goal.met(game.end, limits) for game in games]
        return [find_solution(question, limits, game.end, in_full or bool(html)) for game in games]

    try:
        for games, answers in answered(work, jobs, request.workers):
            if in_full and games[0].end.is_start and any(game.end.rules.has_standard_table for game in games):
                console.section(*titled_table(console, games[0].job.label, games[0].end.deal))
            for game, found in zip(games, answers, strict=True):
                if not found.proven:
                    console.mark(Status.UNDECIDED)
                if in_words:
                    _print(console, game, found, in_full)
                else:
                    (totals.add if request.summary else writer.record)(game.job.named(found.to_dict()))
            if html:
                _write_page(html, games, answers, console)
    finally:
        # After Ctrl-C too, so that the deals so far are not lost.
        totals.print(request.form)
