"""A web page that plots an audience's predicted wins against the recorded ones."""

import math
from collections.abc import Iterator

from solver._text.output import counted
from solver._text.svg import escaped
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._display.chart import PERCENTS, chart, dot, line, numbered_dot, numbered_list, page

_MOST_NUMBERED = 20


def _dots(audience: Audience) -> Iterator[str]:
    yield line((0, 0), (1, 1), "even")
    usual = audience.attempts / max(audience.deals, 1)
    for each in audience.results:
        radius, is_odd = min(max(2.5 * math.sqrt(each.attempts / usual), 1.2), 6), each.wins and not each.is_winnable
        yield dot((each.chance, each.share), radius, "odd" if is_odd else "deal", str(each))
    for number, each in enumerate(audience.surprises[:_MOST_NUMBERED], 1):
        yield numbered_dot((each.chance, each.share), number, str(each))


def fit_page(audience: Audience) -> str:
    parts = [
        f"<p>It is off by <b>{audience.error * 100:.1f} points</b> on deals that were left out of the fit. "
        f"Giving every winnable deal the mean is off by {audience.constant_error * 100:.1f}.</p>",
        *(f"<p>{escaped(sentence)}</p>" for sentence in audience.describe_layouts()),
        *(f'<p class="warning">{escaped(warning)}</p>' for warning in audience.warnings),
        *chart(("predicted wins", "recorded wins"), PERCENTS, PERCENTS, _dots(audience)),
        f"<p>Each dot is one of {counted(audience.deals, 'deal')}, and is larger with more attempts. People did better "
        "than predicted on those above the dashed line.</p>",
        numbered_list("Surprises", map(str, audience.surprises)),
    ]
    return page(f"An audience under {audience.rules.label}", parts)
