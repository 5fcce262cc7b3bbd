"""A game and its rules: feedback, modes, and words and replies as people type them."""
