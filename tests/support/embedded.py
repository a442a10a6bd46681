"""Builds cext/embed, and asks either build the questions of the npm package."""

import ctypes
import importlib.util
import json
import re
import shutil
import subprocess
import sys
from functools import lru_cache

import pytest

from references import ROOT

BUILD = ROOT / "cext" / "embed" / "build.py"
needs_the_tools = pytest.mark.skipif(
    not (all(map(importlib.util.find_spec, ("Cython", "ziglang"))) and shutil.which("npm") and sys.platform == "linux"),
    reason="needs Linux, npm, Cython and ziglang",
)
_INT, _DECK = ctypes.c_int32, ctypes.c_int32 * 52
_PILES = ("layout", "stock", "waste")
_FUNCTIONS = {"solve": "solve", "shortestWin": "shortest_win", "fewestLeft": "fewest_left", "grade": "grade"}


def built(kind, folder, *more):
    subprocess.run([sys.executable, BUILD, kind, folder, *more], check=True)
    return folder


def table_of(position):
    return {
        "layout": [card and card.rank for card in position.slots],
        "stock": [card.rank for card in position.stock],
        "waste": [card.rank for card in reversed(position.waste)],
        **({} if position.recycles_left is None else {"recyclesLeft": position.recycles_left}),
    }


def ask_wasm(folder, questions):
    words = ["node", ROOT / "tests" / "embed" / "ask.mjs", folder]
    return json.loads(subprocess.run(words, input=json.dumps(questions), stdout=subprocess.PIPE, text=True).stdout)


class _Table(ctypes.Structure):
    _fields_ = (("sizes", _INT * 3), ("recycles_left", _INT), *((pile, _DECK) for pile in _PILES))


class _Answer(ctypes.Structure):
    _fields_ = (
        ("casual_odds", ctypes.c_double),
        ("nodes", ctypes.c_int64),
        *((name, _INT) for name in ("verdict", "limit", "cards_left", "level", "declines", "total_moves")),
        ("error", ctypes.c_char * 256),
        ("moves", ctypes.c_int8 * 3 * 2756),
    )


class Native:
    """It takes good questions, and answers in the form that the npm package does."""

    def __init__(self, folder):
        self._library = ctypes.CDLL(str(folder / "libpyramid.so"))
        self._library.pyramid_rules_new.restype = ctypes.c_void_p
        self._rules = lru_cache(None)(self._new_rules)

    def _new_rules(self, as_json):
        rules = json.loads(as_json)
        options = {"preset": rules} if isinstance(rules, str) else rules
        masks = [sum(1 << slot for slot in slots) for slots in options.pop("covers", ())]
        words = {True: "yes", False: "no", "Infinity": "unlimited"}
        text = options.pop("preset", "basic")
        for key, value in options.items():
            written = value if type(value) is int else words.get(value, value)
            option = re.sub("([A-Z])", r"_\1", key).lower()
            text += f" {option}={written}"
        covers = (ctypes.c_uint64 * len(masks))(*masks) if masks else None
        return ctypes.c_void_p(self._library.pyramid_rules_new(text.encode(), covers, len(masks), None))

    def ask(self, method, table, rules, limits=None):
        piles = [[card or 0 for card in table[pile]] for pile in _PILES]
        given = _Table((_INT * 3)(*map(len, piles)), table.get("recyclesLeft", -1), *(_DECK(*pile) for pile in piles))
        limits = (ctypes.c_int64 * 2)(*((limits or {}).get(key, 0) for key in ("nodeLimit", "memoryLimit")))
        function, answer = getattr(self._library, f"pyramid_{_FUNCTIONS[method]}"), _Answer()
        assert not function(self._rules(json.dumps(rules)), ctypes.byref(given), limits, ctypes.byref(answer)), (
            answer.error
        )
        verdict = ("winnable", "unwinnable", "unknown")[answer.verdict - 1]
        found = {"nodes": answer.nodes, "limit": (None, "nodes", "memory")[answer.limit]}
        if method == "grade":
            level = (verdict, "easy", "medium", "hard", "expert", "master")[answer.level]
            figures = {"casualOdds": answer.casual_odds, "declines": answer.declines}
            return found | {"level": level} | {name: None if value < 0 else value for name, value in figures.items()}
        moves = [
            {
                "kind": ("pair", "king", "draw", "recycle")[kind],
                "cards": [{-1: "stock", -2: "waste"}.get(card, card) for card in cards if card != -3],
            }
            for kind, *cards in answer.moves[: answer.total_moves]
        ]
        return (
            found
            | {"verdict": verdict, "moves": moves}
            | ({"cardsLeft": answer.cards_left} if method == "fewestLeft" else {})
        )
