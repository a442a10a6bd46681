"""From text to entries and moves.

    kinds         decides from a file's first lines which kind it is, and hands it to that kind's parser:
    json_files, sheets, lists, tables    each give plain records (record.py)
    entries       turns each record into an Entry, with the cards read by table_text.py

Text means what its place says. What has no place in the file's kind is refused, and so is what has two readings.
"""
