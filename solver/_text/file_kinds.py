"""The kinds of file that we write, and how each is known again. An output replaces only a file of its own kind."""

from collections.abc import Callable
from typing import NamedTuple

from solver._text.json_text import json_in


class FileKind(NamedTuple):
    name: str
    is_ours: Callable[[bytes], bool]


def _is_a_page(content: bytes) -> bool:
    """Every page of ours has this style for its body."""
    return content.startswith(b"<!DOCTYPE html>") and b"auto; padding: 0.5rem 0.75rem; overflow-wrap: any" in content


def _is_a_picture(content: bytes) -> bool:
    return content.startswith(b"<svg ") and b'role="img" font-family="Helvetica, Arial, sans-serif"><title>' in content


def _is_a_saved_game(content: bytes) -> bool:
    found = json_in(content)
    if not (isinstance(found, dict) and found.keys() >= {"history", "opening", "format_version"}):
        return False
    return isinstance(found["history"], list) and bool(found.keys() & {"table", "position"})


def _of_format(name: str) -> Callable[[bytes], bool]:
    def has_the_format(content: bytes) -> bool:
        found = json_in(content)
        return isinstance(found, dict) and found.get("format") == name

    return has_the_format


AUDIENCE_FORMAT, CHECKPOINT_FORMAT = "pyramid-audience", "pyramid-survey-checkpoint"
PAGE = FileKind("a page of ours", _is_a_page)
PICTURE = FileKind("a picture of ours", _is_a_picture)
SAVED_GAME = FileKind("a saved game", _is_a_saved_game)
AUDIENCE = FileKind("an audience", _of_format(AUDIENCE_FORMAT))
CHECKPOINT = FileKind("a usable survey checkpoint", _of_format(CHECKPOINT_FORMAT))
