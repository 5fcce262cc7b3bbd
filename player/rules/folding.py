"""From a word as it is written to the word as a game holds it."""

import re
import unicodedata

from guesstree.player.errors import InputError
from guesstree.player.rules.letters import join_syllables

FOLDINGS = (1, 2)
"""The editions of these rules. A tree records its own, so that it goes on folding as its lists were folded.

Edition 2 adds a language's own letters, Japanese kana and the Catalan middle dot.
"""

_TURKISH = {"I": "ı"}  # noqa: RUF001
_SPECIAL_LETTERS = {
    "tr": _TURKISH,
    "az": _TURKISH,
    "el": {"ς": "σ"},  # noqa: RUF001
    "he": dict(zip("ךםןףץ", "כמנפצ", strict=True)),
}
# What edition 2 adds. Katakana stand 96 code points after their hiragana.
_MORE_SPECIAL_LETTERS = {
    "ja": {chr(code): chr(code - 96) for code in (*range(0x30A1, 0x30F7), 0x30FD, 0x30FE)},
    "ca": {"ŀ": "l·", "Ŀ": "l·"},
}
# The letters with marks that an alphabet counts as letters of their own, which folding accents leaves alone.
OWN_LETTERS = {
    **dict.fromkeys(("ru", "bg", "mn", "kk", "tt", "ky"), "й"),
    **dict.fromkeys(("da", "no", "nb", "nn"), "å"),
    **dict.fromkeys(("es", "gl", "eu", "tl", "fil", "br"), "ñ"),
    **dict.fromkeys(("hr", "bs", "sr"), "čćšž"),
    **dict.fromkeys(("fa", "ur"), "آ"),
    "az": "çğöşü",
    "be": "йў",
    "ca": "ç",
    "cs": "čřšž",
    "de": "äöü",
    "eo": "ĉĝĥĵŝŭ",
    "et": "äõöüšž",
    "fi": "åäö",
    "fo": "áíóúý",
    "hu": "öőüű",
    "is": "áéíóúýö",
    "lt": "ąčęėįšųūž",
    "lv": "āčēģīķļņšūž",
    "mk": "ѓќ",
    "mt": "ċġż",
    "pl": "ąćęńóśźż",
    "ro": "ăâîșțşţ",
    "sk": "äčôšž",
    "sl": "čšž",
    "sq": "çë",
    "sv": "åäö",
    "tk": "äçňöşüýž",
    "tr": "çğöşü",
    "uk": "йї",
    "vi": "ăâêôơư",
}
# In the scripts of these languages a mark is a vowel, a tone or a voicing, and never an accent.
NO_ACCENTS = frozenset("as bn bo gu hi ja km kn lo ml mr my ne or pa sa si ta te th".split())  # noqa: SIM905
_OTHER_CODES = {
    "az": "aze",
    "ca": "cat",
    "de": "deu ger",
    "el": "ell gre gr",
    "es": "spa",
    "he": "heb iw",
    "ja": "jpn jp",
    "ru": "rus",
    "sv": "swe",
    "tr": "tur",
    "uk": "ukr ua",
}
_ALIASES = {other: code for code, others in _OTHER_CODES.items() for other in others.split()}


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


def is_known(language: str) -> bool:
    """Whether folding knows which letters are a language's own. The last few here have none with a mark."""
    return language in (*OWN_LETTERS, *NO_ACCENTS, *_SPECIAL_LETTERS, "en", "fr", "it", "nl", "pt")


def folding_for(language: str | None, fold_accents: bool) -> int:
    """The edition for a new list: the first one that folds it as the latest does."""
    keeps_letters = fold_accents and (language in OWN_LETTERS or language in NO_ACCENTS)
    return 2 if keeps_letters or language in _MORE_SPECIAL_LETTERS else 1


def fold(
    text: str,
    language: str | None = None,
    fold_accents: bool = False,
    folding: int = 1,
    letters: str = "points",
) -> str:
    """Text composed (NFC) and in lower case. Where `letters` are jamo, loose ones become syllables."""
    special = _SPECIAL_LETTERS.get(language or "", {})
    if text.isascii() and not special:
        return text.lower()
    own = ""
    if folding > 1:
        special = _MORE_SPECIAL_LETTERS.get(language or "", special)
        own = OWN_LETTERS.get(language or "", "")
        fold_accents = fold_accents and language not in NO_ACCENTS
        if language == "ja":
            text = re.sub("[\uff66-\uff9f]+", lambda narrow: unicodedata.normalize("NFKC", narrow[0]), text)
    text = unicodedata.normalize("NFC", text)
    # Letter by letter, because str.lower() makes two letters of İ, and treats a final Σ as another letter.
    table = {ord(letter): special.get(letter) or letter.lower()[0] for letter in set(text)}
    if fold_accents:
        table = {code: _without_accents(letter, own) for code, letter in table.items()}
    text = unicodedata.normalize("NFC", text.translate(table))
    return join_syllables(text) if letters == "jamo" else text


def _without_accents(letter: str, own: str) -> str:
    """A mark stays if it makes one of the `own` letters, so Vietnamese ấ loses its tone and is â."""
    parts = unicodedata.normalize("NFD", letter)
    return "".join(
        part
        for part in parts
        if not unicodedata.combining(part) or unicodedata.normalize("NFC", parts[0] + part) in own
    )
