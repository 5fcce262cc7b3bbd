"""The certifier's search, in the kernel's language. Start reading at `search.py`.

Nothing here has to be trusted: the checker tests every claim that comes of it.
"""
