"""The machine code of the search for the most wins. Start reading at `search.py`; `state.py` has the records."""
