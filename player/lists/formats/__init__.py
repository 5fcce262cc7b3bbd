"""From bytes to rows of cells. Each format has a file, and `layouts.py` says which one fits."""
