"""Standard output, standard error and the exit status."""

import io
import locale
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import TextIO

from solver._cards import RED_SUITS, SUIT_SYMBOLS, Card
from solver._system import obeys_colour_codes
from solver._text.style import Style

_COLOURS = {"bold": "1", "red": "31", "green": "1;32", "yellow": "1;33"}
_SECONDS_BETWEEN_UPDATES = 0.25
_MOST_NOTES_KEPT = 1000
_LONGEST_WAIT = 0.02


class Status(IntEnum):
    """Where several apply, the one that is listed last is the exit status."""

    ANSWERED = 0
    UNDECIDED = 3
    BAD_INPUT = 2
    CHECK_FAILED = 1
    INTERRUPTED = 130


def printable(text: str) -> str:
    """Users' text, on one line and with nothing that a terminal would obey."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def _can_show(text: str) -> bool:
    # Python writes UTF-8 even in the C locale, so ask the locale too. A Windows console does not go by it.
    encodings = [sys.stdout.encoding] if os.name == "nt" else [sys.stdout.encoding, locale.getencoding()]
    try:
        return all(text.encode(encoding) for encoding in encodings)
    except (UnicodeError, LookupError):
        return False


def _duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def silence(stream: TextIO) -> None:
    """Python would try a failed output again as it exits, and complain."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _to_standard_error(text: str) -> None:
    """A message that cannot be written must not cost the answers that follow it."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


class Console(Style):
    def __init__(self) -> None:
        # Where one is closed, print() would send its text to the other, or nowhere without a word.
        self.has_output = sys.stdout is not None
        sys.stdout, sys.stderr = (stream or open(os.devnull, "w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        terminal = sys.stdout.isatty()
        super().__init__(symbols=terminal and _can_show("".join(SUIT_SYMBOLS.values())))
        wants_colours = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.colours = wants_colours and obeys_colour_codes(sys.stdout.fileno())
        self.status = Status.ANSWERED
        self._notes: set[str] = set()
        self._progress_width = 0
        self._sections = 0
        self._print_the_rest: Callable[[], None] = lambda: None
        self._failure: OSError | None = None
        self._may_wait, self._flush_by = False, 0.0
        self._is_asking = self._outlasts_the_output = False

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self.colours else text

    def card(self, card: Card, width: int = 0) -> str:
        text = super().card(card, width)
        return self.paint(text, "red") if card.suit in RED_SUITS else text

    def print(self, *lines: str) -> None:
        if self._progress_width:
            self.clear_progress()
        try:
            if lines:
                sys.stdout.write("\n".join(lines) + "\n")
            if not self._may_wait or time.monotonic() >= self._flush_by:
                self.flush()
        except OSError as error:
            if not self._outlasts_the_output:
                raise
            self._failure = self._failure or error
            silence(sys.stdout)

    def outlast_the_output(self) -> None:
        """For a command with a file to write or claims to check: it goes on if its output is closed or fails."""
        self._outlasts_the_output = True

    def let_output_wait(self, print_the_rest: Callable[[], None] = lambda: None) -> None:
        """For answers that come in microseconds: to flush each would take longer than to find it. See `catch_up`."""
        self._print_the_rest = print_the_rest
        self._may_wait = not sys.stdout.isatty()

    def catch_up(self) -> None:
        """Writes every answer that is due: before waiting for input, and so that a message keeps its place."""
        try:
            self._print_the_rest()
            self.flush()
        except OSError as error:  # not the fault of whoever called, so it is raised at the next answer or at the end
            self._failure, self._may_wait = error, False

    def flush(self) -> None:
        if self._failure:
            raise self._failure
        sys.stdout.flush()
        self._flush_by = time.monotonic() + _LONGEST_WAIT

    def ask(self, prompt: str) -> None:
        print(prompt, end="", flush=True)
        self._is_asking = True

    def answered(self, line: str | None) -> None:
        """Ends the prompt's line, unless a terminal has shown the answer there."""
        if self._is_asking and (line is None or not sys.stdin.isatty()):
            self.print(printable(line or ""))
        self._is_asking = False

    def section(self, *lines: str) -> None:
        """Lines that a blank one sets apart from the section before."""
        self.print(*(("", *lines) if self._sections else lines))
        self._sections += 1

    def tell(self, message: object) -> None:
        self.clear_progress()
        self.catch_up()
        _to_standard_error(f"solver: {printable(str(message))}\n")

    def flush_messages(self) -> None:
        _to_standard_error("")

    def note(self, message: str) -> None:
        """Said once, however often it applies."""
        if message not in self._notes:
            if len(self._notes) < _MOST_NOTES_KEPT:
                self._notes.add(message)
            self.tell(f"note: {message}")

    def mark(self, status: Status) -> None:
        self.status = max(self.status, status, key=list(Status).index)

    def fail(self, status: Status, message: object) -> None:
        self.mark(status)
        self.tell(message)

    def show_progress(self, text: str) -> None:
        _to_standard_error(f"\r{text.ljust(self._progress_width)}")
        self._progress_width = len(text)

    def clear_progress(self) -> None:
        if self._progress_width:
            _to_standard_error(f"\r{' ' * self._progress_width}\r")
            self._progress_width = 0


class Progress:
    """A line on a terminal, with the rate and the time left. A short run never shows it."""

    def __init__(self, console: Console, what: str, total: int | None) -> None:
        self._console, self.what, self._total = console, what, total
        self._shown = sys.stderr.isatty()
        self._updated = time.monotonic()
        # The rate counts from the first update, so that work done before a checkpoint does not inflate it.
        self._first: tuple[float, int] | None = None

    def update(self, done: int) -> None:
        now = time.monotonic()
        started, done_before = self._first = self._first or (now, done)
        if not self._shown or now - self._updated < _SECONDS_BETWEEN_UPDATES or done == done_before:
            return
        self._updated = now
        rate = (done - done_before) / (now - started)
        count = f"{done:,} of {self._total:,}" if self._total else f"{done:,}"
        left = f", {_duration((self._total - done) / rate)} left" if self._total else ""
        self._console.show_progress(f"{count} {self.what}, {rate:,.{int(rate < 100)}f} a second{left}")
