"""One self-contained web page that steps through lines of play."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from solver._cards import printed_card
from solver._errors import counted
from solver.pyramid._display.steps import describe, steps_of
from solver.pyramid._game.position import position_svg
from solver.pyramid._search.result import Result


def _frame(instruction: str, picture: str) -> str:
    return f"<figure hidden><figcaption>{escape(instruction)}</figcaption>{picture}</figure>"


def _game(summary: str, result: Result) -> str:
    position = result.position
    steps = list(steps_of(position, result.moves))
    frames = []
    for step in steps:
        caption = f"{counted(step.before.cards_left, 'card')} left"
        frames.append(_frame(describe(step, printed_card), position_svg(step.before, caption, step.move)))
    end = steps[-1].after if steps else position
    ending = "Won!" if end.is_won else f"The line ends with {counted(end.cards_left, 'card')} left"
    frames.append(_frame(ending, position_svg(end, "")))
    name = escape(position.rules.name or "custom rules")
    return (
        f'<section hidden data-name="{name}"><p>{escape(f"{position.rules}: {summary}")}</p>{"".join(frames)}</section>'
    )


def solution_page(title: str, games: Iterable[tuple[str, Result]]) -> str:
    """Each game is a sentence that begins with a verdict, and the line to show."""
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escape(title), games="\n".join(_game(*game) for game in games))
