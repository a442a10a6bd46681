"""Decide whether deals can be won, and how.

For a deal that cannot be won, the output for people gives the best score, and the reason where a short one exists.
"""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from solver import pyramid
from solver._cards import printed_card
from solver._cli.answers import Answer, question_of
from solver._cli.challenges import add_challenges
from solver._cli.console import Console, Status
from solver._cli.deal_options import add_deals, with_count
from solver._cli.drawing import table_row, titled_table
from solver._cli.options import add_formats, add_limits, add_workers, write_file
from solver._cli.playing import Game, add_moves, games_of
from solver._cli.pysol import pysol_advice
from solver._cli.spreadsheet import Spreadsheet
from solver._cli.summary import RecordSheet, Totals, summary_line
from solver._cli.verdict_records import print_verdict_records
from solver._errors import InputError
from solver._parallel import ordered_map, worker_count

EXAMPLES = (
    "solver solve --seed 99",
    "solver solve --seed 99 --rules microsoft --shortest --html seed-99.html",
    "solver solve --seeds 1-1000 --rules draw-three --json",
    "solver solve --seed 99 --rules microsoft --cards 4:4 --must-win",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves played so far")
    parser.add_argument("--shortest", action="store_true", help="reach the win, or the best score, in the fewest moves")
    parser.add_argument(
        "--fewest-left", action="store_true", help="with --json, --csv or --summary, add the best score and its moves"
    )
    parser.add_argument("--html", metavar="FILE", help="write a page that steps through the moves of one deal")
    parser.add_argument("--explain", action="store_true", help="for a lost deal, find cards that cannot all go")
    parser.add_argument("--summary", action="store_true", help="print only the totals")
    add_challenges(parser)
    add_formats(parser, csv=True, full=True)
    add_workers(parser, 1)
    add_limits(parser)


def _print(console: Console, game: Game, answer: Answer, in_full: bool) -> None:
    start, advice = game.end, pysol_advice(game.end, console)
    sentence = answer.sentence(console, console.card)
    if not in_full:
        console.print(table_row((game.job.label, 12), (start.rules, 10), (sentence, 0)))
        if advice:
            console.note(advice.strip())
        return
    if not start.is_start:
        console.section(*titled_table(console, game.title, start))
    console.section(f"{start.rules}: {sentence}{advice}", *answer.steps(console))


def _write_page(path: str, games: list[Game], answers: list[Answer], console: Console) -> None:
    shown = [
        (each.sentence(None, printed_card) + pysol_advice(each.line.position, console), each.line, each.marked)
        for each in answers
    ]
    write_file(path, pyramid.solution_page(games[0].job.label, shown))


def _print_totals(totals: Totals, arguments: Namespace, console: Console) -> None:
    records = list(totals.records())
    sheet = (
        Spreadsheet(console, list({name: None for record in records for name in record}))
        if arguments.csv and records
        else None
    )
    for record in records:
        if sheet:
            sheet.record(record)
        elif arguments.json:
            console.record(record)
        else:
            console.print(summary_line(record))


def run(arguments: Namespace, console: Console) -> None:
    ask = question_of(arguments)
    more = ("shortest", "fewest_left", "html", "points", "cards", "moves", "moves_file", "explain", "summary")
    if all(getattr(arguments, flag) in (None, False) for flag in more):
        worker_count(arguments.workers)  # only to refuse a bad one before any work
        if arguments.json:
            print_verdict_records(arguments, console)
            return
        console.let_output_wait()
    jobs, several = games_of(arguments, console), True
    in_words = not (arguments.json or arguments.csv or arguments.summary)
    if arguments.html or in_words:
        jobs, several = with_count(jobs)
    if arguments.html and several:
        raise InputError("--html takes one deal, and more were given")
    in_full = in_words and (arguments.full or not several)

    def work(games: list[Game]) -> tuple[list[Game], list[Answer]]:
        return games, [ask(game.end, in_full or bool(arguments.html)) for game in games]

    sheet, totals = RecordSheet(console), Totals()
    write = totals.add if arguments.summary else sheet.record if arguments.csv else console.record
    try:
        with closing(ordered_map(work, jobs, worker_count(arguments.workers))) as answered:
            for games, answers in answered:
                if in_full and games[0].end.is_start:
                    console.section(*titled_table(console, games[0].job.label, games[0].end.deal))
                for game, answer in zip(games, answers, strict=True):
                    if not answer.is_decided:
                        console.mark(Status.UNDECIDED)
                    if in_words:
                        _print(console, game, answer, in_full)
                    else:
                        write(game.job.named(answer.fields()))
                if arguments.html:
                    _write_page(arguments.html, games, answers, console)
    finally:
        # After Ctrl-C too, so that the deals so far are not lost.
        _print_totals(totals, arguments, console)
