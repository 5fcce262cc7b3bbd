"""Two trees side by side: their counts, how their games differ, and the secrets on which they do."""

from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from guesstree.player.errors import InputError, RuleNeededError, VerificationError
from guesstree.player.rules.game import Game, withheld
from guesstree.player.rules.listed import name_of
from guesstree.player.tree.model import Counts, Tree
from guesstree.player.tree.verifier import verify
from guesstree.player.tree.walk import walk


@dataclass(frozen=True)
class Difference:
    """A secret that one tree finds sooner, with the guesses that each plays against it."""

    secret: str
    a: tuple[str, ...]
    b: tuple[str, ...]


@dataclass(frozen=True)
class Comparison:
    """Everything here is counted again from the two trees. `a` and `b` are each for the tree's own game."""

    a: Counts
    b: Counts
    unlike: dict[str, str]
    """Each way in which the games differ, such as "mode", with a phrase. It is empty for the same game."""
    shared: int
    """How many answers both games have."""
    shared_totals: tuple[int, int]
    """The guesses that each tree takes over those answers, without weights."""
    sooner: tuple[int, int]
    """How many of those answers each tree finds sooner than the other."""
    differences: tuple[Difference, ...] = field(repr=False)
    """Those answers, with the widest gap first, and among equal gaps the heaviest in `a`."""


def compare_trees(a: Tree, b: Tree) -> Comparison:
    """Compare two trees, of one game or of two. Raises VerificationError if either is faulty."""
    counts = _recount(a, "A"), _recount(b, "B")
    in_a, in_b = _guesses_by_secret(a), _guesses_by_secret(b)
    shared = [secret for secret in a.game.answers if secret in in_b]
    gaps = {secret: gap for secret in shared if (gap := len(in_a[secret]) - len(in_b[secret]))}
    weights = a.game.weight_by_answer()
    widest_first = sorted(gaps, key=lambda secret: (-abs(gaps[secret]), -weights[secret]))
    return Comparison(
        *counts,
        unlike=dict(_unlike(a.game, b.game)) | dict(_unlike_replies(a.game, b.game, shared, in_a, in_b)),
        shared=len(shared),
        shared_totals=(sum(len(in_a[each]) for each in shared), sum(len(in_b[each]) for each in shared)),
        sooner=(sum(gap < 0 for gap in gaps.values()), sum(gap > 0 for gap in gaps.values())),
        differences=tuple(Difference(secret, in_a[secret], in_b[secret]) for secret in widest_first),
    )


def _recount(tree: Tree, name: str) -> Counts:
    if not isinstance(tree, Tree):
        raise InputError(f"{name} must be a tree, as load_tree returns it, and not {tree!r:.60}")
    try:
        return verify(tree)
    except VerificationError as error:
        raise VerificationError(f"tree {name} is faulty: {error}") from None


def _guesses_by_secret(tree: Tree) -> dict[str, tuple[str, ...]]:
    found = {}
    for visit in walk(tree):
        played = [guess for guess, _ in visit.history]
        played += [visit.node["guess"]] if "guess" in visit.node else []
        found.update(dict.fromkeys(visit.found, tuple(played)))
    return found


def _unlike(a: Game, b: Game) -> Iterator[tuple[str, str]]:
    for name in ("answers", "guesses"):
        ours, theirs = set(getattr(a, name)), set(getattr(b, name))
        if ours != theirs:
            yield name, _apart(ours, theirs)
    in_a, in_b = a.weight_by_answer(), b.weight_by_answer()
    if unequal := sum(weight != in_b.get(secret, weight) for secret, weight in in_a.items()):
        one_side = "" if a.weights and b.weights else f"only {'A' if a.weights else 'B'} has any"
        yield "weights", one_side or f"they differ for {unequal} of the answers that both have"
    for name in ("feedback", "letters", "mode", "finish", "max_guesses", "objective"):
        if (first := getattr(a, name)) != (second := getattr(b, name)):
            yield name, f"{first or 'none'} in A, and {second or 'none'} in B"
    if a.digraphs != b.digraphs:
        yield "digraphs", _apart(set(a.digraphs), set(b.digraphs))
    if (barred := withheld(a)) != (others := withheld(b)):
        yield "withheld", _apart(barred, others)


def _unlike_replies(
    a: Game, b: Game, shared: list[str], *played: dict[str, tuple[str, ...]]
) -> Iterator[tuple[str, str]]:
    """Two tables, or two rules of the user's, may differ. Rules are tried on the trees' own moves."""
    if a.feedback != b.feedback or a.rule.by_features:
        return
    guesses = set(a.guesses).intersection(b.guesses)
    for secret in shared:
        tried = guesses if a.table else guesses.intersection(chain(*(each[secret] for each in played)))
        for guess in sorted(tried):
            with suppress(RuleNeededError):
                if (first := a.reply(guess, secret)) != (second := b.reply(guess, secret)):
                    cause = f"{secret!r} gives {guess!r} the reply {first!r} in A, and {second!r} in B"
                    yield "feedback", cause
                    return
    if a.scorer and b.scorer and name_of(a.scorer) != name_of(b.scorer):
        yield "feedback", f"the rule {name_of(a.scorer)} in A, and {name_of(b.scorer)} in B"


def _apart(a: Set[str], b: Set[str]) -> str:
    return ", and ".join(f"{len(own)} only in {name}" for name, own in (("A", a - b), ("B", b - a)) if own)
