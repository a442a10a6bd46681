"""Text to deals, tables and moves.

The reader has one rule: every word is used, reported as skipped, or refused, and an entry in doubt gets no answer.
Free text goes through three steps, each a function of plain data:

    lines       classifies each line by itself: cards and labels, a whole entry, a title, or unreadable
    grouping    decides which lines make one entry
    tables      parses the cards and labels of an entry into a deal or a table

    records     parses entries that come in named fields: seeds, JSON and spreadsheets
    stream      takes a file through these steps as it arrives
    entries     builds the public objects from what was found
    passed_over    tests whether a name, a title, a comment or an unknown key could be data
    labels, numbered_decks, seeds, moves, values    the small notations
"""
