"""The one reader of word lists, their weights, and the bundled and generated lists."""
