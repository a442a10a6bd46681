"""How a front wants cards written and words stressed."""

from solver._cards import Card, printed_card


class Style:
    """Plain text. With `symbols`, a card is written as a real one shows it. A terminal's style adds colours."""

    def __init__(self, *, symbols: bool = False) -> None:
        self.symbols = symbols

    def card(self, card: Card, width: int = 0) -> str:
        return (printed_card(card) if self.symbols else str(card)).rjust(width)

    def paint(self, text: str, colour: str) -> str:
        return text


PLAIN, PRINTED = Style(), Style(symbols=True)
