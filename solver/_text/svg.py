"""The pieces that both games' pictures are made of."""

from collections.abc import Iterable

from solver._cards import RED_SUITS, SUIT_SYMBOLS, printed_rank

# Widths and heights.
LARGE, SMALL = (44, 58), (27, 42)
_TABLE, _INK, _RED, _MARK, _MARK_EDGE = "#17603f", "#1b1b1b", "#c0182b", "#ffe680", "#ff9d00"
_BACK = "#27488f"
_NOT_IN_XML = [*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_ESCAPES = dict.fromkeys(_NOT_IN_XML, " ") | str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def label(x: float, y: float, text: str, *, marked: bool = False) -> str:
    style = f'fill="{_MARK}" font-weight="bold"' if marked else 'fill="#fff"'
    return f'<text x="{x:g}" y="{y:g}" font-size="13" {style}>{escaped(text)}</text>'


def card(
    x: float,
    y: float,
    rank: int,
    suit: str = "",
    *,
    marked: bool = False,
    size: tuple[int, int] = SMALL,
    word: str = "",
) -> str:
    """A card with its rank and suit at the top, where they show when cards overlap. A `word` replaces the suit."""
    face = f'fill="{_MARK}" stroke="{_MARK_EDGE}" stroke-width="3"' if marked else 'fill="#fff" stroke="#555"'
    ink = _RED if suit and suit in RED_SUITS else _INK
    # U+FE0E keeps phones from drawing the suit as an emoji.
    symbol = SUIT_SYMBOLS[suit] + "\ufe0e" if suit else ""
    text = f'font-size="16" font-weight="bold" fill="{ink}" text-anchor="middle"'
    width, height = size
    middle = x + width / 2
    if word:
        corner = f'{printed_rank(rank)}<tspan x="{middle:g}" dy="15" font-size="8">{word}</tspan>'
    elif size == SMALL:
        corner = f'{printed_rank(rank)}<tspan x="{middle:g}" dy="17">{symbol}</tspan>'
    else:
        corner = printed_rank(rank) + symbol
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width}" height="{height}" rx="4" {face}/>'
        f'<text x="{middle:g}" y="{y + 19:g}" {text}>{corner}</text>'
    )


def card_back(x: float, y: float, size: tuple[int, int] = SMALL) -> str:
    # A large card's mark is near its top, where it shows when cards overlap.
    (width, height), base = size, y + (27 if size == SMALL else 20)
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width}" height="{height}" rx="4" fill="{_BACK}" stroke="#fff"/>'
        f'<text x="{x + width / 2:g}" y="{base:g}" font-size="16" fill="#fff" text-anchor="middle">?</text>'
    )


def picture(width: int, height: float, title: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height:g}" width="{width}" height="{height:g}" '
        f'role="img" font-family="Helvetica, Arial, sans-serif"><title>{escaped(title)}</title>'
        f'<rect width="{width}" height="{height:g}" rx="10" fill="{_TABLE}"/>{"".join(parts)}</svg>'
    )
