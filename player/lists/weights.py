"""From the weights that people have to the positive integers that the search needs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from numbers import Integral, Real
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.rules.checks import MAX_WEIGHT_SUM
from guesstree.player.rules.folding import fold

# Decimal arithmetic that drops no digit, whatever context the calling program has set.
_EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_EVEN, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
_MAX_EXPONENT = 1000  # Beyond the range of any float.


class Scaled(NamedTuple):
    """Integer weights: the given ones times 10**power. Some may be rounded, and some raised to 1."""

    weights: dict[str, int]
    power: int
    rounded: int
    raised: int

    def explain(self) -> str | None:
        """A line for the user, unless the weights are as given."""
        if not self.rounded:
            exact = f"The weights are multiplied by 10**{self.power}, exactly; totals are in those units."
            return exact if self.power else None
        raised = f", {self.raised} of them up to the least weight of 1" if self.raised else ""
        return (
            f"The weights are multiplied by 10**{self.power}, and {self.rounded} of {len(self.weights)} are "
            f"then rounded{raised}; the totals, bounds and proof are for the rounded weights."
        )


def scale_weights(
    answers: Sequence[str], weights: Mapping[str, object], folded: Callable[[str], str] = fold
) -> Scaled:
    """Each answer's weight as an integer. An answer of weight zero is left out, as are other words.

    The factor is the least power of ten, from 1 up, that makes every weight whole. If the sum would then
    pass the limit, it is the greatest power of ten at which the rounded weights, each at least 1, fit.
    """
    given = above_zero(_weights_of(answers, weights, folded))
    whole_at = max(0, *(_decimal_places(weight) for weight in given.values()))
    heaviest = max(given.values())
    power = min(whole_at, len(str(MAX_WEIGHT_SUM)) - 1 - heaviest.adjusted())
    while sum((scaled := _scale(given, power)).weights.values()) > MAX_WEIGHT_SUM:
        power -= 1
    return scaled


def gather_weights(pairs: Iterable[tuple[str, object]]) -> dict[str, Decimal]:
    """Checked weights by word. A word may come again only with the same weight."""
    weights: dict[str, Decimal] = {}
    for word, given in pairs:
        weight = _number(word, given)
        if (earlier := weights.setdefault(word, weight)) != weight:
            raise InputError(f"{word!r} has two different weights, {earlier} and {weight}; keep one")
    return weights


def above_zero(weights: dict[str, Decimal]) -> dict[str, Decimal]:
    """The weights of the words that can be the secret."""
    if not any(weights.values()):
        raise InputError("every weight is 0, so no word can be the secret")
    return {word: weight for word, weight in weights.items() if weight}


def _weights_of(
    answers: Sequence[str], weights: Mapping[str, object], folded: Callable[[str], str]
) -> dict[str, Decimal]:
    # A Series of pandas is no Mapping, but has its items.
    if not hasattr(weights, "items") or not all(isinstance(word, str) for word, _ in weights.items()):
        raise InputError("the weights must be a mapping from word to number")
    wanted = set(answers)
    pairs = ((folded(word.strip()), weight) for word, weight in weights.items())
    found = gather_weights(pair for pair in pairs if pair[0] in wanted)
    if missing := [word for word in answers if word not in found]:
        raise InputError(f"the answer {missing[0]!r} has no weight")
    return {word: found[word] for word in answers}


def _number(word: str, given: object) -> Decimal:
    """A float counts as the decimal that it prints as, so 0.1 is one tenth."""
    if isinstance(given, Decimal):
        weight = given
    elif isinstance(given, bool) or not isinstance(given, Real):
        raise InputError(f"the weight of {word!r} must be a number, not {given!r:.40}")
    else:
        weight = Decimal(int(given) if isinstance(given, Integral) else repr(float(given)))
    if not weight.is_finite():
        raise InputError(f"the weight of {word!r} must be a finite number, not {weight}")
    if weight < 0:
        raise InputError(f"the weight of {word!r} must be 0 or more, not {weight}")
    if weight and abs(weight.adjusted()) > _MAX_EXPONENT:
        raise InputError(f"the weight of {word!r} is out of range, at {weight:.1e}")
    return weight


def _decimal_places(weight: Decimal) -> int:
    return -int(weight.normalize(_EXACT).as_tuple().exponent)


def _scale(given: dict[str, Decimal], power: int) -> Scaled:
    exact = {word: weight.scaleb(power, _EXACT) for word, weight in given.items()}
    nearest = {word: int(_EXACT.to_integral_value(weight)) for word, weight in exact.items()}
    return Scaled(
        weights={word: max(weight, 1) for word, weight in nearest.items()},
        power=power,
        rounded=sum(nearest[word] != exact[word] for word in given),
        raised=sum(weight == 0 for weight in nearest.values()),
    )
