"""One self-contained web page that steps through lines of play."""

from collections.abc import Iterable

from solver._cards import printed_card
from solver._text.svg import escaped
from solver._text.wording import counted
from solver.pyramid._display.steps import describe, steps_of
from solver.pyramid._search.result import Result


def _frame(instruction: str, picture: str) -> str:
    return f"<figure hidden><figcaption>{escaped(instruction)}</figcaption>{picture}</figure>"


def _game(summary: str, result: Result) -> str:
    position = result.position
    steps = list(steps_of(position, result.moves))
    frames = []
    for step in steps:
        caption = f"{counted(step.before.cards_left, 'card')} left"
        frames.append(_frame(describe(step, printed_card), step.before.to_svg(caption, step.move)))
    end = steps[-1].after if steps else position
    ending = "Won!" if end.is_won else f"The line ends with {counted(end.cards_left, 'card')} left"
    frames.append(_frame(ending, end.to_svg("")))
    name = escaped(position.rules.name or "custom rules")
    sentence = escaped(f"{position.rules}: {summary}")
    return f'<section hidden data-name="{name}"><p>{sentence}</p>{"".join(frames)}</section>'


def solution_page(title: str, games: Iterable[tuple[str, Result]]) -> str:
    """A web page that steps through lines of play. Each game is a sentence to show, and the result with its line."""
    # Slow to import, and most runs make no page.
    from importlib.resources import files
    from string import Template

    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escaped(title), games="\n".join(_game(*game) for game in games))
