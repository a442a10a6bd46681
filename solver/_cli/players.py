"""The flag --player: the name of a simulated player, or an audience's file."""

import os
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from solver import pyramid
from solver._cli.console import Console
from solver._cli.options import Source
from solver._errors import InputError, ParseError, located
from solver._text.json_text import json_in_file

if TYPE_CHECKING:
    from solver.pyramid import Audience


def add_player(parser: ArgumentParser, meaning: str) -> None:
    names = "beginner, regular, counter, planner, or a file from `solver calibrate`"
    parser.add_argument("--player", metavar="NAME", help=f"{meaning}: {names}")


def audience_in(path: str) -> "Audience":
    fields = json_in_file(path)
    with located(path):
        return pyramid.Audience.from_dict(fields)


def player_of(arguments: Namespace) -> "str | Audience | None":
    if arguments.player is None:
        return None
    from solver.pyramid._packs.orders import checked_player  # slow to import, and most runs have no player

    try:
        return checked_player(arguments.player)
    except InputError as error:
        if not os.path.exists(arguments.player):
            raise ParseError(f"--player: {error}; and there is no such file") from None
    return audience_in(arguments.player)


def source_for(player: "str | Audience | None", source: Source, console: Console) -> Source:
    """An audience has its own rules, and its warnings are told each time."""
    if player is None or isinstance(player, str):
        return source
    for warning in player.warnings:
        console.note(f"about the audience: {warning}")
    source = source._replace(rules=source.rules._replace(usual=(player.rules,)))
    for rules in source.rules.chosen():
        if rules != player.rules:
            raise InputError(
                f"this audience was fitted under {player.rules.label}, and says nothing about {rules.label}"
            )
    return source
