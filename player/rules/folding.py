"""From a word as it is written to the word as a game holds it."""

import re
import unicodedata

from guesstree.player.errors import InputError
from guesstree.player.rules.letters import join_syllables

PLAIN = "-x-plain"
"""After a language's code: its capitals are folded as usual, but none of its own letters is spared."""

_TURKISH = {"I": "ı"}  # noqa: RUF001
_SPECIAL_LETTERS = {
    **dict.fromkeys(("tr", "az", f"tr{PLAIN}", f"az{PLAIN}"), _TURKISH),
    "el": {"ς": "σ"},  # noqa: RUF001
    "he": dict(zip("ךםןףץ", "כמנפצ", strict=True)),
    # Katakana stand 96 code points after their hiragana.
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
    return bool(re.fullmatch(f"[a-z]{{2,3}}({PLAIN})?", code))


def language_code(language: str | None) -> str | None:
    """The bare code of a language that is given as tr, TR, tur, tr-TR or tr_TR."""
    if language is None or (isinstance(language, str) and is_language(language)):
        return _ALIASES.get(language or "", language)
    code = language.replace("_", "-").partition("-")[0].lower() if isinstance(language, str) else ""
    if not is_language(code):
        raise InputError(f"the language must be a code such as tr, el or he, not {language!r:.40}")
    return _ALIASES.get(code, code)


def is_known(language: str) -> bool:
    """Whether folding knows which letters are a language's own. The last few here have none with a mark."""
    return language in (*OWN_LETTERS, *NO_ACCENTS, *_SPECIAL_LETTERS, "en", "fr", "it", "nl", "pt")


def minds_own_letters(language: str | None, fold_accents: bool) -> bool:
    """Whether a language is folded otherwise than its plain variant."""
    return language in ("ja", "ca") or (fold_accents and (language in OWN_LETTERS or language in NO_ACCENTS))


def fold(text: str, language: str | None = None, fold_accents: bool = False, letters: str = "points") -> str:
    """Text composed (NFC) and in lower case. Where `letters` are jamo, loose ones become syllables."""
    special = _SPECIAL_LETTERS.get(language or "", {})
    if text.isascii() and not special:
        return text.lower()
    if language == "ja":
        text = re.sub("[\uff66-\uff9f]+", lambda narrow: unicodedata.normalize("NFKC", narrow[0]), text)
    text = unicodedata.normalize("NFC", text)
    # Letter by letter, because str.lower() makes two letters of İ, and treats a final Σ as another letter.
    table = {ord(letter): special.get(letter) or letter.lower()[0] for letter in set(text)}
    if fold_accents and language not in NO_ACCENTS:
        own = OWN_LETTERS.get(language or "", "")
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
