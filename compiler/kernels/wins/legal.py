"""Which guesses a tree may play: those that the mode allows, less the withheld ones.

A guess that tells nothing is never played: it uses up a guess, and can only narrow what is legal.
"""

from guesstree.compiler.kernels.common.game import mark_guess, reply_to_marked
from guesstree.compiler.kernels.common.views import is_withheld
from guesstree.compiler.kernels.wins.state import HARD, STRICT, Part, Search, View
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i64s


@inlined
def _keeps_hints(s: Search, view: View, guess: int, answer: int, columns: I32s) -> int:
    """Hard mode: a legal guess has each feature that the last one shared with the secret."""
    top, legal, count = s.top, claim_i64s(s, s.words), 0
    for word in range(s.words):
        legal[word] = -1
    for i in range(guess * s.feature_count, (guess + 1) * s.feature_count):
        holders = s.holders + s.features[i] * s.words
        if s.features[i] < s.answer_features and holders[answer >> 6] >> (answer & 63) & 1:
            for word in range(s.words):
                legal[word] &= holders[word]
    for column in range(view.width):
        other = view.guess[column]
        columns[count] = column
        count += legal[other >> 6] >> (other & 63) & 1
    s.top = top
    return count


@inlined
def _fits_by_features(s: Search, view: View, guess: int, answer: int, columns: I32s) -> int:
    """Strict mode: a legal guess, as the secret, would give the last one the same reply."""
    mark_guess(s, guess, True)
    reply, count = reply_to_marked(s, answer), 0
    for column in range(view.width):
        columns[count] = column
        count += reply_to_marked(s, view.guess[column]) == reply
    mark_guess(s, guess, False)
    return count


@kernel
def list_legal(s: Search, view: View, part: Part, guess: int, columns: I32s) -> int:
    """Write the columns that stay legal after a guess has left this part, and return their number."""
    answer, count = view.answer[part.members[0]], 0
    s.work += view.width * (4 if s.mode == HARD else 16)
    if s.mode == HARD:
        return _keeps_hints(s, view, guess, answer, columns)
    if s.mode == STRICT:
        return _fits_by_features(s, view, guess, answer, columns)
    reply, fits = s.root.cells[answer * s.root.stride + guess], s.fits + guess * s.fits_stride
    for column in range(view.width):
        columns[count] = column
        count += fits[view.guess[column]] == reply
    return count


@inlined
def may_play(s: Search, view: View, part: Part, column: int, last_resort: bool) -> bool:
    """Whether a tree may play a legal guess that tells some candidates apart."""
    if not last_resort:
        return not is_withheld(s, view, column)
    owner, i = s.owners[view.guess[column]], 0
    while i < part.size and view.answer[part.members[i]] != owner:
        i += 1
    return i < part.size
