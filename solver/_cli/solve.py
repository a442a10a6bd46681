"""Decide whether deals can be won, and how.

For a deal that cannot be won, the output for people gives the best score, and the reason where a short one exists.
"""

import os
from argparse import ArgumentParser
from typing import TYPE_CHECKING

from solver import pyramid
from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import Task, answered, tasks_of, with_count
from solver._cli.output import Writer, table_row
from solver._cli.request import Form, Request
from solver._cli.solve_in_bulk import print_verdicts_as_json, tasks_left_by
from solver._errors import InputError, whole_number
from solver._text.file_kinds import PAGE
from solver._text.files import OutputFile
from solver._text.output import listed
from solver._text.style import PRINTED
from solver.pyramid._middle.solving import Question, Solution, answer_solve, check_goals
from solver.pyramid._middle.tables import pysol_advice, titled_table
from solver.pyramid._middle.totals import Totals, summary_line

if TYPE_CHECKING:
    from solver.pyramid._middle.challenges import Goal, MetGoal

EXAMPLES = (
    "solver solve --seed 99",
    "solver solve --seed 99 --rules microsoft --shortest --html seed-99.html",
    "solver solve --seeds 1-1000 --rules draw-three --json",
    "solver solve --seed 99 --rules microsoft --cards 4:4 --must-win",
    'solver solve --seed 99 --rules microsoft --points --scoring "removal=10 rows=0 win=1000"',
    "solver solve --seeds 1-3 --rules microsoft --boards --points 2600",
)


_FIRST_COLUMNS, _LAST_COLUMNS = ("name", "seed", "rules"), ("deal", "table", "format_version")


def _add_challenge(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("challenges", "Each is met in the fewest moves.")
    group.add_argument("--points", nargs="?", const="", metavar="N", help="score N points, or the most")
    scoring = 'your own points, such as "removal=10 card=1 rows=100,50 win=1000"'
    group.add_argument("--scoring", metavar="TEXT", help=scoring)
    group.add_argument("--cards", metavar="RANK[:N]", help="take N cards of a rank, or the most")
    group.add_argument("--must-win", action="store_true", help="count only the lines that also clear the board")
    group.add_argument("--boards", action="store_true", help="play the deals in turn: only a win leads to the next")
    spare = "with --boards: so many may be left without a win, as Microsoft's challenges often allow 2"
    group.add_argument("--spare-deals", type=int, metavar="N", help=spare)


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
    _add_challenge(parser)
    flags.add_formats(parser, csv=True, full=True)
    flags.add_workers(parser, 1)
    flags.add_limits(parser)


def _goal_of(request: Request, points: str | None) -> "Goal | None":
    if request.spare_deals is not None and not request.boards:
        raise InputError("--spare-deals goes with --boards")
    given = flags.given(request, "points", "scoring", "cards", "boards", "must-win", "fewest-left", "explain")
    if not check_goals([flag.removeprefix("--") for flag in given]):
        return None
    if request.boards and (others := flags.given(request, "must-win", "html", "summary", "moves", "moves-file")):
        raise InputError(f"--boards does not go with {listed(others, 'or')}")
    from solver.pyramid._middle.challenges import read_goal  # most runs have no challenge, and start sooner

    return read_goal(points, request.cards, request.scoring, request.must_win)


def _print(console: Console, game: Task, found: "Solution | MetGoal", in_full: bool) -> None:
    start, advice, sentence = game.end, pysol_advice(game.end, console.note), found.sentence(console)
    if not in_full:
        console.print(table_row((game.job.label, 12), (start.rules.label, 10), (sentence, 0)))
        if advice:
            console.note(advice.strip())
        return
    if not (start.is_start and start.rules.has_standard_table):
        console.section(*titled_table(console, game.title, start))
    console.section(f"{start.rules.label}: {sentence}{advice}", *found.steps(console))


def _write_page(page: OutputFile, games: list[Task], answers: "list[Solution | MetGoal]", console: Console) -> None:
    shown = [
        (found.sentence(PRINTED) + pysol_advice(game.end, console.note), found.line, found.marked)
        for game, found in zip(games, answers, strict=True)
    ]
    page.write(pyramid.solution_page(games[0].job.label, shown))


def _print_totals(totals: Totals, form: Form, console: Console) -> None:
    records = totals.records()
    writer = Writer(form, console, leading=list({name: None for each in records for name in each}))
    for record in records:
        if writer.in_words:
            console.print(summary_line(record))
        else:
            writer.record(record)
    if not totals.proven:
        console.mark(Status.UNDECIDED)


def run(request: Request, console: Console) -> None:
    source, points, limits = request.source, request.points, request.limits
    html = OutputFile(request.html, PAGE) if request.html else None
    if html:
        console.outlast_the_output()
    if points == "-" or (os.path.exists(points or "") and not points.isdecimal()):
        # A file's name straight after --points is no target.
        source, points = source._replace(files=(points, *source.files)), ""
    goal, in_words = _goal_of(request, points), request.form == "words" and not request.summary
    question = Question(request.shortest, request.fewest_left, request.explain, in_words or bool(html), goal)
    # In bulk, a deal gets nothing but its verdict or its score.
    is_bulk = source.moves is None and not any((question.shortest, question.explain, goal, html, source.keep))
    writer = Writer(request.form, console, source.keep, _FIRST_COLUMNS, _LAST_COLUMNS)
    if goal and request.boards:
        from solver._cli.boards import print_runs

        print_runs(goal, whole_number(request.spare_deals or 0, "--spare-deals", 0), source, limits, writer, console)
        return
    if is_bulk and not (question.fewest_left or request.summary):
        if request.form == "json":
            print_verdicts_as_json(source, request.workers, limits, console)
            return
        console.let_output_wait()
    totals, several = Totals(question.fewest_left, request.workers, limits), True
    jobs = (
        tasks_left_by(lambda deals, _, all_rules: totals.add_in_bulk(deals, all_rules), source, console)
        if is_bulk and request.summary
        else tasks_of(source, console)
    )
    if question.in_words:
        jobs, several = with_count(jobs)
    if html and several:
        raise InputError("--html takes one deal, and more were given")
    in_full = in_words and (request.full or not several)

    def work(games: list[Task]) -> "list[Solution | MetGoal]":
        return [answer_solve(game.end, question, limits, to_follow=in_full or bool(html)) for game in games]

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
        _print_totals(totals, request.form, console)
