"""A table that was entered a card at a time, as the text that the reader takes."""

from collections.abc import Mapping, Sequence

from solver._errors import InputError
from solver.pyramid._game.rules import UNLIMITED, Rules
from solver.pyramid._game.spread import waste_names


def text_of_entered(
    rules: Rules, slots: Sequence[str], piles: Mapping[str, Sequence[str]], recycles_left: int | None = None
) -> str:
    """A slot is a rank, "." or "??", and a pile is listed from its top. With no waste given, it is a deal's start."""
    layout = rules.geometry
    if len(slots) != layout.size:
        raise InputError(f"{layout.name} has {layout.size} slots, not {len(slots)}")
    if "" in slots:
        raise InputError(f"{layout.where(slots.index(''))} has not been entered")
    lines = [f"Layout: {layout.name}", *(" ".join(slots[row.start : row.stop]) for row in layout.rows)]
    if piles.keys() <= {"stock"}:
        return "\n".join([*lines, f"Stock, top first: {' '.join(piles['stock'])}"] if piles.get("stock") else lines)
    for name in ("stock", *waste_names(rules.wastes)):
        lines.append(f"{name.capitalize()}, top first: {' '.join(piles.get(name, ())) or 'empty'}")
    if rules.cells:
        lines.append(f"Cell: {' '.join(piles.get('cell', ())) or 'empty'}")
    if rules.passes is not None and recycles_left is None:
        raise InputError("say how many recycles are left")
    return "\n".join([*lines, f"Recycles left: {UNLIMITED if rules.passes is None else recycles_left}"])
