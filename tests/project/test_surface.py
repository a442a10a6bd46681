"""The public names. The docs' examples and the stored files guard what they do."""

import inspect
import pickle
import re

import pytest

import solver
from references import ROOT
from solver import goldmine, pyramid
from solver.pyramid import cpsat

PACKAGES = (solver, pyramid, cpsat, goldmine)


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.__name__)
def test_the_public_names_are_those_of_the_reference(package):
    prefix = package.__name__.removeprefix("solver.")
    documented = re.findall(rf"(?m)^### `{prefix}\.(\w+)`", (ROOT / "docs" / "reference.md").read_text("utf-8"))
    assert sorted(documented) == sorted(
        name for name in package.__all__ if not inspect.ismodule(getattr(package, name))
    )


def test_answers_pickle_for_process_pools():
    deal, position = pyramid.Deal.from_seed(2), goldmine.Position.start().play("5 J")
    graded, view = pyramid.grade(deal, "draw-three", time_limit=60), pyramid.View.start(deal, "basic")
    things = [deal, graded, graded.first_decline, graded.shortest, pyramid.survey("basic", range(9), levels=True)]
    things += [view, pyramid.advise(view), pyramid.explain(deal, "basic"), pyramid.most_points(deal, "basic")]
    things += [position, goldmine.estimate(position, playouts=1), pyramid.replay(deal, "basic", "draw")]
    things += [pyramid.solve(deal, "microsoft cells=1"), goldmine.Rules(aside_scores=False), solver.Card(1, "s")]
    assert pickle.loads(pickle.dumps(things)) == things
    error = pickle.loads(pickle.dumps(solver.LimitError("late", [1], "time")))
    assert (type(error), error.partial, error.limit) == (solver.LimitError, [1], "time")
