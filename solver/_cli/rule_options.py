"""Rules from the command line."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields, replace

from solver._errors import listed
from solver.pyramid._game.rules import GOALS, PRESETS, SWITCHES, VARIANTS, Rules, parse_option, parse_rules

_SWITCH_HELP = {
    "stock_playable": "the stock's top card may be used",
    "waste_playable": "the waste's top card may be used",
    "cover_pairs": "a card may pair with its only remaining cover",
    "opening_draw": "the game starts with one draw made",
}


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "The flags after --rules change each preset that is chosen.")
    presets = f"{listed(PRESETS, 'or')}; may repeat (default: {listed(VARIANTS)})"
    group.add_argument("--rules", action="append", default=[], metavar="NAME", help=presets)
    group.add_argument("--draw", metavar="N", help="the cards that one draw turns: 1, 2 or 3")
    group.add_argument("--passes", metavar="N", help="the times through the stock, or 'unlimited'")
    group.add_argument("--goal", choices=GOALS, help="the cards to clear")
    for switch in SWITCHES:
        group.add_argument(f"--{switch.replace('_', '-')}", action=BooleanOptionalAction, help=_SWITCH_HELP[switch])


def chosen_rules(arguments: Namespace, own: Rules | None = None) -> list[Rules]:
    """Without --rules: the rules that a deal's entry names as its `own`, or else both variants."""
    given = {field.name: getattr(arguments, field.name) for field in fields(Rules)}
    changes = {
        option: parse_option(value) if isinstance(value, str) else value
        for option, value in given.items()
        if value is not None
    }
    presets = list(map(parse_rules, arguments.rules)) or ([own] if own else VARIANTS)
    return list(dict.fromkeys(replace(preset, **changes) for preset in presets))
