"""What to search next, and what has been proven. Start reading at `coordinator.py`."""
