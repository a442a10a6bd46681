"""The points of Microsoft Solitaire Collection, as Mitchell Chung's solitaire-player models them."""

POINTS_PER_REMOVAL = 5
# For emptying each row, from the apex.
ROW_BONUSES = (500, 250, 150, 100, 75, 50, 25)
