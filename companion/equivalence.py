"""Tell when two guesses are the same move under other names, as 1123 and 4456 are at the start of Mastermind.

Why it is sound: renaming the letters changes no reply, and under a rule that only counts, neither does
reordering the places. If such a change turns one guess into the other, and leaves the answers, their weights,
the guesses and the withheld words as they were, it turns each strategy for one into as good a strategy for
the other. Only one change is tried, so some equivalent guesses are missed.
"""

from guesstree.player import Game
from guesstree.player.rules.game import withheld

_COUNTING_RULES = ("matches", "jotto", "pegs")


def are_equivalent(game: Game, guess: str, other: str) -> bool:
    """Whether it is shown that the two are equally good first guesses."""
    sources = dict(zip(_places(game, other), _places(game, guess), strict=True))
    names = {guess[source]: other[place] for place, source in sources.items()}
    if not len(names) == len(set(names.values())) == len(set(other)):
        return False
    # The letters that have been displaced take the names that have been freed.
    names |= zip(sorted(set(other) - set(guess)), sorted(set(guess) - set(other)), strict=True)

    def changed(word: str) -> str:
        return "".join(names.get(letter := word[sources[place]], letter) for place in range(len(word)))

    weights = dict(zip(game.answers, game.weights or (1,) * len(game.answers), strict=True))
    return (
        changed(guess) == other
        and all(weights.get(changed(word)) == weight for word, weight in weights.items())
        and all(set(map(changed, words)) == set(words) for words in (game.guesses, withheld(game)))
    )


def _places(game: Game, word: str) -> list[int]:
    """The places of a word. Where the rule allows it, those of the most repeated letter come first."""
    places = list(range(len(word)))
    if game.feedback in _COUNTING_RULES:
        places.sort(key=lambda place: (-word.count(word[place]), word.index(word[place])))
    return places
