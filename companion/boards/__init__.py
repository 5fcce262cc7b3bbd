"""Several boards at once, as in Dordle, Quordle and Octordle: each guess is played on every open board."""
