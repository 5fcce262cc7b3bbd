"""The formats that a word list can have, one a file. `layouts.py`, above, says which one a file has."""
