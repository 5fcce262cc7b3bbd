"""A plain solver for games of a few hundred answers. It borrows nothing from the product.

It is the brute force with two savings. A guess that tells nothing is not tried, and a guess is given up once
it cannot beat the best so far. No cutoff is passed down, so all that it remembers is exact.
"""

from collections import Counter
from functools import cache, lru_cache
from math import inf
from operator import itemgetter

from brute_force import score

WIN = "win"


@lru_cache(maxsize=2000)
def _replies(feedback, finish, guess, secrets):
    """What each secret says to a guess, as text, which is quick to compare."""
    return {s: WIN if finish == "guess" and s == guess else str(score(feedback, guess, s)) for s in secrets}


class Reference:
    """Candidates are a tuple of words, and the legal guesses a frozenset."""

    def __init__(self, game):
        self.game, self.guesses = game, frozenset(game.guesses)
        self.weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
        self.withheld = self.guesses.difference(game.suggest or game.guesses).union(game.avoid)
        self.final = int(game.finish == "guess")  # the guess that plays the secret
        self.anagrams_stay_together = game.feedback == "jotto" and not self.final
        for name in "replies", "allowed", "having", "floor", "cost":
            setattr(self, name, cache(getattr(self, name)))

    def replies(self, guess):
        return _replies(self.game.feedback, self.game.finish, guess, self.game.answers)

    def split(self, candidates, guess):
        parts, replies = {}, self.replies(guess)
        for secret in candidates:
            parts.setdefault(replies[secret], []).append(secret)
        return {reply: tuple(part) for reply, part in parts.items() if reply != WIN}

    def having(self, letter, place=None, copies=1):
        if place is None:
            return frozenset(word for word in self.guesses if word.count(letter) >= copies)
        return frozenset(word for word in self.guesses if word[place] == letter)

    def allowed(self, guess, reply):
        """The guesses that hard or strict mode allows after one move."""
        if self.game.mode == "strict":
            replies = _replies(self.game.feedback, self.game.finish, guess, self.game.guesses)
            return frozenset(word for word in self.guesses if replies[word] == reply)
        marks = [int(sign) for sign in reply if sign.isdigit()]
        shown = Counter(letter for letter, mark in zip(guess, marks, strict=True) if mark)
        return self.guesses.intersection(
            *(self.having(letter, place) for place, letter in enumerate(guess) if marks[place] == 2),
            *(self.having(letter, None, copies) for letter, copies in shown.items()),
        )

    def options(self, candidates, legal, left, forced=None):
        """Each guess worth making, after the least that it could cost.

        At best the heaviest of each part needs no guess to single it out, and the others need one.
        """
        ordered = sorted(candidates, key=self.weight.get)
        weights, heard = [self.weight[word] for word in ordered], itemgetter(*ordered, ordered[-1])
        most, is_last = (2 + self.final) * sum(weights), left <= 1 + self.final
        usual = [word for word in ordered[::-1] if word not in self.withheld]
        usual += legal.difference(candidates, self.withheld)
        for guesses in [[forced]] if forced else [usual, candidates]:
            found = False
            for guess in guesses:
                heaviest = dict(zip(heard(self.replies(guess)), weights, strict=False))
                if forced or len(heaviest) > 1 or WIN in heaviest:
                    found = True
                    if self.anagrams_stay_together:
                        yield sum(weights), guess
                    elif is_last and len(heaviest) < len(candidates):
                        yield inf, guess
                    else:
                        yield most - sum(heaviest.values()) - heaviest.get(WIN, 0), guess
            if found:  # So a withheld word is played only as a candidate, and as a last resort.
                return

    def floor(self, candidates, legal, left):
        """No tree costs less, by looking one guess ahead."""
        if not self.final and not any(self.options(candidates, legal, left)):
            return 0
        if left == 0:
            return inf
        weights = [self.weight[word] for word in candidates]
        ideal, least = sum(weights) + self.final * (sum(weights) - max(weights)), inf
        for hope, _ in self.options(candidates, legal, left):
            if (least := min(least, hope)) == ideal:
                break
        return least

    def cost(self, candidates, legal, left, forced=None):
        """The least total of these candidates within `left` guesses, or infinity."""
        if (floor := self.floor(candidates, legal, left)) == 0 or left == 0:
            return floor
        best = inf
        for hope, guess in sorted(self.options(candidates, legal, left, forced)):
            if hope >= best:
                break
            best = min(best, self.cost_of(guess, candidates, legal, left, best))
        return best

    def cost_of(self, guess, candidates, legal, left, best):
        """A guess's cost, or infinity once it cannot beat `best`."""
        parts, total = [], sum(map(self.weight.get, candidates))
        for reply, part in self.split(candidates, guess).items():
            if len(part) == 1 and left > 1:
                total += self.final * self.weight[part[0]]
            else:
                after = legal if self.game.mode == "normal" else legal & self.allowed(guess, reply)
                parts.append((part, after, min(left - 1, len(part) + 1)))
        total += sum(self.floor(*part) for part in parts)
        for part in sorted(parts, key=lambda part: len(part[0])):
            if total >= best:
                return inf
            total += self.cost(*part) - self.floor(*part)
        return total

    def least_total(self, cap, first=None):
        return self.cost(self.game.answers, self.guesses, cap, first)

    def optimum(self, first=None):
        """The least total for the game's objective, and the least worst. None if no tree fits the cap."""
        cap = min(self.game.max_guesses or inf, len(self.game.answers) + 1)
        worst = next((depth for depth in range(cap + 1) if self.least_total(depth, first) < inf), None)
        if worst is None:
            return None
        return self.least_total(worst if self.game.objective == "minimax" else cap, first), worst
