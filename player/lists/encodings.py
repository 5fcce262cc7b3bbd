"""From a list's file, or standard input, to its text."""

import codecs
import io
import os
import re
import sys
import zlib

from guesstree.player.errors import InputError
from guesstree.player.files import StrPath
from guesstree.player.lists.bundled import LIST_NAMES
from guesstree.player.lists.options import MAX_BYTES, ListOptions, Note

_BOMS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"PK\3\4": "a zip archive or a workbook",
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\xfd7zXZ": "xz",
}
_NOT_WESTERN = {
    "tr": "cp1254",
    "az": "cp1254",
    "el": "cp1253",
    "he": "cp1255",
    "ru": "cp1251",
} | dict.fromkeys(("pl", "cs", "sk", "sl", "hr", "hu", "ro"), "cp1250")
_SAMPLE = 2**20


def read_limited(path: StrPath) -> bytes:
    """The content of a file, or for "-" of standard input, up to one byte past the limit."""
    name = os.fspath(path)
    try:
        if path == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed")
            content = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_BYTES + 1)
            return content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
        with open(name, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name!r} is neither a file nor one of: {', '.join(LIST_NAMES)}") from None
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read {name!r}: {getattr(error, 'strerror', None) or error}") from None


def unpack(content: bytes) -> bytes:
    """The content, gunzipped if need be, once it is known to be within the limit."""
    _check_size(content, "")
    if content.startswith(b"\x1f\x8b"):
        content = _unzip(content)
        _check_size(content, " once unzipped")
    return content


def decode(content: bytes, options: ListOptions, note: Note, declared: str | None = None) -> str:
    """The text, with every line end as a line feed. `declared` is an encoding that the format names."""
    content = unpack(content)
    for magic, kind in _OTHER_FORMATS.items():
        if content.startswith(magic):
            raise InputError(f"the content is {kind}; save the list as plain text or CSV")
    text = _text(content, options, note, declared).replace("\ufeff", "").removesuffix("\x1a")
    if "\0" in text:
        raise InputError("there are zero bytes, so this is no text; if it is, give its --encoding")
    if (damage := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, damage) + 1
        raise InputError(f"line {line} has lost a letter to U+FFFD; get the list again from its source")
    if found := re.search("[ÃÐ][\x80-\xbf]", text[:_SAMPLE]):
        raise InputError(f"{found[0]!r} is UTF-8 that was read in another encoding; check the --encoding")
    for end in ("\r\n", "\r", "\x85", "\u2028", "\u2029", "\f", "\v"):
        text = text.replace(end, "\n")
    return text


def _check_size(content: bytes, when: str) -> None:
    if len(content) > MAX_BYTES:
        raise InputError(f"there are more than {MAX_BYTES >> 20} MiB{when}, the limit; keep only the words")


def _unzip(content: bytes) -> bytes:
    import gzip

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged: {error}") from None


def _text(content: bytes, options: ListOptions, note: Note, declared: str | None) -> str:
    if marked := next((name for bom, name in _BOMS.items() if content.startswith(bom)), None):
        return _strictly(content, marked)
    if options.encoding is not None and not options.secondary:
        return _strictly(content, options.encoding)
    if declared:
        return _strictly(content, declared)
    if b"\0" in content:
        return _strictly(content, options.encoding or _unmarked_utf16(content[:_SAMPLE]))
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
    if options.encoding is not None:
        return _strictly(content, options.encoding)
    likely = _NOT_WESTERN.get(options.language or "")
    if likely or not _looks_western(content[:_SAMPLE]):
        raise InputError(
            f"line {line} is not UTF-8, and the text does not look like Windows-1252; "
            f"give its encoding, as in --encoding {likely or 'cp1251'}"
        )
    text = _strictly(content, "cp1252")
    letters = " ".join(sorted(letter for letter in set(text) if not letter.isascii())[:20])
    note(f"not UTF-8, so read as Windows-1252 (Latin-1), with {letters}; if those are wrong, give --encoding")
    return text


def _unmarked_utf16(sample: bytes) -> str:
    """Line ends and ASCII put their zero bytes all on one side."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if min(even, odd) * 10 > max(even, odd) or even + odd < max(sample.count(b"\n") // 2, 2):
        return "latin-1"  # Left for the check on zero bytes.
    return "utf-16-le" if odd > even else "utf-16-be"


def _looks_western(sample: bytes) -> bool:
    """Other code pages give runs of accents, or signs inside words. Damaged UTF-8 is partly valid."""
    text = sample.decode("cp1252", "replace")
    high = len(text) - len(text.encode("ascii", "ignore"))
    partly_utf8 = sum(not letter.isascii() for letter in sample.decode(errors="ignore")) * 4 > high
    signs = re.search(r"[A-Za-z][¡-¬¯-³¶¸-¿×÷\ufffd][A-Za-z]", text)  # noqa: RUF001
    return not (partly_utf8 or signs or re.search(r"[^\0-\x7f]{4}", text))


def _strictly(content: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name in ("idna", "punycode", "unicode-escape", "raw-unicode-escape"):
            raise LookupError(encoding)
        return content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"line {line} is not {encoding} text; give the right --encoding") from None
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"the encoding {encoding!r:.40} is unknown; try utf-8, cp1251 or iso-8859-9"
        ) from None
