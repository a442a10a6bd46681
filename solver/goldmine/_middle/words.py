"""A Goldmine table, its choices and its ending, in words."""

from collections.abc import Iterator, Mapping

from solver._cards import printed_rank
from solver._text.output import counted
from solver._text.style import Style
from solver.goldmine._game import Action, Player, Rules
from solver.goldmine._position import Position

IN_SHORT = (
    "Take turns to flip a card, which scores its points. Four sevens win outright. An ace steals, a queen flips again, "
    "a king takes three more cards, and a jack may be kept as a guard or a veto."
)


def player_name(player: int) -> str:
    return f"player {player}"


def ranks_text(ranks: tuple[int, ...]) -> str:
    return " ".join(map(printed_rank, ranks)) or "none"


def _set_aside(player: Player) -> str:
    return f"sevens {player.sevens}, guards {player.guards}, vetoes {player.vetoes}"


def set_aside_lines(position: Position) -> list[str]:
    players = enumerate(position.players, 1)
    return [f"{player_name(number).capitalize()} holds: {_set_aside(player)}" for number, player in players]


def table_lines(style: Style, position: Position) -> Iterator[str]:
    if position.rules.changes:
        yield f"{style.paint('Rules', 'bold')}: {position.rules}"
    for number, player in enumerate(position.players, 1):
        yield f"{style.paint(player_name(number).capitalize(), 'bold')}: {player.score} points"
        yield f"  set aside: {_set_aside(player)}"
        yield f"  pile:      {ranks_text(player.pile)}"
    yield f"{style.paint('Face down', 'bold')}: {counted(len(position.face_down), 'card')}"
    yield f"  {ranks_text(position.face_down)}"
    yield ""
    yield f"{position.describe()}."


def ranking(position: Position, values: Mapping[Action, float], about: str = "") -> Iterator[str]:
    if values:
        yield "Choices, best first, with their values:"
    # They have no numbers, since a number that is typed is a rank.
    for action, value in values.items():
        yield f"  {about}{value:6.1%}  {position.describe(action).capitalize()} ({action})"


def ending(position: Position) -> str:
    scores = " to ".join(str(player.score) for player in position.players)
    if position.winner is None:
        return f"It is a draw, {scores}."
    how = "with four sevens" if position.won_outright else "on points"
    return f"{player_name(position.winner).capitalize()} wins {how}. The score is {scores}."


def rule_meanings() -> dict[str, str]:
    """Each option of Rules with what it means, from the table in its docstring."""
    lines = (line.split(maxsplit=1) for line in (Rules.__doc__ or "").splitlines())
    return {words[0]: words[1] for words in lines if words and words[0] in Rules().to_dict()}
