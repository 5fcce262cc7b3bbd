"""The part of a thread's state that the kernels for trees have in common.

Answers are numbered heaviest first. Most games have *own columns*: the guesses are numbered with the answers
first, so an answer's id is also its id as a guess, and that guess tells it from every other answer. A table
of questions has none, nor has a user's rule under `identify`. There the two numberings are unrelated, no
guess wins, and it may be that no legal guess splits a position.
"""

from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import I32s, U16s


class TreeThread(Thread):
    cell_bytes: int
    final: int  # 1 if the secret must be played, else 0
    mode: int  # its place in `Mode`
    own_columns: int  # 1 if each answer is also the guess of the same id; always so if `final`
    owners: I32s  # for each guess, the answer that it is a word of, or -1
    fits: U16s  # without features, in strict mode: for each guess, each guess's reply to it as the secret
    features: I32s  # `feature_count` for each guess; see `compiler/tables/features.py`
    values: I32s  # what each of them adds to the reply
    feature_count: int
    answer_features: int  # features below this are held by some answer
    reveals: int  # 1 if a reply tells which features are shared, and not only how many
    withheld: I32s  # for each guess, 1 if it is played only as a last resort
    withholds: int  # 1 if any guess is withheld
    feature_value: I32s  # this thread's own, for each feature; all zero between uses


@inlined
def mark_guess(s: TreeThread, guess: int, is_marked: bool) -> None:
    """Put the values of a guess's features in `feature_value`, or take them out again."""
    for i in range(guess * s.feature_count, (guess + 1) * s.feature_count):
        s.feature_value[s.features[i]] = s.values[i] if is_marked else 0


@inlined
def reply_to_marked(s: TreeThread, word: int) -> int:
    """The code of the reply that a word, as the secret, would give to the marked guess."""
    reply = 0
    for i in range(word * s.feature_count, (word + 1) * s.feature_count):
        reply += s.feature_value[s.features[i]]
    return reply
