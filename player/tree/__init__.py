"""The decision tree: its file, walking it and verifying it."""
