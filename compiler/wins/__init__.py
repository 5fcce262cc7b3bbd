"""The objective `wins`: the most weight found within the cap. `docs/best-chance.md` has the method."""

from guesstree.compiler.wins.compilation import search_wins

__all__ = ["search_wins"]
