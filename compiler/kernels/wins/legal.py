"""Which guesses a tree may play: those that the mode allows, less the withheld ones.

A withheld word may be played if it is a candidate, and no other legal guess tells the candidates apart. A
guess that tells nothing is never played: it uses up a guess, and can only narrow what is legal.
"""

from guesstree.compiler.kernels.wins.parts import tells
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
def _reply(s: Search, word: int) -> int:
    reply = 0
    for i in range(word * s.feature_count, (word + 1) * s.feature_count):
        reply += s.feature_tally[s.features[i]]
    return reply


@inlined
def _fits_by_features(s: Search, view: View, guess: int, answer: int, columns: I32s) -> int:
    """Strict mode: a legal guess, as the secret, would give the last one the same reply."""
    first, count = guess * s.feature_count, 0
    for i in range(first, first + s.feature_count):
        s.feature_tally[s.features[i]] = s.values[i]
    reply = _reply(s, answer)
    for column in range(view.width):
        columns[count] = column
        count += _reply(s, view.guess[column]) == reply
    for i in range(first, first + s.feature_count):
        s.feature_tally[s.features[i]] = 0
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
def is_free(s: Search, view: View, column: int) -> bool:
    return s.withholds == 0 or s.withheld[view.guess[column]] == 0


@kernel
def is_last_resort(s: Search, view: View, part: Part) -> bool:
    """Whether words are withheld, and no other guess of the view tells the candidates apart."""
    column = 0 if s.withholds else view.width
    while column < view.width and not (is_free(s, view, column) and tells(view, part, column)):
        column += 1
    return s.withholds != 0 and column == view.width


@inlined
def may_play(s: Search, view: View, part: Part, column: int, last_resort: bool) -> bool:
    """Whether a tree may play a legal guess that tells some candidates apart."""
    if not last_resort:
        return is_free(s, view, column)
    owner, i = s.owners[view.guess[column]], 0
    while i < part.size and view.answer[part.members[i]] != owner:
        i += 1
    return i < part.size
