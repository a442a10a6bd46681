"""The middle: all that a front needs of Goldmine beyond its public names.

`answer_goldmine` takes a position and the options, and its answer has the record and the words. `Game` is a whole game.
"""
