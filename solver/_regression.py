"""Two small weighted regressions, on lists of columns."""

import math
from collections.abc import Sequence
from operator import add, mul

Column = Sequence[float]
_MOST_STEPS, _LEAST_STEP = 50, 1e-4


def dot(one: Column, other: Column) -> float:
    return math.fsum(map(mul, one, other))


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -700)))


def _products(columns: Sequence[Column], weights: Column) -> list[list[float]]:
    weighted = [list(map(mul, column, weights)) for column in columns]
    return [[dot(one, other) for other in columns] for one in weighted]


def _solved(matrix: list[list[float]], wanted: Column) -> list[float]:
    """By elimination. The matrix is positive definite, so it needs no pivots."""
    rows = [[*row, value] for row, value in zip(matrix, wanted, strict=True)]
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[value - row[at] * step for value, step in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def best_mix(columns: Sequence[Column], values: Column, weights: Column) -> list[float]:
    """The shares, none negative, in which the columns add up nearest to the values."""
    *products, wanted = _products([*columns, values], weights)
    shares = [0.0] * len(columns)
    for _ in range(500):
        for at, row in enumerate(products):
            shares[at] = max(shares[at] + (wanted[at] - dot(row, shares)) / (row[at] or 1), 0)
    return shares


def logistic_fit(
    columns: Sequence[Column], shares: Column, weights: Column, prior: Column, pull: Column
) -> list[float]:
    """The factors of a logistic regression, by Newton's method. Each is drawn to its `prior`, as hard as its `pull`."""
    factors, rows = list(prior), list(zip(*columns, strict=True))

    def loss(factors: Column) -> float:
        log_odds = [dot(row, factors) for row in rows]
        # The negative log of the likelihood, in a form that cannot overflow.
        losses = [
            max(each, 0) + math.log1p(math.exp(-abs(each))) - share * each
            for each, share in zip(log_odds, shares, strict=True)
        ]
        return (
            dot(weights, losses)
            + dot(pull, [(own - drawn) ** 2 for own, drawn in zip(factors, prior, strict=True)]) / 2
        )

    for _ in range(_MOST_STEPS):
        chances = [logistic(dot(row, factors)) for row in rows]
        errors = [weight * (share - chance) for weight, share, chance in zip(weights, shares, chances, strict=True)]
        slopes = [dot(column, errors) - pull[at] * (factors[at] - prior[at]) for at, column in enumerate(columns)]
        curves = _products(
            columns, [weight * chance * (1 - chance) for weight, chance in zip(weights, chances, strict=True)]
        )
        for at, row in enumerate(curves):
            row[at] += pull[at]
        steps, before = _solved(curves, slopes), loss(factors)
        # A whole step can overshoot, and then the fit diverges.
        while max(map(abs, steps)) > _LEAST_STEP and loss(list(map(add, factors, steps))) > before:
            steps = [step / 2 for step in steps]
        if max(map(abs, steps)) <= _LEAST_STEP:
            break
        factors = list(map(add, factors, steps))
    return factors
