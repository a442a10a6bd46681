"""Runs the product in a process of its own."""

import os
import re
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

SOLVER = [sys.executable, "-m", "solver"]
# Only so that a hang fails; no test is about speed.
PATIENCE = 120
needs_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="Windows has no POSIX pseudo-terminals")


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, **{"text": True, "timeout": PATIENCE, **options}
    )


def on_terminal(*words, until=None, **environment):
    """What a terminal is sent, until the command ends or has sent the text `until`."""
    usual = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "PYTHONIOENCODING")}
    ours, theirs = os.openpty()
    settings = usual | {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | environment
    sent = b""
    with subprocess.Popen([*SOLVER, *words], stdout=theirs, stderr=theirs, env=settings) as process:
        os.close(theirs)
        with suppress(OSError):
            while not (until and until.encode() in sent) and (block := os.read(ours, 4096)):
                sent += block
        process.kill()
    os.close(ours)
    return sent.decode()


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self._descriptor = process, descriptor
        self.screen, self.lines_typed = "", 0

    def rest(self, until=None):
        """What it is sent until the command ends, or that ends in the pattern."""
        sent = b""
        with suppress(OSError):
            while not (until and re.search(until, sent)):
                assert select.select([self._descriptor], [], [], PATIENCE)[0], sent
                if not (block := os.read(self._descriptor, 4096)):
                    break
                sent += block
        self.screen += (text := sent.decode(errors="replace"))
        return text

    def prompt(self):
        return self.rest(rb"\n(The pyramid|The table|Row |Top of|New card|Move|.*Enter to end|\[\d+ to )[^\n]*: $")

    def type(self, line):
        self.lines_typed += 1
        os.write(self._descriptor, f"{line}\n".encode(errors="surrogateescape"))
        return self.prompt()


@contextmanager
def dialogue(*words):
    """A command on a pseudo-terminal, at its first prompt."""
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    # On a terminal of no size, readline would wrap at 80 columns.
    settings = os.environ | {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii", "TERM": "vt100", "COLUMNS": "500"}
    with subprocess.Popen([*SOLVER, *map(str, words)], **streams, env=settings, preexec_fn=hear_ctrl_c) as process:
        os.close(theirs)
        try:
            terminal = Terminal(process, ours)
            terminal.prompt()
            yield terminal
        finally:
            process.kill()
            os.close(ours)


def hear_ctrl_c():
    """A shell may have told its background jobs to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def in_threads(work, *arguments):
    """As `map`, for slow work that lets go of the GIL."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, *arguments))
