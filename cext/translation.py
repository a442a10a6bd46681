"""How Cython turns a module into C. Every build does it in this one way."""

import subprocess
import sys
from pathlib import Path

DIRECTIVES = [
    "boundscheck=False",
    "wraparound=False",
    "cdivision=True",
    # Each search keeps all its state to itself, so the modules need no GIL.
    "freethreading_compatible=True",
    # These three only add C to compile, for introspection and pickles that nothing uses.
    "binding=False",
    "auto_pickle=False",
    "emit_code_comments=False",
]


def translate(source: Path, name: str, translated: Path) -> None:
    """Cython is not thread safe, so each module has a process of its own."""
    options = ["-I", Path(__file__).parent, "-X", ",".join(DIRECTIVES), "--module-name", name, "-o", translated]
    subprocess.run([sys.executable, "-m", "cython", *map(str, options), source], check=True)
