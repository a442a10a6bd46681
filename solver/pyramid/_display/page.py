"""One self-contained web page that steps through lines of play."""

from collections.abc import Iterable

from solver._cards import printed_card
from solver._compat import public
from solver._text.output import counted
from solver._text.svg import escaped
from solver.pyramid._display.text import describe, steps_of
from solver.pyramid._game.position import Position
from solver.pyramid._search.challenges import Challenge
from solver.pyramid._search.reasons import Reason
from solver.pyramid._search.result import Result


def _frame(instruction: str, picture: str) -> str:
    return f"<figure hidden><figcaption>{escaped(instruction)}</figcaption>{picture}</figure>"


def _standing(result: Result | Challenge, position: Position) -> str:
    left = f"{counted(position.cards_left, 'card')} left"
    return f"{result.describe_gain(result._gain_at(position))}, {left}" if isinstance(result, Challenge) else left


def _game(summary: str, result: Result | Challenge, reason: Reason | None = None) -> str:
    position = result.position
    steps = list(steps_of(position, result.moves))
    frames = [_frame("The marked cards cannot all go", reason.to_svg(""))] if reason else []
    for step in steps:
        caption = _standing(result, step.before)
        frames.append(_frame(describe(step, printed_card), step.before.to_svg(caption, step.move)))
    end = steps[-1].after if steps else position
    ending = "Won!" if end.is_won else f"The line ends with {counted(end.cards_left, 'card')} left"
    frames.append(_frame(ending, end.to_svg(_standing(result, end) if isinstance(result, Challenge) else "")))
    name = escaped(position.rules.name or "custom rules")
    sentence = escaped(f"{position.rules}: {summary}")
    return f'<section hidden data-name="{name}"><p>{sentence}</p>{"".join(frames)}</section>'


@public
def solution_page(
    title: str, games: Iterable[tuple[str, Result | Challenge] | tuple[str, Result | Challenge, Reason | None]]
) -> str:
    """A web page that steps through lines of play. Each game is a sentence to show, and the result with its line.

    A Reason after them is shown first, with its cards marked.
    """
    # Slow to import, and most runs make no page.
    from importlib.resources import files
    from string import Template

    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escaped(title), games="\n".join(_game(*game) for game in games))
