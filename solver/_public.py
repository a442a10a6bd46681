"""Loads public names, makes them report their public module, and keeps the module paths of released pickles."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

# For each public package, the private modules in which commit de621ed defined its names.
_RELEASED_MODULES = {
    "solver.pyramid": "_best_play _deal _difficulty _entries _generate _level _moves _position _result _rules _survey "
    "_tally",
    "solver.goldmine": "_actions _estimate _expectimax _minimax _player _position",
}
# Where those pickles also hold a private class.
_MOVED_MODULES = {"solver.goldmine": {"_state": "_game.state"}}


def _relabel(thing: Any, package_name: str) -> None:
    if not (getattr(thing, "__module__", None) or "").startswith(f"{package_name}._"):
        return
    thing.__module__ = package_name
    # The type of a private field would show its private path.
    thing.__annotations__ = {name: kind for name, kind in thing.__annotations__.items() if not name.startswith("_")}
    for name, member in vars(thing).items():
        if isinstance(method := getattr(member, "__func__", member), FunctionType):
            if method.__qualname__.startswith("_") and "<locals>" in method.__qualname__:
                # From Python 3.12 on, help() would name the private function that made it.
                method.__qualname__ = f"{thing.__qualname__}.{name}"
            _relabel(method, package_name)


def _adopt(package: ModuleType, source: ModuleType) -> None:
    """Takes the package's public names from `source`."""
    for name in vars(source).keys() & package.__all__:
        thing = getattr(source, name)
        # help() also lists a class's bases.
        for each in getattr(thing, "__mro__", [thing]):
            _relabel(each, package.__name__)
        setattr(package, name, thing)


def _load(package: ModuleType, modules: Sequence[str], name: str) -> object:
    if name not in package.__all__:
        raise AttributeError(f"module {package.__name__!r} has no attribute {name!r}", name=name, obj=package)
    # All at once, since a function of one may return a class of another.
    for module in modules:
        _adopt(package, import_module(f"{package.__name__}.{module}"))
    return vars(package)[name]


def publish(package_name: str, later: Sequence[str] = ()) -> None:
    """For the end of a public package's __init__. The names that it lacks come from the modules `later`."""
    package = sys.modules[package_name]
    _adopt(package, package)
    if later:
        vars(package).update(
            __getattr__=partial(_load, package, later), __dir__=lambda: sorted({*vars(package), *package.__all__})
        )
    for module in _RELEASED_MODULES.get(package_name, "").split():
        sys.modules[f"{package_name}.{module}"] = package
    for old, new in _MOVED_MODULES.get(package_name, {}).items():
        sys.modules[f"{package_name}.{old}"] = sys.modules[f"{package_name}.{new}"]
