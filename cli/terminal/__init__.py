"""What is shown on a terminal, and what is read from it."""
