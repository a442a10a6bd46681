"""The public surface, a fact to a line. After a deliberate addition, send its output to tests/data/surface.txt."""

import contextlib
import dataclasses
import enum
import inspect
import io
import json
import re

import solver
from solver import goldmine, pyramid
from solver._cli.main import main

PACKAGES = solver, pyramid, pyramid.cpsat, goldmine
HANDS = "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"
RECORDS = [
    ["solve", "--seed", "1", "--fewest-left"],
    ["show", "--seed", "1", "--moves", "draw"],
    ["replay", "--seed", "1", "--moves", "draw"],
    ["hint", "--seed", "1"],
    ["crosscheck", "--seed", "1", "--rules", "basic"],
    ["grade", "--seed", "1", "--shortest", "--blind"],
    ["survey", "--seeds", "1-1", "--player", "regular"],
    ["generate", "--level", "easy", "--count", "1"],
    ["survey", "--seeds", "1-1", "--levels", "--scores"],
    ["goldmine", "--hands", HANDS],
    ["goldmine", "--hands", HANDS, "--order", "A 2 3 4 5 6 8 9 T J J Q K"],
    ["goldmine", "--hands", HANDS, "--estimate", "--playouts", "1"],
]


def _call(name, function):
    parameters = inspect.signature(function).parameters.values()
    needed = [each.name for each in parameters if each.default is each.empty]
    # Needing fewer arguments is no break.
    yield from (f"{name} can be called with {total} arguments" for total in range(len(needed), len(parameters) + 1))
    for place, each in enumerate(parameters):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        yield f"{name} takes {each.name} {where}"
        if each.default is not each.empty:
            yield f"{name} takes {each.name}={getattr(each.default, '__name__', each.default)!r}"


def _members(name, cls):
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} is {member.value!r}" for member in cls)
    elif not issubclass(cls, BaseException):
        yield from _call(name, cls)
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    inherited = {*dir(tuple), *dir(str), *dir(ImportError), *dir(enum.Enum)}
    for member in {*dir(cls), *fields} - inherited:
        if not member.startswith("_") and not member.isupper():
            yield f"{name}.{member}"
            if inspect.isfunction(getattr(cls, member, None)):
                yield from _call(f"{name}.{member}", getattr(cls, member))


def _library():
    for package in PACKAGES:
        for short in package.__all__:
            name, thing = f"{package.__name__}.{short}", getattr(package, short)
            yield name
            if inspect.isclass(thing):
                yield from _members(name, thing)
            elif callable(thing):
                yield from _call(name, thing)


def _printed(*words):
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.redirect_stderr(io.StringIO()),
        contextlib.suppress(SystemExit),
    ):
        main(words)
    return output.getvalue()


def _command_line():
    for command in re.findall(r"(?m)^    (\w+)", _printed("--help")):
        usage = _printed(command, "--help").partition("\n\n")[0]
        yield from (f"solver {command} {flag}" for flag in re.findall("--[a-z-]+", usage))
    for words in RECORDS:
        for field, value in json.loads(_printed(*words, "--json").splitlines()[0]).items():
            yield f"solver {words[0]} prints {field}"
            if field in ("search", "cpsat", "estimate", "position"):
                yield from (f"solver {words[0]} prints {field}.{inner}" for inner in value)
        if words[0] in ("grade", "generate"):
            for place, column in enumerate(_printed(*words, "--csv").splitlines()[0].split(",")):
                yield f"solver {words[0]} has the column {column} at {place}"


def surface():
    return {*_library(), *_command_line()}


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
