"""Imports point the way that data flows."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

import pytest

import solver

ROOT = Path(solver.__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in (ROOT / "solver").rglob("*.py")
}
MODULES = {name.removesuffix(".__init__") for name in SOURCES}
LAYERS = [
    "_game",
    "_referee",
    "_holdings",
    "_notation",
    "_words",
    "_position",
    "_reading",
    "_search",
    "_playouts",
    "_opponent",
    "cpsat",
    "_advice",
    "_difficulty",
    "_packs",
    "_display",
    "_middle",
]
GAMES = {"pyramid", "goldmine"}
FRONTS = ("_cli", "web", "__main__")
# These two methods read or draw their own object, and may import what does that when they are called.
CALLED_LATER = {"parse", "to_svg"}


def named_by(node, package):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        base = resolve_name("." * node.level + (node.module or ""), package)
        return [f"{base}.{alias.name}" for alias in node.names]
    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
        first = node.args[0].values[0] if isinstance(node.args[0], ast.JoinedStr) else node.args[0]
        return [resolve_name(first.value, package)] if isinstance(first, ast.Constant) else []
    return []


def imports_of(name, source):
    """Each of our modules that a source imports, and whether it does so only inside `parse` or `to_svg`."""
    tree = ast.parse(source)
    methods = [each for cls in ast.walk(tree) if isinstance(cls, ast.ClassDef) for each in cls.body]
    in_methods = {node for each in methods if getattr(each, "name", "") in CALLED_LATER for node in ast.walk(each)}
    for node in ast.walk(tree):
        for target in named_by(node, name.rpartition(".")[0]):
            while target and target not in MODULES:
                target = target.rpartition(".")[0]
            if target:
                yield target, node in in_methods


def may_import(name, target, in_method):
    (_, area, layer, *_), (_, its_area, its_layer, *_) = (f"{each}..".split(".") for each in (name, target))
    if area in FRONTS:
        return its_area != "_ext" and (its_area not in GAMES or its_layer in ("", "cpsat", "_middle"))
    if its_area in GAMES and layer == "__init__":
        return its_area == area
    if its_area not in GAMES:
        may_compile = layer in ("_search", "_playouts", "_advice", "_difficulty") or name == "solver._seeds"
        return its_area not in FRONTS and (its_area != "_ext" or area == "_ext" or may_compile)
    if its_area != area or its_layer not in LAYERS:
        return False
    return LAYERS.index(its_layer) <= LAYERS.index(layer) or (in_method and its_layer != "_middle")


def faults_in(sources):
    found = {name: list(imports_of(name, source)) for name, source in sources.items()}
    faults = [(name, each[0]) for name in found for each in found[name] if not may_import(name, *each)]
    at_start = {
        module: {target for target, in_method in found[name] if not in_method and target != module}
        for name in found
        if (module := name.removesuffix(".__init__"))
    }
    try:
        graphlib.TopologicalSorter(at_start).prepare()
    except graphlib.CycleError as error:
        faults.append(error.args[1])
    return faults


def test_imports_point_one_way():
    assert faults_in(SOURCES) == []


@pytest.mark.parametrize(
    ("module", "planted"),
    [
        ("pyramid._game.layout", "from solver.pyramid._search.solving import solve"),
        ("pyramid._game.layout", "import solver.pyramid._display.svg"),
        ("pyramid._game.layout", "from solver.pyramid._reading import entries"),
        ("pyramid._game.layout", "from solver.pyramid import _search"),
        ("pyramid._game.layout", "from solver.pyramid import solve"),
        ("pyramid._game.layout", "from .._search import solving"),
        ("pyramid._game.layout", "from . import position"),
        ("pyramid._game.layout", "from solver import goldmine"),
        ("pyramid._game.layout", "from solver import _ext"),
        ("pyramid._game.layout", "def later():\n    from solver.pyramid._display import svg"),
        ("pyramid._game.layout", "class A:\n    def later(self):\n        import solver.pyramid._search.solving"),
        ("pyramid._game.layout", "importlib.import_module('solver.pyramid._search.solving')"),
        ("pyramid.cpsat._run", "from solver._ext import pyramid"),
        ("_text.input", "import solver.pyramid"),
        ("goldmine._words", "from solver._cli import console"),
        ("_cli.console", "from solver._ext import pyramid"),
        ("_cli.console", "from solver.pyramid._search.solving import solve"),
        ("_cli.console", "def later():\n    from solver.goldmine._position import Position"),
        ("pyramid._game.layout", "class A:\n    def later(self):\n        import solver.pyramid._reading.files"),
    ],
)
def test_a_planted_import_is_caught(module, planted):
    name = f"solver.{module}"
    sources = {each: SOURCES[each] for each in (name, "solver.pyramid._game.position")}
    assert not faults_in(sources)
    assert faults_in(sources | {name: f"{SOURCES[name]}\n{planted}"})


def test_every_other_module_is_private():
    assert {name for name in MODULES if "._" not in name} == {
        "solver",
        "solver.pyramid",
        "solver.pyramid.cpsat",
        "solver.goldmine",
        "solver.web",
    }
