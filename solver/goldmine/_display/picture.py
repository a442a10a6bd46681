"""Draws a Goldmine position as SVG."""

from solver._cards import JACK
from solver._text import svg
from solver.goldmine._display.wording import describe, situation
from solver.goldmine._game.actions import Action
from solver.goldmine._game.player import SEVEN, Player
from solver.goldmine._game.state import PLAYER_NAMES, State, face_down_in

_WIDTH, _MARGIN = 444, 13
_COLUMNS, _COLUMN_STEP, _ROW_STEP, _LINE_STEP = 14, 30, 46, 22
# A rank, and the word under it.
_Face = tuple[int, str]


def _faces(player: Player) -> list[_Face]:
    aside = [(SEVEN, "")] * player.sevens + [(JACK, "guard")] * player.guards + [(JACK, "veto")] * player.vetoes
    return aside + [(rank, "") for rank in player.pile]


def _face_to_mark(state: State, action: Action | None) -> tuple[int, _Face] | None:
    """Whose card an action is about, and which."""
    if action is None or action.kind in ("flip", "allow"):
        return None
    if action.rank is not None:
        return 1 - state.actor, (action.rank, "")
    return state.actor, (JACK, action.kind.removeprefix("use ") if action.kind.startswith("use") else "")


def table_svg(state: State, caption: str = "", next_action: Action | None = None) -> str:
    lines = [(situation(state), False), (caption, False)]
    lines += [(f"Rule: {option}", False) for option in str(state.rules).split(", ") if state.rules.changes]
    if next_action:
        lines.append((f"Next: {describe(state, next_action)}", True))
    face_down = face_down_in(state)
    groups = [
        (f"{name.capitalize()}: {player.score} points", _faces(player))
        for name, player in zip(PLAYER_NAMES, state.players, strict=True)
    ]
    groups.append((f"Face down, in any order: {len(face_down)}", [(rank, "") for rank in face_down]))
    mark = _face_to_mark(state, next_action)
    parts, y = [], 0
    for text, marked in lines:
        if text:
            y += _LINE_STEP
            parts.append(svg.label(_MARGIN, y, text, marked=marked))
    y += 8
    for index, (heading, faces) in enumerate(groups):
        y += _LINE_STEP + 4
        parts.append(svg.label(_MARGIN, y - 6, heading))
        marked_place = faces.index(mark[1]) if mark and mark[0] == index else None
        for place, (rank, word) in enumerate(faces):
            row, column = divmod(place, _COLUMNS)
            x = _MARGIN + column * _COLUMN_STEP
            parts.append(svg.card(x, y + row * _ROW_STEP, rank, marked=place == marked_place, word=word))
        y += -(-len(faces) // _COLUMNS) * _ROW_STEP
    return svg.picture(_WIDTH, y + 8, situation(state), parts)
