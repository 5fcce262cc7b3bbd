"""Opponents that keep the secret: Guess the Word's master, and an outside program."""
