"""The game itself: layouts, rules, deals, moves and positions.

It never searches. Its classes have methods that read or draw them, such as `parse` and `to_svg`, and those import the
reader or the display only when they are called.
"""
