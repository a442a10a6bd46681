"""Keeps the answers of the plain searches in tests/data/plain/, since they take minutes and change only with the rules.

A question that is not there is worked out. So is one in forty of the others, which checks the file against the rules.
`SOLVER_REMEMBER=1 pytest` works them all out, and writes the files anew.
"""

import atexit
import functools
import hashlib
import os
from fractions import Fraction

from references import DATA
from solver.pyramid import Move

_RECHECKED_ONE_IN = 40


def remembered(search):
    path = DATA / "plain" / f"{search.__name__}.tsv"
    is_anew = "SOLVER_REMEMBER" in os.environ
    lines = [] if is_anew or not path.exists() else path.read_text(encoding="utf-8").splitlines()
    answers = dict(line.split("\t") for line in lines)

    @functools.wraps(search)
    def ask(*arguments):
        question = [sorted(each) if isinstance(each, set) else str(each) for each in arguments]
        key = hashlib.sha256(str(question).encode()).hexdigest()[:12]
        if key not in answers or int(key, 16) % _RECHECKED_ONE_IN == 0:
            answer = repr(search(*arguments))
            assert answers.setdefault(key, answer) == answer, f"{path.name} is out of date for {question}"
        return eval(answers[key], {"Fraction": Fraction, "Move": Move})

    @atexit.register
    def write():
        if is_anew and answers:
            path.write_text("".join(f"{key}\t{answers[key]}\n" for key in sorted(answers)), encoding="utf-8")

    return ask
