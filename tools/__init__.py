"""The programs that build the bundled lists and trees. They are not installed."""
