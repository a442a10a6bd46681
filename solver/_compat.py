"""What keeps released programs and pickles working: the public name of each object, and the old names of modules."""

import sys
from types import FunctionType
from typing import TypeVar

_Thing = TypeVar("_Thing")
# For each public package, the private modules that the pickles of earlier releases name, and what they named there.
_OLD_MODULES = {
    "solver.pyramid": dict.fromkeys(
        "_best_play _deal _difficulty _entries _generate _level _moves _position _result _rules _survey _tally".split(),  # noqa: SIM905
        "solver.pyramid",
    ),
    "solver.goldmine": {
        **dict.fromkeys(
            ("_actions", "_estimate", "_expectimax", "_minimax", "_player", "_position"), "solver.goldmine"
        ),
        **dict.fromkeys(("_state", "_game.player"), "solver.goldmine._game"),
    },
}


def public(thing: _Thing) -> _Thing:
    """Makes a class or a function report the package that offers it, in help(), tracebacks and pickles.

    The private module that defines it can then be renamed without a break.
    """
    private = thing.__module__
    for each in (thing, *vars(thing).values()):
        each = getattr(each, "__func__", each)
        if isinstance(each, type | FunctionType) and each.__module__ == private:
            each.__module__ = private.partition("._")[0]
    return thing


def keep_old_modules(package: str) -> None:
    """For the end of a public package's __init__."""
    for old, new in _OLD_MODULES[package].items():
        sys.modules[f"{package}.{old}"] = sys.modules[new]
