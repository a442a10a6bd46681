"""What is public is kept for good, so a change here must be deliberate."""

import inspect
import pickle
import pydoc
import re
import traceback

import pytest

import solver
from processes import python
from references import DATA
from solver import goldmine, pyramid
from surface import PACKAGES, surface

PRIVATE_PATH = re.compile(r"solver(\.\w+)*\._\w+")
PUBLIC = [(package, name) for package in PACKAGES for name in package.__all__ if name != "cpsat"]


def lines(path):
    return set(path.read_text(encoding="utf-8").splitlines())


def test_names_signatures_flags_and_fields():
    pytest.importorskip("ortools")
    now = surface()
    for release in (DATA / "released").iterdir():
        assert lines(release / "surface.txt") - now == set(), "released, and now gone"
    assert now == lines(DATA / "surface.txt")


def test_public_names_have_docstrings():
    for package, name in PUBLIC:
        thing = getattr(package, name)
        assert thing.__doc__, name
        assert not thing.__doc__.startswith(f"{name}("), f"{name} has only a generated docstring"
        for member, value in vars(thing).items() if inspect.isclass(thing) else ():
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property | staticmethod)):
                assert value.__doc__, f"{name}.{member}"


def test_public_names_report_their_public_module():
    for package, name in PUBLIC:
        thing = getattr(package, name)
        assert thing.__module__ == package.__name__
        assert not PRIVATE_PATH.search(pydoc.render_doc(thing, renderer=pydoc.plaintext)), name
        assert pickle.loads(pickle.dumps(thing)) is thing


def test_a_traceback_names_the_public_error():
    with pytest.raises(solver.SolverError) as caught:
        pyramid.Rules.named("klondike")
    assert traceback.format_exception_only(caught.value)[0].startswith("solver.InputError: ")


def test_new_pickles_hold_only_public_paths():
    deal, position = pyramid.Deal.from_seed(2), goldmine.Position.start().play("5 J")
    graded = pyramid.grade(deal, "draw-three", time_limit=60)
    things = [deal, graded, graded.first_decline, graded.shortest, pyramid.survey("basic", range(9), levels=True)]
    things += [position, goldmine.estimate(position, playouts=1), pyramid.replay(deal, "basic", "draw")]
    for thing in things:
        stored = pickle.dumps(thing, 2)
        assert not PRIVATE_PATH.search(stored.decode("latin-1")), thing
        assert pickle.loads(stored) == thing


def test_what_solving_does_not_need_loads_on_first_use():
    run = python(f"""
import pickle, sys
from solver import pyramid
from solver._cli.main import main
main(["solve", "--seed", "1"])
assert "solver.pyramid._grading" not in sys.modules
assert set(pyramid.__all__) <= set(dir(pyramid)) and not hasattr(pyramid, "Grades")
found = pickle.loads({pickle.dumps(pyramid.grade(pyramid.Deal.from_seed(99), "basic"))!r})
assert type(found).__module__ == pyramid.Advice.__module__ == "solver.pyramid"
""")
    assert run.returncode == 0, run.stderr
