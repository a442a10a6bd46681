"""`tabulate`, and the totals that are counted from its columns."""

import ctypes
import math
from array import array
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest

from solver import InputError
from solver.pyramid import (
    Deal,
    ask_many,
    deals_of_level,
    fewest_left,
    grade,
    shortest_win,
    solve,
    solve_many,
    survey,
    tabulate,
)

FIELDS = "winnable", "cards_left", "shortest", "declines", "casual_odds", "leeway"
SEEDS = range(90, 130)
RANKS = bytes(card.rank for seed in SEEDS for card in Deal.from_seed(seed).cards)


def row_for(deal, rules):
    graded, is_winnable = grade(deal, rules), solve(deal, rules).verdict == "winnable"
    of_a_win = (len(shortest_win(deal, rules).moves), graded.declines) if is_winnable else (-1, -1)
    return is_winnable, fewest_left(deal, rules).cards_left, *of_a_win, graded.casual_odds, graded.leeway or None


@pytest.mark.portable
@pytest.mark.parametrize("rules", ["basic", "microsoft", "basic layout=pyramid5"])
def test_each_field_is_what_its_own_function_answers(rules):
    columns = tabulate(SEEDS[5:20], rules, FIELDS[::-1])
    assert (tuple(columns), {type(column) for column in columns.values()}) == (FIELDS[::-1], {array})
    rows = [
        tuple(None if math.isnan(value) else value for value in row[::-1])
        for row in zip(*columns.values(), strict=True)
    ]
    assert rows == [row_for(Deal.from_seed(seed), rules) for seed in SEEDS[5:20]]
    assert {row[0] for row in rows} == {0, 1}


@pytest.mark.parametrize(
    "deals",
    [
        list(SEEDS),
        iter(SEEDS),
        array("q", SEEDS),
        [Deal.from_seed(seed) if seed % 2 else seed for seed in SEEDS],
        RANKS,
        bytearray(RANKS),
        memoryview(RANKS).cast("B", (len(SEEDS), 52)),
    ],
    ids=lambda deals: type(deals).__name__,
)
def test_every_form_of_the_deals_gives_the_same(deals):
    assert tabulate(deals, "basic", ["cards_left"], workers=2) == tabulate(SEEDS, "basic", "cards_left", workers=1)


def test_seeds_of_any_size_and_in_any_order():
    for seeds in (range(32040, 31990, -3), range(10**20 - 9, 10**20), [10**19, 5, 2**32, 32000, 2**64], range(0), b""):
        expected = [fewest_left(Deal.from_seed(seed), "basic").cards_left for seed in seeds]
        assert tabulate(seeds, "basic", ["cards_left"])["cards_left"].tolist() == expected


def test_numpy_and_pandas_on_both_sides():
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    columns = tabulate(SEEDS, "basic", ("winnable", "leeway"))
    frame, rows = pandas.DataFrame(columns), numpy.frombuffer(RANKS, "uint8").reshape(-1, 52)
    assert (frame.shape, frame.winnable.sum(), frame.leeway.count()) == ((40, 2), 1, 1)
    for deals in (numpy.array(SEEDS), pandas.Series(SEEDS), rows, numpy.asfortranarray(rows)):
        assert tabulate(deals, "basic")["winnable"] == columns["winnable"]
    for deals in (rows.astype(int), pandas.DataFrame(rows)):
        with pytest.raises(InputError, match="uint8"):
            tabulate(deals, "basic")


@pytest.mark.parametrize(
    "winners",
    [
        lambda deals: sum(result.verdict == "winnable" for result in solve_many(deals, "basic")),
        lambda deals: sum(result.verdict == "winnable" for result in ask_many(solve, deals, "basic")),
        lambda deals: len(list(deals_of_level("basic", "winnable", deals))),
        lambda deals: survey("basic", deals).winnable,
    ],
    ids=["solve_many", "ask_many", "deals_of_level", "survey"],
)
def test_elsewhere_small_numbers_are_seeds_and_rows_of_ranks_are_refused(winners):
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    assert winners(numpy.array(SEEDS, "uint8")) == 1
    rows = numpy.frombuffer(RANKS, "uint8").reshape(-1, 52)
    for deals in (RANKS, rows, pandas.DataFrame(rows)):
        with pytest.raises(InputError, match="only tabulate takes rows of ranks"):
            winners(deals)


