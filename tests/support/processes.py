"""Runs the product in a process of its own."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

SOLVER = [sys.executable, "-m", "solver"]
# Only so that a hang fails; no test is about speed.
PATIENCE = 120


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, **{"text": True, "timeout": PATIENCE, **options}
    )


def on_terminal(*words, until=None, **environment):
    """What a terminal is sent, until the command ends or has sent the text `until`."""
    usual = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "PYTHONIOENCODING")}
    ours, theirs = pty.openpty()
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
