"""The machine code for several boards. Start reading at `exact.py` and `rollouts.py`."""
