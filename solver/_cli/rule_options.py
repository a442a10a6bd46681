"""Rules from the command line. The flags follow the fields of `Rules`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields

from solver._text.wording import listed
from solver.pyramid import Level, Rules

_VARIANTS = list(Rules.presets())[:2]
LEVEL_NAMES = listed([level for level in Level if level is not Level.UNKNOWN], "or")


def add_rules(parser: ArgumentParser, default: str | None = None) -> None:
    group = parser.add_argument_group("rules", "The flags after --rules change each preset that is chosen.")
    presets = (
        f"{listed(Rules.presets(), 'or')}{'' if default else '; may repeat'} (default: {default or listed(_VARIANTS)})"
    )
    group.add_argument("--rules", action="append", default=[], metavar="NAME", help=presets)
    for option in fields(Rules):
        flag, meaning = f"--{option.name.replace('_', '-')}", option.metadata["meaning"]
        if option.type is bool:
            group.add_argument(flag, action=BooleanOptionalAction, help=meaning)
        else:
            group.add_argument(flag, metavar="N" if isinstance(option.default, int) else None, help=meaning)


def _changed(rules: Rules, arguments: Namespace) -> Rules:
    settings = dict(word.split("=") for word in str(rules).split() if "=" in word)
    for option in fields(Rules):
        if (value := getattr(arguments, option.name)) is not None:
            settings[option.name] = {True: "yes", False: "no"}.get(value) or "_".join(value.split())
    return Rules.named(" ".join([rules.name or "", *map("=".join, settings.items())]))


def chosen_rules(arguments: Namespace, own: Rules | None = None) -> list[Rules]:
    """Without --rules: the rules that a deal's entry names as its `own`, or else both variants."""
    presets = [own] if own and not arguments.rules else map(Rules.named, arguments.rules or _VARIANTS)
    return list(dict.fromkeys(_changed(preset, arguments) for preset in presets))
