"""From what a tree file says of its folding to today's one set of rules, and back.

The first rules of folding knew no language's own letters: Spanish ñ lost its tilde, and Japanese kana stayed
apart. A file without "folding": 2 was made by those. It is loaded with the plain variant of its language,
such as es-x-plain, which today's rules fold in just that way.
"""

from typing import Any

from guesstree.player.errors import InputError
from guesstree.player.rules.folding import PLAIN, minds_own_letters
from guesstree.player.rules.game import Game


def loaded_language(stored: dict[str, Any]) -> str | None:
    """`Game.language` for the "game" of a file."""
    language: str | None = stored.get("language")
    folding = stored.get("folding", 1)
    if type(folding) is not int or folding not in (1, 2):
        raise InputError(f"the rules of folding numbered {folding!r:.40} are unknown; upgrade guesstree")
    is_plain = folding == 1 and minds_own_letters(language, stored.get("fold_accents", False))
    return f"{language}{PLAIN}" if is_plain else language


def stored_folding(game: Game) -> dict[str, Any]:
    """The "language" and the "folding" that stand for `Game.language` in a file."""
    return {
        "language": game.language and game.language.removesuffix(PLAIN),
        "folding": 2 if minds_own_letters(game.language, game.fold_accents) else 1,
    }
