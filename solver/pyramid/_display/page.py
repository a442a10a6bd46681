"""One self-contained web page that steps through lines of play."""

from collections.abc import Iterable
from importlib.resources import files
from string import Template
from typing import NamedTuple

from solver._cards import printed_card
from solver._text.output import counted
from solver._text.svg import escaped
from solver.pyramid._game.position import Position
from solver.pyramid._game.steps import describe, steps_of
from solver.pyramid._search.challenges import Challenge
from solver.pyramid._search.reasons import Reason
from solver.pyramid._search.result import Result


class _Frame(NamedTuple):
    # The number of its move, or the first and the last of a run of draws. The reason and the ending have none.
    numbers: str
    instruction: str
    picture: str

    def figure(self, total: int) -> str:
        count = f"{self.numbers} of {total}" if self.numbers else ""
        caption = f"<figcaption>{escaped(self.instruction)}</figcaption>"
        return f'<figure hidden data-count="{count}">{caption}{self.picture}</figure>'

    def item(self) -> str:
        return f"<li><button><b>{self.numbers}</b>{escaped(self.instruction)}</button></li>"


def _standing(result: Result | Challenge, position: Position) -> str:
    left = f"{counted(position.cards_left, 'card')} left"
    return f"{result.describe_gain(result.gain_at(position))}, {left}" if isinstance(result, Challenge) else left


def _game(summary: str, result: Result | Challenge, reason: Reason | None = None) -> str:
    position = result.position
    steps = list(steps_of(position, result.moves))
    frames, made = [_Frame("", "The marked cards cannot all go", reason.to_svg(""))] if reason else [], 0
    for step in steps:
        numbers = f"{made + 1}–{made + step.times}" if step.times > 1 else f"{made + 1}"
        picture = step.before.to_svg(_standing(result, step.before), step.move)
        frames.append(_Frame(numbers, describe(step, printed_card), picture))
        made += step.times
    end = steps[-1].after if steps else position
    ending = "Won!" if end.is_won else f"The line ends with {counted(end.cards_left, 'card')} left"
    frames.append(_Frame("", ending, end.to_svg(_standing(result, end) if isinstance(result, Challenge) else "")))
    name = escaped(position.rules.label)
    sentence = escaped(f"{position.rules.label}: {summary}")
    figures, items = "".join(frame.figure(made) for frame in frames), "".join(frame.item() for frame in frames)
    moves = f'<ol aria-label="Moves">{items}</ol>'
    return (
        f'<section hidden data-name="{name}"><p>{sentence}</p><div aria-live="polite">{figures}</div>{moves}</section>'
    )


def solution_page(
    title: str, games: Iterable[tuple[str, Result | Challenge] | tuple[str, Result | Challenge, Reason | None]]
) -> str:
    """A web page that steps through lines of play. Each game is a sentence to show, and the result with its line.

    A Reason after them is shown first, with its cards marked.
    """
    # Slow to import, and most runs make no page.
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escaped(title), games="\n".join(_game(*game) for game in games))
