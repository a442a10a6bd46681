"""Picks the command, runs it, and turns whatever ends it into a message and an exit status."""

import argparse
import atexit
import gc
import importlib
import sys
from collections import Counter
from collections.abc import Sequence

from solver import __version__
from solver._cli.console import Console, Status, silence
from solver._cli.request import Request
from solver._errors import LimitError, SolverError
from solver._system import is_closed_pipe

_COMMANDS = (
    "solve",
    "show",
    "replay",
    "hint",
    "play",
    "crosscheck",
    "grade",
    "generate",
    "calibrate",
    "verify",
    "survey",
    "goldmine",
    "web",
)
_EPILOG = """example:
  solver solve --seed 99

exit status:
  0 answered, 1 a check failed, 2 bad input, 3 undecided within the limits, 130 interrupted"""


class _LastCounts(argparse.Action):
    """Stores a value, and keeps a list of the flags given, so that a repeated one can be noted."""

    def __call__(self, _: object, arguments: argparse.Namespace, value: object, flag: str | None = None) -> None:
        setattr(arguments, self.dest, value)
        vars(arguments).setdefault("flags_given", []).append(flag)


def _parser(commands: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="solver",
        description="Exact answers about Pyramid solitaire and Goldmine endgames.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"solver {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in commands:
        module = importlib.import_module(f"solver._cli.{name}")
        # No abbreviations: a flag added later would take them away from scripts.
        command = subparsers.add_parser(
            name,
            help=(module.__doc__ or "").partition("\n")[0].replace("%", "%%"),
            description=module.__doc__,
            epilog="examples:" + "".join(f"\n  {example}" for example in module.EXAMPLES),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.register("action", None, _LastCounts)
        module.add_arguments(command)
        command.set_defaults(command=module)
    return parser


def _run(words: Sequence[str], console: Console) -> None:
    # Loading every command would add 70 ms to the answer for one seed.
    commands = words[:1] if words and words[0] in _COMMANDS else _COMMANDS
    request = _parser(commands).parse_args(words or ["--help"], Request())
    for flag, times in Counter(getattr(request, "flags_given", ())).items():
        if times > 1:
            console.note(f"{flag} was given {times} times, and only the last counts")
    if not console.has_output:
        console.fail(Status.BAD_INPUT, "cannot write the output: standard output is closed")
        return
    try:
        request.check(console)
        request.command.run(request, console)
    except LimitError as error:
        console.fail(Status.UNDECIDED, error)
    except MemoryError:
        console.fail(Status.UNDECIDED, "the machine ran out of memory")
    except SolverError as error:
        console.fail(Status.BAD_INPUT, error)


def main(words: Sequence[str] | None = None) -> int:
    # Python's last search for garbage would take a twelfth of a short command, and every file is closed by then.
    atexit.register(gc.freeze)
    console = Console()
    try:
        try:
            _run(sys.argv[1:] if words is None else words, console)
        except KeyboardInterrupt:
            console.let_output_wait()  # and search no more
            console.fail(Status.INTERRUPTED, "interrupted")
        console.flush()
    except KeyboardInterrupt:
        console.mark(Status.INTERRUPTED)
        silence(sys.stdout)
    except OSError as error:
        silence(sys.stdout)
        if not is_closed_pipe(error):
            console.fail(Status.BAD_INPUT, f"cannot write the output: {error.strerror}")
    finally:
        console.clear_progress()
        console.flush_messages()
    return console.status
