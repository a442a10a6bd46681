"""The one place where the rules that are asked for meet those that an entry names."""

from functools import lru_cache
from typing import NamedTuple

from solver._errors import InputError
from solver.pyramid._game.layout import PYRAMID, layout_named
from solver.pyramid._game.rules import PRESETS, Rules
from solver.pyramid._reading.entry import Entry

VARIANTS = tuple(PRESETS.values())[:2]


class RulesChoice(NamedTuple):
    """The sets of rules that were `named`, and the `changes` to make to each, such as "passes=2"."""

    named: tuple[Rules, ...] = ()
    changes: tuple[str, ...] = ()
    usual: tuple[Rules, ...] = VARIANTS

    def chosen(self, entry: Entry | None = None) -> list[Rules]:
        """Those that were named; or else the entry's own, or else the `usual` ones. An entry keeps its layout."""
        if entry is None:
            return list(_merged(self, None, None))
        # Cards that are written in rows must fit the layout that is asked for.
        own = None if self.named and entry.written else entry.rules
        return list(_merged(self, own, entry.layout))

    def only(self, command: str, entry: Entry | None = None) -> Rules:
        rules, *others = self._replace(usual=self.usual[:1]).chosen(entry)
        if others:
            raise InputError(f"{command} takes one set of --rules")
        return rules

    @property
    def layouts(self) -> set[str]:
        """Those in whose rows a deal may be written."""
        changed = {layout_named(each.partition("=")[2]).name for each in self.changes if each.startswith("layout=")}
        return changed or {rules.layout for rules in self.named or self.usual}


@lru_cache
def _merged(choice: RulesChoice, own: Rules | None, layout: str | None) -> tuple[Rules, ...]:
    """All the changes are made at once, so that only the result need be a game."""
    found = []
    for rules in choice.named or ((own,) if own else choice.usual):
        # Each later one replaces those before it.
        changes = [f"layout={own.layout}"] if own and rules.layout == PYRAMID.name else []
        changes += choice.changes
        if layout:
            changes.append(f"layout={layout}")
        found.append(rules.with_options({change.partition("=")[0]: change for change in changes}.values()))
    return tuple(dict.fromkeys(found))
