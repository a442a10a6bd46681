"""What the pages with a chart share: one file that works offline, and fits a phone."""

from collections.abc import Iterable, Iterator

from solver._text.svg import escaped

# The plot's left and top margins, and its side.
_LEFT, _TOP, _SIDE = 62, 14, 280
Point = tuple[float, float]
_STYLE = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { max-width: 34rem; margin: 0 auto; padding: 0.5rem 0.75rem; overflow-wrap: anywhere; }
h1 { font-size: 1.2rem; } h2 { font-size: 1.05rem; }
svg { display: block; width: 100%; height: auto; font-size: 11px; fill: currentColor; }
line { stroke: #8886; } .even { stroke: currentColor; stroke-dasharray: 4 3; } .interval { stroke: #888a; }
.deal { fill: #2f7fd8; fill-opacity: 0.45; } .odd { fill: #c8381b; }
.number { fill: #fff; font-size: 9px; font-weight: bold; text-anchor: middle; pointer-events: none; }
.easy { --ink: #1a9850; } .medium { --ink: #2f9fd8; } .hard { --ink: #e0a000; } .expert { --ink: #d95fb0; }
.master { --ink: #7a4fd0; } .unwinnable, .unknown { --ink: #888; }
circle.level { fill: var(--ink); } span.level { white-space: nowrap; margin-right: 0.5em; }
span.level::before { content: "● "; color: var(--ink); }
.warning { border-left: 4px solid #c8381b; padding-left: 0.6rem; }
li { margin: 0.3rem 0; } table { border-collapse: collapse; width: 100%; font-size: 0.9rem; }
td, th { text-align: left; padding: 0.15rem 0.4rem 0.15rem 0; } td:not(:nth-child(2)) { white-space: nowrap; }
"""


def _at(point: Point) -> Point:
    """Both of a point's values run from 0 to 1."""
    return round(_LEFT + _SIDE * point[0], 1), round(_TOP + _SIDE * (1 - point[1]), 1)


def line(start: Point, end: Point, style: str = "") -> str:
    (x1, y1), (x2, y2) = _at(start), _at(end)
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" class="{style}"/>'


def dot(point: Point, radius: float, style: str, title: str) -> str:
    x, y = _at(point)
    return f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" class="{style}"><title>{escaped(title)}</title></circle>'


def numbered_dot(point: Point, number: int, title: str) -> str:
    x, y = _at(point)
    return dot(point, 7, "odd", title) + f'<text x="{x}" y="{y + 3:.1f}" class="number">{number}</text>'


def chart(
    titles: tuple[str, str], across: dict[float, str], up: dict[float, str], parts: Iterable[str]
) -> Iterator[str]:
    """`titles` are those of the two axes, and `across` and `up` have their labels."""
    label = escaped(f"{titles[1]} against {titles[0]}")
    yield f'<svg viewBox="0 0 {_LEFT + _SIDE + 18} {_TOP + _SIDE + 42}" role="img" aria-label="{label}">'
    for value, text in across.items():
        yield line((value, 0), (value, 1))
        yield f'<text x="{_at((value, 0))[0]}" y="{_TOP + _SIDE + 20}" text-anchor="middle">{text}</text>'
    for value, text in up.items():
        yield line((0, value), (1, value))
        yield f'<text x="{_LEFT - 8}" y="{_at((0, value))[1] + 4:.1f}" text-anchor="end">{text}</text>'
    x, y = _at((0.5, 0.5))
    yield f'<text x="{x}" y="{_TOP + _SIDE + 36}" text-anchor="middle">{titles[0]}</text>'
    yield f'<text transform="translate(10 {y}) rotate(-90)" text-anchor="middle">{titles[1]}</text>'
    yield from parts
    yield "</svg>"


PERCENTS = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}


def numbered_list(title: str, items: Iterable[str]) -> str:
    entries = "".join(f"<li>{escaped(item)}</li>" for item in items)
    return f"<h2>{title}</h2>" + (f"<ol>{entries}</ol>" if entries else "<p>None.</p>")


def page(title: str, parts: Iterable[str]) -> str:
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escaped(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{escaped(title)}</h1>",
            *parts,
            "</body>\n</html>\n",
        ]
    )
