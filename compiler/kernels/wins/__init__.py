"""The kernel of the search for wins. Start reading at `search.py`; `state.py` has the records."""
