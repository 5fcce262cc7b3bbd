"""From a word as it is written to the word as a game holds it."""

import unicodedata

from guesstree.player.errors import InputError

_TURKISH = {"I": "ı"}  # noqa: RUF001
_SPECIAL_LETTERS = {
    "tr": _TURKISH,
    "az": _TURKISH,
    "el": {"ς": "σ"},  # noqa: RUF001
    "he": dict(zip("ךםןףץ", "כמנפצ", strict=True)),
}
_ALIASES = {"tur": "tr", "aze": "az", "ell": "el", "gre": "el", "gr": "el", "heb": "he", "iw": "he"}


def is_language(code: str) -> bool:
    """Whether this has the form of an ISO 639 code: two or three small letters."""
    return len(code) in (2, 3) and code.isascii() and code.isalpha() and code.islower()


def language_code(language: str | None) -> str | None:
    """The bare code of a language that is given as tr, TR, tur, tr-TR or tr_TR."""
    if language is None:
        return None
    code = language.replace("_", "-").partition("-")[0].lower() if isinstance(language, str) else ""
    if not is_language(code):
        raise InputError(f"the language must be a code such as tr, el or he, not {language!r:.40}")
    return _ALIASES.get(code, code)


def fold(text: str, language: str | None = None, fold_accents: bool = False) -> str:
    """Text composed (NFC) and in lower case, with as many letters as before."""
    special = _SPECIAL_LETTERS.get(language or "", {})
    if text.isascii() and not special:
        return text.lower()
    text = unicodedata.normalize("NFC", text)
    # Letter by letter, because str.lower() makes two letters of İ, and treats a final Σ as another letter.
    table = {ord(letter): special.get(letter) or letter.lower()[0] for letter in set(text)}
    if fold_accents:
        table = {code: _without_accents(letter) for code, letter in table.items()}
    return unicodedata.normalize("NFC", text.translate(table))


def _without_accents(letter: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", letter) if not unicodedata.combining(part))
