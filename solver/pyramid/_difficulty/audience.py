"""A model of one app's people, and its file."""

import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from solver._errors import InputError, ParseError, real_number, whole_number
from solver._text.chart import numbered_list, page
from solver._text.file_kinds import AUDIENCE_FORMAT
from solver._text.output import counted, quoted
from solver._text.stored import check_version, versioned
from solver._text.svg import escaped
from solver.pyramid._difficulty.model import PANEL, Model
from solver.pyramid._difficulty.recorded import Recorded, chart_of
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.rules import Rules

_FEWEST_DEALS, _FEWEST_ATTEMPTS_A_DEAL = 30, 10
_FIGURES = ("error", "constant_error", "margin")
_COUNTS = ("deals", "winnable", "attempts")


@dataclass(frozen=True, repr=False)
class Audience:
    """A model of one app's people under `rules`. Only `calibrate` and `from_dict` make one, and `win_chance` takes it.

    `error` is the mean distance between its chance and the recorded share of wins, over deals that were left out of
    the fit, each weighed by its attempts. `constant_error` is that of giving every winnable deal their mean, and 95% of
    the distances are within the `margin`. `has_skill` is whether it beats that guess, on the winnable deals, by more
    than luck would. Without skill it is that guess.

    It was fitted to `attempts` at `deals`, of which some were `winnable`. The `surprises` are the deals whose results
    it explains worst. `results` has every deal, and is empty after `from_dict`.

    If the deals had several `layouts`, it serves any, and `layout_error` is its error on one that a fit has not seen.
    `is_fitted_face_down` is whether its simulated players were kept from seeing the covered cards.
    """

    rules: Rules
    error: float
    constant_error: float
    margin: float
    has_skill: bool
    deals: int
    winnable: int
    attempts: int
    surprises: tuple[Recorded, ...]
    model: Model
    results: tuple[Recorded, ...] = field(default=(), compare=False)
    layouts: tuple[str, ...] = ()
    layout_error: float | None = None
    is_fitted_face_down: bool = False

    def serves(self, rules: Rules) -> bool:
        """Whether it has chances under these rules: its own, with any layout if it was fitted on several."""
        own = replace(self.rules, layout=rules.layout) if self.layouts else self.rules
        return rules in (own, replace(own, face_down=self.is_fitted_face_down))

    @cached_property
    def name(self) -> str:
        """How a record names it as its `player`. Another fit has another name."""
        return f"audience-{zlib.crc32(json.dumps([str(self.rules), self.model]).encode()):08x}"

    @property
    def warnings(self) -> list[str]:
        """A sentence for each reason not to trust it."""
        impossible = sum(not each.is_winnable for each in self.surprises)
        is_constant = not any(self.model.factors[1:])
        sentences = {
            f"People won {counted(impossible, 'deal')} that cannot be won under {self.rules.label}, so the rules or "
            "the order of the stock are wrong. Many apps list the stock with its top last.": impossible,
            f"The data are too few: a fit needs at least {_FEWEST_DEALS} winnable deals, and does best with 200. "
            f"These have {self.winnable:,}.": self.winnable < _FEWEST_DEALS,
            f"The data are too few: with under {_FEWEST_ATTEMPTS_A_DEAL} attempts a deal, the error is mostly luck.": (
                self.attempts < _FEWEST_ATTEMPTS_A_DEAL * self.deals
            ),
            "No fit was better than giving every winnable deal the mean, so that is what it does.": is_constant,
            "The fit is no better than giving every deal the mean.": not (self.has_skill or is_constant),
        }
        return [sentence for sentence, applies in sentences.items() if applies]

    def describe_layouts(self) -> list[str]:
        if self.layout_error is None:
            return []
        error = f"{self.layout_error * 100:.1f} points"
        return [f"It was fitted on {len(self.layouts)} layouts, and serves any. On a new one, it is off by {error}."]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as its file and `solver calibrate --json` have them."""
        return versioned(
            {"format": AUDIENCE_FORMAT, "name": self.name, "rules": str(self.rules)}
            | {name: getattr(self, name) for name in (*_FIGURES, "has_skill", *_COUNTS, "warnings")}
            | {"surprises": [each.to_dict() for each in self.surprises]}
            | {"mix": dict(zip(PANEL, self.model.mix, strict=True)), "factors": list(self.model.factors)}
            | {"layouts": list(self.layouts), "layout_error": self.layout_error, "face_down": self.is_fitted_face_down}
        )

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> "Audience":
        """The audience that `to_dict` gave these values. It raises ParseError for any others."""
        if not isinstance(fields, Mapping) or fields.get("format") != AUDIENCE_FORMAT:
            raise ParseError("this is no audience: `solver calibrate --out FILE` writes one")
        check_version(fields.get("format_version"))
        try:
            weights = tuple(_number(fields["mix"][name]) for name in PANEL), tuple(map(_number, fields["factors"]))
            if len(weights[1]) != len(PANEL) + 2:
                raise InputError(f"it needs {len(PANEL) + 2} factors")
            return Audience(
                rules=Rules.named(fields["rules"]),
                has_skill=fields["has_skill"] is True,
                surprises=tuple(map(_recorded, fields["surprises"])),
                model=Model(*weights),
                layouts=tuple(Rules(layout=each, goal="all").layout for each in fields.get("layouts", ())),
                layout_error=None if fields.get("layout_error") is None else _number(fields["layout_error"]),
                is_fitted_face_down=fields.get("face_down") is True,
                **{name: _number(fields[name]) for name in _FIGURES},  # type: ignore[arg-type]
                **{name: whole_number(fields[name], name, 0) for name in _COUNTS},  # type: ignore[arg-type]
            )
        except (KeyError, TypeError, InputError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise ParseError(f"this audience is damaged: {cause}") from None

    def to_html(self) -> str:
        """A web page that plots the predicted wins against the recorded ones, and names the surprises."""
        parts = [
            f"<p>It is off by <b>{self.error * 100:.1f} points</b> on deals that were left out of the fit. "
            f"Giving every winnable deal the mean is off by {self.constant_error * 100:.1f}.</p>",
            *(f"<p>{escaped(sentence)}</p>" for sentence in self.describe_layouts()),
            *(f'<p class="warning">{escaped(warning)}</p>' for warning in self.warnings),
            *chart_of(self.results, self.surprises),
            f"<p>Each dot is one of {counted(self.deals, 'deal')}, and is larger with more attempts. People did better "
            "than predicted on those above the dashed line.</p>",
            numbered_list("Surprises", map(str, self.surprises)),
        ]
        return page(f"An audience under {self.rules.label}", parts)

    def __repr__(self) -> str:
        errors = f"error {self.error:.1%}, against {self.constant_error:.1%} for the mean"
        return f"<Audience under {self.rules.label}: {errors}>"


def _number(value: object) -> float:
    number = real_number(value)
    if number is None or not math.fabs(number) < 1e9:
        raise InputError(f"{quoted(value)} is no number")
    return float(number)


def _recorded(fields: Mapping[str, Any]) -> Recorded:
    deal = Deal.parse(fields["deal"]) if fields["seed"] is None else Deal.from_seed(fields["seed"])
    counts = whole_number(fields["attempts"], "attempts", 1), whole_number(fields["wins"], "wins", 0)
    chance, is_winnable = _number(fields["chance"]), fields["is_winnable"] is True
    return Recorded(deal, *counts, chance, is_winnable, fields["name"], fields.get("layout"))
