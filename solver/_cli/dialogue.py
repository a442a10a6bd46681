"""A game that is followed line by line: what `solver play` and `solver goldmine --interactive` share."""

import io
import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from solver._cli.console import Console, printable
from solver._errors import IllegalMoveError, InputError
from solver._text.file_kinds import SAVED_GAME
from solver._text.files import OutputFile
from solver._text.input import LONGEST_LINE, check_line_length

_OTHER_WORDS = {"u": "undo", "back": "undo", "exit": "quit", "stop": "quit", "h": "help", "?": "help", "correct": "fix"}


class Dialogue(ABC):
    """Asks, takes the answer, and goes on after a slip. However it ends, `end` says how to resume."""

    help: tuple[str, ...]

    def __init__(self, console: Console) -> None:
        self.console, self.is_over = console, False
        self.at_a_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        # The words that stand alone, and those that have more after them.
        self.commands: dict[str, Callable[[], None]] = {"undo": self.undo, "quit": self.stop, "help": self._help}
        self.commands_with_text: dict[str, Callable[[str], None]] = {"save": self._save}
        self._said: set[str] = set()
        if isinstance(sys.stdin, io.TextIOWrapper):
            # No stray key may end a game.
            sys.stdin.reconfigure(encoding=None if self.at_a_terminal else "utf-8-sig", errors="replace")
        if self.at_a_terminal:
            # With this loaded, input() has the arrow keys and a history. Windows has both without it.
            with suppress(ImportError):
                import readline  # noqa: F401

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
        return json.dumps(self.saved())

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
        OutputFile(path, SAVED_GAME).write(self.saved_text() + "\n")
        self.console.print(f"Saved in {path}. To resume, give that file to the same command.")

    def _answer_to(self, prompt: str) -> str | None:
        if not self.at_a_terminal:
            self.console.ask(prompt)
            typed = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
            self.console.answered(line := typed.rstrip("\r\n") if typed else None)
            return line
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt) as ending:
            self.console.print("")
            if isinstance(ending, KeyboardInterrupt):
                raise
            return None

    def _obey(self, line: str) -> None:
        check_line_length(1, len(line))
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
