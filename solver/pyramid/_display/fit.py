"""A web page that plots an audience's predicted wins against the recorded ones."""

import math
from collections.abc import Iterator

from solver._text.output import counted
from solver._text.svg import escaped
from solver.pyramid._difficulty.audience import Audience, Recorded

# The plot's left and top margins, and its side.
_LEFT, _TOP, _SIDE = 48, 14, 290
_MOST_NUMBERED = 20
_STYLE = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { max-width: 34rem; margin: 0 auto; padding: 0.5rem 0.75rem; overflow-wrap: anywhere; }
h1 { font-size: 1.2rem; } h2 { font-size: 1.05rem; }
svg { display: block; width: 100%; height: auto; font-size: 11px; fill: currentColor; }
line { stroke: #8886; } .even { stroke: currentColor; stroke-dasharray: 4 3; }
.deal { fill: #2f7fd8; fill-opacity: 0.45; } .surprise { fill: #c8381b; }
.number { fill: #fff; font-size: 9px; font-weight: bold; text-anchor: middle; pointer-events: none; }
.warning { border-left: 4px solid #c8381b; padding-left: 0.6rem; }
li { margin: 0.3rem 0; }
"""


def _point(predicted: float, recorded: float) -> tuple[float, float]:
    return round(_LEFT + _SIDE * predicted, 1), round(_TOP + _SIDE * (1 - recorded), 1)


def _line(start: tuple[float, float], end: tuple[float, float], style: str = "") -> str:
    (x1, y1), (x2, y2) = _point(*start), _point(*end)
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" class="{style}"/>'


def _axes() -> Iterator[str]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        x, y = _point(share, share)
        yield _line((share, 0), (share, 1)) + _line((0, share), (1, share))
        yield f'<text x="{x}" y="{_TOP + _SIDE + 20}" text-anchor="middle">{share:.0%}</text>'
        yield f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{share:.0%}</text>'
    yield _line((0, 0), (1, 1), "even")
    x, y = _point(0.5, 0.5)
    yield f'<text x="{x}" y="{_TOP + _SIDE + 36}" text-anchor="middle">predicted wins</text>'
    yield f'<text transform="translate(10 {y}) rotate(-90)" text-anchor="middle">recorded wins</text>'


def _dot(each: Recorded, radius: float, style: str) -> str:
    x, y = _point(each.chance, each.share)
    return f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" class="{style}"><title>{escaped(str(each))}</title></circle>'


def _plot(audience: Audience) -> Iterator[str]:
    width, height = _LEFT + _SIDE + 18, _TOP + _SIDE + 42
    yield f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="Predicted against recorded wins">'
    yield from _axes()
    usual = audience.attempts / max(audience.deals, 1)
    for each in audience.results:
        is_odd = each.wins and not each.is_winnable
        yield _dot(each, min(max(2.5 * math.sqrt(each.attempts / usual), 1.2), 6), "surprise" if is_odd else "deal")
    for number, each in enumerate(audience.surprises[:_MOST_NUMBERED], 1):
        x, y = _point(each.chance, each.share)
        yield _dot(each, 7, "surprise") + f'<text x="{x}" y="{y + 3:.1f}" class="number">{number}</text>'
    yield "</svg>"


def fit_page(audience: Audience) -> str:
    title = escaped(f"An audience under {audience.rules.label}")
    surprises = "".join(f"<li>{escaped(str(each))}</li>" for each in audience.surprises)
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        f"<p>It is off by <b>{audience.error * 100:.1f} points</b> on deals that were left out of the fit. "
        f"Giving every winnable deal the mean is off by {audience.constant_error * 100:.1f}.</p>",
        *(f'<p class="warning">{escaped(warning)}</p>' for warning in audience.warnings),
        *_plot(audience),
        f"<p>Each dot is one of {counted(audience.deals, 'deal')}, and is larger with more attempts. People did better "
        "than predicted on those above the dashed line.</p>",
        "<h2>Surprises</h2>",
        f"<ol>{surprises}</ol>" if surprises else "<p>None.</p>",
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)
