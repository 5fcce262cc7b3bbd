"""A game as numbers: the reply table, the features of words, and the symmetries of a list."""
