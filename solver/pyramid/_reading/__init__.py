"""Text to deals, tables and moves.

The reader has one rule: every word is used, reported as skipped, or refused. ledger.py keeps it for whole lines, by
reporting each one that no entry claims. The part that claims a line answers for the words in it.

    marks, rows            one line: its labels, its cards, its gaps
    order, piles, blocks   several rows: a deal, or a table (table.py)
    seed_lines, compact    lines that are, or only look like, seeds
    fields, sheets         JSON and CSV
    free_text, reader      which of these reads a line
    short_path             plainly written lines, which need none of them
"""
