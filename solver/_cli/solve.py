"""Decide whether deals can be won, and how.

For a deal that cannot be won, the output for people gives the best score, and the reason where a short one exists.
"""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from solver import pyramid
from solver._cards import Card, printed_card
from solver._cli.console import Console, Status
from solver._cli.jobs import Game, answered, games_of, with_count
from solver._cli.options import (
    add_deals,
    add_formats,
    add_keep,
    add_limits,
    add_moves,
    add_workers,
    is_standard,
    limits_of,
)
from solver._cli.output import Writer, painted_verdict, pysol_advice, step_lines, table_row, titled_table, write_file
from solver._cli.solve_in_bulk import Totals, games_left_by, print_verdicts_as_json
from solver._errors import InputError, LimitError, located
from solver._limits import Limits
from solver._parallel import worker_count
from solver._text.output import counted, listed, quoted
from solver.pyramid import (
    Deal,
    Position,
    Result,
    Verdict,
    fewest_left,
    shortest_win,
    solve,
)

EXAMPLES = (
    "solver solve --seed 99",
    "solver solve --seed 99 --rules microsoft --shortest --html seed-99.html",
    "solver solve --seeds 1-1000 --rules draw-three --json",
    "solver solve --seed 99 --rules microsoft --cards 4:4 --must-win",
)


_Name = Callable[[Card], str]
# Nodes, not seconds, so that a deal gets the same moves on every machine.
_NODES_FOR_A_SHORT_WIN = 100_000
# With any of these flags, each deal is answered by itself.
_NOT_IN_BULK = ("shortest", "html", "points", "cards", "moves", "moves_file", "explain")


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
    group = parser.add_argument_group("challenges", "Each is met in the fewest moves.")
    group.add_argument("--points", nargs="?", const="", metavar="N", help="score N points, or the most")
    group.add_argument("--cards", metavar="RANK[:N]", help="take N cards of a rank, or the most")
    group.add_argument("--must-win", action="store_true", help="count only the lines that also clear the board")
    add_formats(parser, csv=True, full=True)
    add_keep(parser)
    add_workers(parser, 1)
    add_limits(parser)


def _target(text: str) -> int | None:
    if text and not re.fullmatch("-?[0-9]{1,9}|[0-9]{1,3},[0-9]{3}", text.strip()):
        raise InputError(f"the target must be a whole number of at least 1, not {quoted(text)}")
    return int(text.replace(",", "")) if text else None


def _chosen_challenge(arguments: Namespace) -> Callable[..., "pyramid.Challenge"] | None:
    goals = [f"--{goal}" for goal in ("points", "cards") if getattr(arguments, goal) is not None]
    if not goals:
        if arguments.must_win:
            raise InputError("--must-win goes with --points or --cards")
        return None
    goals += [f"--{flag.replace('_', '-')}" for flag in ("fewest_left", "explain") if getattr(arguments, flag, False)]
    if len(goals) > 1:
        raise InputError(f"{listed(goals)} are different goals: give one")
    if arguments.points == "-" or (os.path.exists(arguments.points or "") and not arguments.points.isdecimal()):
        # A file's name straight after --points is no target.
        arguments.files, arguments.points = [arguments.points, *arguments.files], ""
    with located(goals[0]):
        if arguments.cards is None:
            meet = partial(pyramid.most_points, target=_target(arguments.points))
        else:
            rank, colon, target = arguments.cards.partition(":")
            meet = partial(pyramid.most_of_rank, rank=rank, target=_target(target or colon))
        meet(Deal.from_seed(1), "basic", time_limit=0)  # only to refuse a bad rank or target before any work
    return partial(meet, must_win=arguments.must_win)


