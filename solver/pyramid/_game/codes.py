"""A card as one byte, its place in DECK. A deal is 52 of them, and whole deals are worked on without a Card."""

from collections.abc import Iterable

from solver._cards import DECK, RANK_LETTERS, SUITS, Card

CODES = {card: code for code, card in enumerate(DECK)}
_EVERY_CODE = bytes(range(len(DECK)))
_UNUSED = 128


def _table(values: Iterable[int]) -> bytes:
    return bytes(values).ljust(256)


def _codes_of(values: dict[str, int]) -> bytes:
    """A pair of these adds up without a carry, and gives a code only if both characters are known."""
    return bytes(values.get(chr(byte), _UNUSED - 1) for byte in range(256))


TO_RANKS = _table(card.rank for card in DECK)
_TO_RANK_LETTERS, _TO_SUIT_LETTERS = (_table(ord(str(card)[place]) for card in DECK) for place in (0, 1))
_FROM_RANKS = _codes_of(
    {each: CODES[Card(rank, SUITS[0])] for rank, letter in RANK_LETTERS.items() for each in (letter, letter.lower())}
)
_FROM_SUITS = _codes_of({each: place for place, suit in enumerate(SUITS) for each in (suit, suit.upper())})
_SPACES = b" " * (len(DECK) - 1)
TEXT_LENGTH = 3 * len(DECK) - 1


def as_codes(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


def as_text(codes: bytes) -> str:
    text = bytearray(b" ") * TEXT_LENGTH
    text[0::3], text[1::3] = codes.translate(_TO_RANK_LETTERS), codes.translate(_TO_SUIT_LETTERS)
    return text.decode()


def from_plain_text(text: str) -> bytes | None:
    """The codes of 52 cards such as Td or 10D, with spaces or commas between. None for any other text."""
    if not text.isascii() or not TEXT_LENGTH <= len(text) < 2 * TEXT_LENGTH:
        return None
    return _from_text(text.encode()) or _from_text(" ".join(text.replace(",", " ").replace("10", "T").split()).encode())


def _from_text(text: bytes) -> bytes | None:
    """The reverse of `as_text`, in either case."""
    if len(text) != TEXT_LENGTH or text[2::3] != _SPACES:
        return None
    total = int.from_bytes(text[0::3].translate(_FROM_RANKS)) + int.from_bytes(text[1::3].translate(_FROM_SUITS))
    codes = total.to_bytes(len(DECK))
    return None if _EVERY_CODE.translate(None, codes) else codes
