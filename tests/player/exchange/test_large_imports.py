"""A file that is far too large for its game is refused at its first fault, on the right line."""

import pytest

from guesstree.player import Game, InputError
from guesstree.player.exchange.formats import import_tree

GAME = Game(("aa", "ab"), ("aa", "ab", "cc"))
MANY = 300_000
CASES = {
    "blank lines": ("\n" * MANY, "it holds no games"),
    "filler": ("\n# a\n,;\n" * MANY + "zz\n", f"line {3 * MANY + 1}: 'zz' is not in the guess list"),
    "one long game": ("cc," * MANY + "aa", "line 1: a game has over 2,002 guesses"),
    "one long selby game": ("cc BB1\n".strip() + " cc BB2" * MANY, "line 1: a game has over 2,002 guesses"),
    "a long array": ('{"a":[' + "[]," * MANY, "line 1: the file holds far more than a strategy"),
    "comments": ("{" + "//\n" * MANY + "?", f"line {MANY + 1}: expected a key"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_large_file_is_refused(tmp_path, case):
    text, cause = CASES[case]
    (tmp_path / "strategy").write_text(text)
    with pytest.raises(InputError, match=cause):
        import_tree(tmp_path / "strategy", GAME)