def _challenge_sentence(found: "pyramid.Challenge") -> str:
    moves = counted(len(found.moves), "move")
    line = f"{found.describe_gain()} in {moves}{', clearing the board' * (not found.cards_left)}"
    if not found.proven:
        return f"the {found.limit} limit ended the search. The best line so far, not proved best, has {line}."
    if found.must_win and found.cards_left:
        return "the board cannot be cleared, so no line counts. Without --must-win there may be one."
    most = f"most that can be had{' in a win' * found.must_win}"
    if found.target is None:
        return f"{line}: the {most}, in the fewest moves."
    if found.reached:
        return f"the target of {found.target:,} is reached, with {line}: the fewest possible."
    return f"the target of {found.target:,} is out of reach. The {most} is {line}."


def _challenge_steps(console: Console, found: "pyramid.Challenge") -> Iterator[str]:
    totals, made = found.running_totals, 0
    steps = zip(found.position.describe(found.moves, console.card), groupby(found.moves), strict=True)
    for number, (words, (_, run)) in enumerate(steps, 1):
        before, made = totals[made - 1] if made else 0, made + len(list(run))
        gain = totals[made - 1] - before
        yield f"{number:>4}. {words}" + f"  # +{gain}, so far {totals[made - 1]:,}" * bool(gain)


class VerdictAnswer(NamedTuple):
    result: Result
    # The win, or for an unwinnable deal the best score, if that was wanted.
    line: Result
    reason: "pyramid.Reason | None"
    arguments: Namespace

    @property
    def is_decided(self) -> bool:
        lacks_a_reason = self.arguments.explain and self.result.verdict is Verdict.UNWINNABLE and not self.reason
        return (
            self.line if self.arguments.fewest_left and self.line.cards_left else self.result
        ).proven and not lacks_a_reason

    @property
    def marked(self) -> "pyramid.Reason | None":
        return self.reason if self.arguments.explain else None

    def sentence(self, console: Console | None, name: _Name) -> str:
        result, best, reason, arguments = self
        verdict = painted_verdict(console, result.verdict) if console else result.verdict
        if result.verdict is Verdict.WINNABLE:
            return f"{verdict} in {counted(len(best.moves), 'move')}{', the fewest possible' * arguments.shortest}."
        if result.verdict is Verdict.UNKNOWN:
            found = f" The best win so far, not proven shortest, has {counted(len(best.moves), 'move')}."
            return f"{verdict}: the {result.limit} limit ended the search.{found if best.moves else ''}"
        score = "best score" if best.proven else f"best score found within the {best.limit} limit"
        fewest = f", in {counted(len(best.moves), 'move')} at the fewest" if arguments.shortest and best.proven else ""
        why = f": {reason.describe(name)}" if reason else ""
        why += " (fewer cards may be enough to show this)" * bool(arguments.explain and reason and not reason.minimal)
        return f"{verdict}{why}. The {score} is {counted(best.cards_left, 'card')} left{fewest}."

    def steps(self, console: Console) -> Iterable[str]:
        return step_lines(console, self.line.position, self.line.moves)

    def fields(self) -> dict[str, Any]:
        result, best, reason, arguments = self
        fields = result.to_dict()
        if arguments.fewest_left:
            best = result if result.verdict is Verdict.WINNABLE else best
            fields |= {"cards_left": best.cards_left, "best_moves": list(map(str, best.moves)), "limit": best.limit}
            fields["nodes"] = result.nodes + best.nodes * (best is not result)
        if arguments.explain:
            fields["reason"] = reason and reason.to_dict()
        return fields


class ChallengeAnswer(NamedTuple):
    line: "pyramid.Challenge"
    marked: None = None

    @property
    def is_decided(self) -> bool:
        return self.line.proven

    def sentence(self, console: Console | None, name: _Name) -> str:
        return _challenge_sentence(self.line)

    def steps(self, console: Console) -> Iterable[str]:
        return _challenge_steps(console, self.line)

    def fields(self) -> dict[str, Any]:
        return self.line.to_dict()


Answer = VerdictAnswer | ChallengeAnswer


