"""Trees of random guesses for small games of a user's rule. Nothing here is borrowed from the product."""

from collections import Counter
from math import inf

from brute_force import hears

from guesstree.player import Result, Tree

_DEEPEST = 12


class StuckError(Exception):
    """The guesses so far have left candidates that no guess may tell apart."""


def random_tree(game, rng):
    """A tree with true counts that claims nothing more, and whether it keeps the rules. May raise StuckError.

    Now and then it plays any word at all, which may be illegal, withheld or useless.
    """
    hear, nodes, taken, faults = hears(game), [], {}, []
    withheld = {w for w in game.guesses if w in game.avoid or w not in (game.suggest or game.guesses)}

    def splits(guess, candidates):
        return len({hear(guess, secret) for secret in candidates}) > 1

    def grow(candidates, legal, depth):
        index = len(nodes)
        if game.finish == "identify" and not any(splits(guess, candidates) for guess in game.guesses):
            nodes.append({"words": candidates})
            taken.update(dict.fromkeys(candidates, depth))
            return index
        telling = [guess for guess in legal if candidates == [guess] or splits(guess, candidates)]
        useful = [g for g in telling if g not in withheld] or [g for g in telling if g in candidates]
        if not useful or depth == _DEEPEST:
            raise StuckError
        guess = rng.choice(game.guesses if rng.random() < 0.1 else useful)
        faults.append(guess not in (useful if withheld else legal))
        nodes.append({"guess": guess, "next": {}})
        for reply in sorted({hear(guess, secret) for secret in candidates}, key=str):
            if reply == "win":
                taken[guess] = depth + 1
                continue
            part = [secret for secret in candidates if hear(guess, secret) == reply]
            later = [word for word in legal if game.mode == "normal" or hear(guess, word) == reply]
            nodes[index]["next"][reply[1]] = grow(part, later, depth + 1)
        return index

    grow(list(game.answers), game.guesses, 0)
    result = _result(game, nodes[0].get("guess"), taken)
    is_too_deep = game.objective != "wins" and result.worst > (game.max_guesses or inf)
    return Tree(game, result, nodes), not (any(faults) or is_too_deep)


def _result(game, first, taken):
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    total, whole, wins = sum(weight[word] * taken[word] for word in taken), sum(weight.values()), {}
    if game.objective == "wins":
        found = sum(weight[word] for word in taken if taken[word] <= game.max_guesses)
        wins = {"wins": found, "wins_bound": whole}
    counts = len(taken), first, total, total / whole, max(taken.values()), dict(Counter(taken.values()))
    return Result(*counts, proven=False, forced_first=False, lower_bound=0, worst_lower_bound=0, **wins)
