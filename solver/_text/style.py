"""How a front wants cards written and words stressed."""

from solver._cards import RANK_LETTERS, Card, printed_card


class Style:
    """Plain text. With `symbols`, a card is written as a real one shows it. A terminal's style adds colours."""

    def __init__(self, *, symbols: bool = False) -> None:
        self.symbols = symbols

    def card(self, card: Card, width: int = 0) -> str:
        return (printed_card(card) if self.symbols else str(card)).rjust(width)

    def rank(self, card: Card) -> str:
        """For a card whose suit was made up."""
        return RANK_LETTERS[card.rank]

    def paint(self, text: str, colour: str) -> str:
        return text


PLAIN, PRINTED = Style(), Style(symbols=True)