def _is_in_words(arguments: Namespace) -> bool:
    return not (arguments.json or arguments.csv or arguments.summary)


def _verdict(arguments: Namespace, limits: Limits, start: Position, in_full: bool) -> VerdictAnswer:
    limits = limits.started()
    result = line = (shortest_win if arguments.shortest else solve)(start, **limits.as_arguments())
    in_words, reason = arguments.html or _is_in_words(arguments), None
    if result.verdict is Verdict.WINNABLE and in_full and not arguments.shortest:
        shorter = shortest_win(start, node_limit=_NODES_FOR_A_SHORT_WIN, **limits.as_arguments())
        line = shorter if shorter.moves else result
    if result.verdict is Verdict.UNWINNABLE and (arguments.fewest_left or in_words):
        if in_words and is_standard(start.rules) and not arguments.explain:
            reason = pyramid.quick_reason(start, **limits.as_arguments())
        line = fewest_left(start, shortest=arguments.shortest, **limits.as_arguments())
    if result.verdict is Verdict.UNWINNABLE and arguments.explain:
        with suppress(LimitError):
            reason = pyramid.explain(start, **limits.as_arguments())
    return VerdictAnswer(result, line, reason, arguments)


def _question_of(arguments: Namespace) -> Callable[[Position, bool], Answer]:
    """It takes a position, and whether its moves are for a person to follow."""
    limits = limits_of(arguments)
    if meet := _chosen_challenge(arguments):
        return lambda start, _: ChallengeAnswer(meet(start, **limits.as_arguments()))
    return partial(_verdict, arguments, limits)


def _print(console: Console, game: Game, answer: Answer, in_full: bool) -> None:
    start, advice = game.end, pysol_advice(game.end, console)
    sentence = answer.sentence(console, console.card)
    if not in_full:
        console.print(table_row((game.job.label, 12), (start.rules, 10), (sentence, 0)))
        if advice:
            console.note(advice.strip())
        return
    if not (start.is_start and is_standard(start.rules)):
        console.section(*titled_table(console, game.title, start))
    console.section(f"{start.rules}: {sentence}{advice}", *answer.steps(console))


def _write_page(path: str, games: list[Game], answers: list[Answer], console: Console) -> None:
    shown = [
        (each.sentence(None, printed_card) + pysol_advice(each.line.position, console), each.line, each.marked)
        for each in answers
    ]
    write_file(path, pyramid.solution_page(games[0].job.label, shown))


def _columns(record: Mapping[str, Any]) -> list[str]:
    first, last = ["name", "seed", "rules"], ["deal", "table", "format_version"]
    return [*first, *(key for key in record if key not in first + last), *last]


def run(arguments: Namespace, console: Console) -> None:
    ask, workers, in_words = _question_of(arguments), worker_count(arguments.workers), _is_in_words(arguments)
    is_bulk = all(getattr(arguments, flag) in (None, False) for flag in _NOT_IN_BULK) and not arguments.keep
    if is_bulk and not (arguments.fewest_left or arguments.summary):
        if arguments.json:
            print_verdicts_as_json(arguments, console)
            return
        console.let_output_wait()
    totals, several = Totals(arguments, console), True
    is_summed_in_bulk = is_bulk and arguments.summary
    jobs = games_left_by(totals.add_in_bulk, arguments, console) if is_summed_in_bulk else games_of(arguments, console)
    if arguments.html or in_words:
        jobs, several = with_count(jobs)
    if arguments.html and several:
        raise InputError("--html takes one deal, and more were given")
    in_full = in_words and (arguments.full or not several)

    def work(games: list[Game]) -> list[Answer]:
        return [ask(game.end, in_full or bool(arguments.html)) for game in games]

    write = totals.add if arguments.summary else Writer(arguments, console, _columns).record
    try:
        for games, answers in answered(work, jobs, workers):
            if in_full and games[0].end.is_start and any(is_standard(game.end.rules) for game in games):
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
        totals.print()
