"""The middle: all that a front needs of Pyramid beyond its public names.

Each question has one `answer_` function. It takes a start and the options, and its answer has the record and the words.
`Game` is a whole game. A front only hears the user, calls these, and shows what they give.
"""
