"""The search on several boards: exact endgames, and a look ahead for the moves before them.

A game takes one winning guess for each board, so only its *misses* count: the guesses that finish no board.
The secrets are different words, and each set of them is as likely as the product of its weights. Every board
hears the same guesses, so two boards have either the same candidates or none in common. Boards with the same
candidates are a *group*, and the secrets of one group are independent of those of the others.

`choosing.py` leads the search, and `kernels/advice/boards.py` is the way in.
"""
