"""Writes reference.md from the signatures and docstrings of the public names: `python docs/make_reference.py`.

It reads the source as text, so that the page is the same under every version of Python.
"""

import ast
import enum
import importlib
import inspect
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import solver

PACKAGES = ("solver", "solver.pyramid", "solver.pyramid.cpsat", "solver.goldmine", "solver.web")
ERRORS = [name for name in solver.__all__ if name.endswith("Error")]
# The kinds of default that are worth showing for a field.
PLAIN = int | str | tuple | None
OPENING = """\
# Reference

Every public name, with its arguments, what it returns and what it raises. Each keeps working in later releases.
[The library](library.md) says which to call. This page is written by `python docs/make_reference.py`.

Some arguments mean the same wherever they come:

| argument | meaning |
|---|---|
| `deal` | A `Deal` or a seed, with its rules; or a `Position`, which has its own. |
| `rules` | A `Rules`, or a text such as `"microsoft"` or `"basic draw=2"`. |
| `deals`, `seeds` | Any iterable. A whole number stands for its seed's deal. |
| `time_limit` | Seconds. The default is no limit. |
| `memory_limit_mb` | The most that a search's own tables may take. The default is 2048. |
| `workers` | The threads to search on. `None` is one for each core. |
| `executor` | A `concurrent.futures.Executor` to search on instead. Set `workers` to its size. |

So do some types: `Aim` is `"win"` or `"score"`; `LimitName` is `"time"`, `"memory"` or `"nodes"`; `Asked` is a number,
a pair of the least and the most, or `None`; `Notes` takes a sentence; and `Columns` is a dict of arrays.

Whatever takes an argument raises `InputError` for a bad one. Any search raises `KeyboardInterrupt` on Ctrl-C, and
`NotInstalledError` if the compiled core is not built. Unless an entry names `LimitError`, its answer says when a limit
cut it short.
"""


@cache
def definitions(path: Path) -> list[Any]:
    return [node for node in ast.parse(path.read_text(encoding="utf-8")).body if hasattr(node, "name")]


def class_source(kind: type) -> ast.ClassDef:
    path = Path(solver.__file__).with_name("_errors.py") if kind.__name__ in ERRORS else Path(inspect.getfile(kind))
    (node,) = [each for each in definitions(path) if each.name == kind.__name__]
    return node


def type_text(node: ast.expr) -> str:
    text = re.sub(r"\b_(?=[A-Z])", "", ast.unparse(node))
    return text if "Literal" in text else text.replace("'", "")


def signature(node: ast.FunctionDef, function: Any) -> str:
    """With each default as its value, and one argument to a line if they do not fit on one."""
    types = {each.arg: each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    parts = []
    for name, each in inspect.signature(function).parameters.items():
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        if each.kind is each.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        if annotation := types[name]:
            default = (
                "" if each.default is each.empty else f" = {getattr(each.default, '__name__', repr(each.default))}"
            )
            parts.append(f"{stars}{name}: {type_text(annotation)}{default}")
    start, end = f"{node.name}(", f") -> {type_text(node.returns or ast.Constant(None))}"
    text = start + ", ".join(parts) + end
    return text if len(text) <= 100 else start + "".join(f"\n    {part}," for part in parts) + "\n" + end


def docstring(node: Any) -> str:
    text = ast.get_docstring(node)
    assert text, f"{node.name} needs a docstring"
    # Outside code, Markdown would take a bare * or < for markup.
    return re.sub(r"(`[^`]*`)|([*<])", lambda found: found[1] or f"\\{found[2]}", text.strip())


def code_block(code: str) -> str:
    """With the quotes that the formatter wants, since it checks this page too."""
    return "```python\n" + code.replace("'", '"') + "\n```"


def function_entry(function: Any) -> Iterator[str]:
    (node,) = [each for each in definitions(Path(function.__code__.co_filename)) if each.name == function.__name__]
    yield code_block(signature(node, function))
    yield (text := docstring(node))
    yield f"Raises: {', '.join(f'`{name}`' for name in ERRORS if name in text or name == 'InputError')}."


def members(kind: type) -> dict[str, Any]:
    """The fields, properties and methods, with those of its private bases."""
    found: dict[str, Any] = {}
    for base in reversed([each for each in kind.__mro__ if each.__module__.startswith("solver")]):
        for node in class_source(base).body:
            name = node.target.id if isinstance(node, ast.AnnAssign) else getattr(node, "name", "_")
            is_documented = isinstance(node, ast.AnnAssign) or (hasattr(node, "name") and ast.get_docstring(node))
            if (is_documented and not name.startswith("_")) or name == "__init__":
                found[name] = node
    return found


def class_entry(kind: type) -> Iterator[str]:
    found = members(kind)
    defaults = {name: f" = {getattr(kind, name)!r}" for name in found if isinstance(getattr(kind, name, ...), PLAIN)}
    fields = {name: node for name, node in found.items() if isinstance(node, ast.AnnAssign)}
    lines = [f"{name}: {type_text(node.annotation)}{defaults.get(name, '')}" for name, node in fields.items()]
    if issubclass(kind, enum.Enum):
        lines = [f"{each.name} = {each.value!r}" for each in kind]
    if maker := found.pop("__init__", None):
        # A class that says "Only ... make" is not for users to call.
        lines += [signature(maker, kind.__init__)] * ("Only " not in docstring(class_source(kind)))
    bases = f"({', '.join(each.__name__ for each in kind.__bases__)})" if issubclass(kind, BaseException) else ""
    body = "".join(f"\n    {line}" for text in lines for line in text.splitlines())
    yield code_block(f"class {kind.__name__}{bases}{':' * bool(body)}{body}")
    yield docstring(class_source(kind))
    items = []
    for name, node in found.items():
        if isinstance(node, ast.FunctionDef):
            is_a_property = any("property" in ast.unparse(each) for each in node.decorator_list)
            head = f"{name}: {type_text(node.returns)}" if is_a_property else signature(node, getattr(kind, name))
            owner = f"{kind.__name__}." * ("staticmethod" in map(ast.unparse, node.decorator_list))
            head = re.sub(r",\n(?=\))|(?<=\()\n +", "", head)
            items.append(" ".join(f"- `{owner}{head}`. {docstring(node)}".split()))
    yield "\n".join(items)


def package_entries(name: str) -> Iterator[str]:
    package = importlib.import_module(name)
    things = {each: thing for each in package.__all__ if not inspect.ismodule(thing := getattr(package, each))}
    yield f"## `{name}`"
    yield (package.__doc__ or "").strip()
    for each, thing in sorted(things.items(), key=lambda item: (isinstance(item[1], type), item[0])):
        yield f"### `{name.removeprefix('solver.')}.{each}`"
        yield from class_entry(thing) if isinstance(thing, type) else function_entry(thing)


def page() -> str:
    return OPENING + "".join(f"\n{part}\n" for name in PACKAGES for part in package_entries(name) if part)


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(page(), encoding="utf-8", newline="\n")
