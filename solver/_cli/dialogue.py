"""A game that is followed line by line: what `solver play` and `solver goldmine --interactive` share."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any, cast

from solver._cli.console import Console, printable
from solver._errors import IllegalMoveError, InputError
from solver._system import WaitingInput
from solver._text.files import write_file
from solver._text.input import check_line_length, typed_lines
from solver._text.records import check_depth
from solver._text.stored import versioned

_OTHER_WORDS = {"u": "undo", "back": "undo", "exit": "quit", "stop": "quit", "h": "help", "?": "help", "correct": "fix"}
_KEYS_OF_A_SAVE = {"history", "opening", "format_version"}
_LARGEST_SAVE = 1 << 24


def _may_replace(path: str) -> bool:
    """Only an empty file, or a game that we saved, is ever written over."""
    with suppress(OSError, ValueError), open(path, "rb") as file:
        text = file.read(_LARGEST_SAVE).decode("utf-8-sig")
        check_depth(text)
        found = json.loads(text) if text else {}
        is_a_save = isinstance(found, dict) and found.keys() >= _KEYS_OF_A_SAVE and isinstance(found["history"], list)
        return not text or (is_a_save and bool(found.keys() & {"table", "position"}))
    return False


class Dialogue(ABC):
    """Asks, takes the answer, and goes on after a slip. However it ends, `end` says how to resume."""

    help: tuple[str, ...]

    def __init__(self, console: Console) -> None:
        self.console, self.is_over = console, False
        self.at_a_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        # The words that stand alone, and those that have more after them.
        self.commands: dict[str, Callable[[], None]] = {"undo": self.undo, "quit": self.stop, "help": self._help}
        self.commands_with_text: dict[str, Callable[[str], None]] = {"save": self._save}
        self._piped: Iterator[str] = iter(())
        self._said: set[str] = set()
        if self.at_a_terminal:
            cast(Any, sys.stdin).reconfigure(errors="replace")
            # With this loaded, input() has the arrow keys and a history. Windows has both without it.
            with suppress(ImportError):
                import readline  # noqa: F401
        elif sys.stdin:
            self._piped = typed_lines(cast(IO[bytes], WaitingInput(sys.stdin.buffer)))

    @abstractmethod
    def prompt(self) -> str | None:
        """Prints what the player needs to know now, and returns what to ask: None once the game has ended."""

    @abstractmethod
    def take(self, line: str) -> None:
        """Any line that is not a command. It raises InputError or IllegalMoveError for one that must be retyped."""

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def saved(self) -> dict[str, Any]:
        """The game with its history, as plain values."""

    @abstractmethod
    def end(self) -> None: ...

    def saved_text(self) -> str:
        return json.dumps(versioned(self.saved()))

    def stop(self) -> None:
        self.is_over = True

    def say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            self.console.print(line)

    def _help(self) -> None:
        self.console.print(*self.help)

    def _save(self, text: str) -> None:
        path = os.path.expanduser(text.strip("'\""))
        if not path or not path.isprintable():
            raise InputError("name the file, as in: save game.json")
        if os.path.isfile(path) and not _may_replace(path):
            raise InputError(f"{path} is there already, and is not a saved game: choose another name")
        write_file(path, self.saved_text() + "\n")
        self.console.print(f"Saved in {path}. To resume, give that file to the same command.")

    def _answer_to(self, prompt: str) -> str | None:
        if not self.at_a_terminal:
            self.console.ask(prompt)
            self.console.answered(line := next(self._piped, None))
            return line
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt) as ending:
            self.console.print("")
            if isinstance(ending, KeyboardInterrupt):
                raise
            return None

    def _obey(self, line: str) -> None:
        check_line_length(1, line)
        word, _, rest = line.strip().partition(" ")
        command = _OTHER_WORDS.get(word.lower(), word.lower())
        if command in self.commands_with_text:
            self.commands_with_text[command](rest.strip())
        elif command in self.commands and not rest:
            self.commands[command]()
        elif not word.startswith("#"):
            self.take(line)

    def run(self) -> None:
        self.console.print(self.help[0])
        try:
            while (
                not self.is_over and (prompt := self.prompt()) and (line := self._answer_to(f"{prompt}: ")) is not None
            ):
                try:
                    self._obey(line)
                except (InputError, IllegalMoveError) as error:
                    self.console.print(f"Try again: {printable(str(error))}")
        finally:
            self.console.answered(None)
            self.end()
