"""The naive twin of the search for wins: every guess everywhere. It borrows nothing from the product."""

from functools import cache
from math import inf

from brute_force import hears, keeps_hints


def most_wins(game, first=None, legal=None):
    """The most weight that a tree finds within the game's cap, or None if no tree can finish the game.

    `first` is an opener, or a tuple of several. `legal` is the guesses that earlier moves have left legal.
    """
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    hear, suggested = hears(game), game.guesses if game.suggest is None else game.suggest
    withheld = {word for word in game.guesses if word in game.avoid or word not in suggested}

    def tells(guess, candidates):
        return len({hear(guess, secret) for secret in candidates}) > 1

    def playable(candidates, legal, left):
        useful = (guess for guess in legal if candidates == (guess,) or tells(guess, candidates))
        if withheld:
            useful = list(useful)
            return [g for g in useful if g not in withheld] or [g for g in useful if g in candidates]
        return legal if left > 0 else useful  # Past the cap a wasted guess would never end.

    @cache
    def still_legal(legal, guess, reply):
        if game.mode == "hard":
            return tuple(word for word in legal if keeps_hints(word, guess, reply))
        return tuple(word for word in legal if hear(guess, word) == reply)

    @cache
    def wins(candidates, legal, left, forced):
        """`left` is -1 once the cap has been passed."""
        if game.finish == "identify" and not any(tells(guess, candidates) for guess in game.guesses):
            return sum(map(weight.get, candidates)) if left >= 0 else 0
        if forced and forced[0] not in legal:
            return -inf
        if game.finish == "guess" and left <= 0:
            return 0  # The candidates can always be played one by one.
        if game.finish == "guess" and left == 1:
            last = forced[:1] or playable(candidates, legal, left) if forced or withheld else candidates
            return max((weight[guess] for guess in last if guess in candidates), default=0)
        best = -inf
        for guess in forced[:1] or playable(candidates, legal, left):
            parts = {}
            for secret in candidates:
                parts.setdefault(hear(guess, secret), []).append(secret)
            found = weight[guess] if parts.pop("win", None) else 0
            for reply, part in parts.items():
                later = legal if game.mode == "normal" else still_legal(legal, guess, reply)
                found += wins(tuple(part), later, max(left - 1, -1), forced[1:])
            best = max(best, found)
            if left <= 0 and best == 0:
                break
        return best

    opening = (first,) if isinstance(first, str) else first or ()
    best = wins(game.answers, game.guesses if legal is None else legal, game.max_guesses, opening)
    return None if best == -inf else best