@pytest.mark.parametrize(
    "ask",
    [
        lambda deals: list(solve_many(deals, "basic")),
        lambda deals: list(ask_many(solve, deals, "basic")),
        lambda deals: list(deals_of_level("basic", "easy", deals)),
        lambda deals: survey("basic", deals),
        lambda deals: tabulate(deals, "basic"),
    ],
)
def test_the_cards_of_a_deal_are_never_seeds(ask):
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    ranks, numbers = list(RANKS[:52]), [*range(1, 52), 0]
    forms = [ranks, iter(ranks), numbers, array("i", list(RANKS)), (ctypes.c_int * 52)(*ranks), numpy.array(ranks)]
    for deals in (*forms, pandas.Series(ranks), (ctypes.c_int * 52 * 2)()):
        with pytest.raises(InputError):
            ask(deals)
    ask(list(range(1, 53)))


def test_any_buffer_of_bytes_is_ranks():
    rows = (ctypes.c_ubyte * 52 * len(SEEDS)).from_buffer_copy(RANKS)
    for deals in (rows, (ctypes.c_ubyte * len(RANKS)).from_buffer_copy(RANKS), memoryview(RANKS)):
        assert tabulate(deals, "microsoft") == tabulate(SEEDS, "microsoft")
        with pytest.raises(InputError, match="only tabulate"):
            solve_many(deals, "basic")


def test_any_kind_of_number_is_a_limit_or_a_range():
    numpy = pytest.importorskip("numpy")
    assert solve(Deal.from_seed(1), "basic", time_limit=numpy.float32(9), memory_limit_mb=numpy.int64(99)).proven
    assert list(deals_of_level("basic", "winnable", [99], odds=(numpy.float32(0), Fraction(1, 2))))


def test_an_executor():
    with ProcessPoolExecutor(2) as executor:
        assert tabulate(RANKS, "microsoft", executor=executor) == tabulate(SEEDS, "microsoft")


@pytest.mark.parametrize("rules", ["draw-three", "pysol-triangle"])
def test_a_limit_leaves_no_value(rules):
    columns = tabulate(SEEDS, rules, FIELDS, time_limit=0)
    assert {str(value) for column in columns.values() for value in column} == {"-1", "nan"}


@pytest.mark.parametrize(
    ("deals", "fields", "cause"),
    [
        (RANKS[:104] + b"\0" + RANKS[105:], FIELDS, r"row 3 \(at index 2\) is not a deck: 0 is no rank"),
        (RANKS[:52] + b"\xff" * 52, FIELDS, "row 2 .* 255 is no rank"),
        (RANKS + b"\5" * 52, FIELDS, "row 41 .* it has 52 of rank 5"),
        (RANKS[:-1], FIELDS, "does not fit a buffer of 2079 bytes"),
        (memoryview(RANKS).cast("B", (52, 40)), FIELDS, "52 by 40"),
        ([1, -1], FIELDS, "row 2 .*seed"),
        ([1, True], FIELDS, "row 2 .*seed"),
        ([1] * 99 + ["Kd"], ["winnable"], "row 100 .*expected a Deal"),
        (range(-1, 5), FIELDS, "seed"),
        (99, FIELDS, "expected seeds"),
        (SEEDS, ["level"], "the fields are one or more of winnable"),
        (SEEDS, [], "the fields are"),
    ],
    ids=range(12),
)
def test_what_is_refused(deals, fields, cause):
    with pytest.raises(InputError, match=cause):
        tabulate(deals, "basic", fields)


def test_a_summary_counts_seeds_files_and_tables_together(cli):
    listed = f"{Deal.from_seed(99)}\n{Deal.from_seed(5)}\n\n{solve(Deal.from_seed(3), 'basic').position.play('draw')}\n"
    words = "solve", "--seeds", "90-129", "--seed", "ms40000", "-", "--rules", "basic", "--fewest-left", "--json"
    records, (summary,) = (cli(*words, *more, stdin=listed).records for more in ([], ["--summary"]))
    assert summary == {
        "rules": "basic",
        "deals": 44,
        **{
            verdict: sum(each["verdict"] == verdict for each in records)
            for verdict in ("winnable", "unwinnable", "unknown")
        },
        "mean_cards_left": sum(each["cards_left"] for each in records) / 44,
        "format_version": 1,
    }
    assert cli(*words, "--summary", "--time-limit", 0, stdin=listed).status == 3


@pytest.mark.parametrize("kind", ["datetime64[ns]", "timedelta64[ns]", "bool", "float"])
def test_an_array_of_anything_but_integers_is_no_seeds(kind):
    numbers = pytest.importorskip("numpy").array([1, 2]).astype(kind)
    for ask in (tabulate, solve_many):
        with pytest.raises(InputError):
            list(ask(numbers, "basic"))
