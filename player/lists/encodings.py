"""From a file, or standard input, to its text."""

import codecs
import io
import os
import re
import sys
import zlib

from guesstree.player.errors import InputError
from guesstree.player.files import StrPath
from guesstree.player.lists.bundled import LIST_NAMES
from guesstree.player.lists.options import MAX_BYTES, Note

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# What editors and spreadsheets save. Among all that chardet knows, a Spanish list can pass for EBCDIC.
_SAVED_AS = (
    "utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 "
    "cp874 iso8859-1 iso8859-2 iso8859-7 iso8859-9 koi8-r mac-roman cp932 cp949 gb18030 big5hkscs euc-jp"
)
_LOWER_CASE = bytes(byte + 32 * (0x41 <= byte <= 0x5A or 0xC0 <= byte <= 0xDE) for byte in range(256))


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
    when = ""
    if content.startswith(b"\x1f\x8b") and len(content) <= MAX_BYTES:
        import gzip

        try:
            content, when = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1), " once unzipped"
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"the gzip data is damaged: {error}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"there are more than {MAX_BYTES >> 20} MiB{when}, the limit; keep only the words")
    return content


def decode(content: bytes, encoding: str | None, note: Note) -> str:
    """The text, with every line end as a line feed. A byte order mark overrides `encoding`."""
    if content.startswith((b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise InputError("this is a PDF, rich text, or an old or locked workbook; save it as text or CSV")
    is_marked = content.startswith(_BOMS)
    guessed = None if (encoding and not is_marked) or is_utf8(content) else _guess(content)
    text = _strictly(content, guessed or (not is_marked and encoding) or "utf-8")
    if guessed and not guessed.startswith("utf"):
        letters = " ".join(sorted(sign for sign in set(text) if sign > "~" and sign.isprintable())[:20])
        note(f"not UTF-8, so read as {guessed}, with {letters}; if those are wrong, give --encoding")
    if "\0" in text:
        raise InputError("there are zero bytes, so this is no text; if it is, give its --encoding")
    if found := re.search("\ufffd|[ÃÐ][\x80-\xbf]", text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            f"line {line} has {found[0]!r}, as a letter was once read in another encoding; "
            "check the --encoding, or get the file again from its source"
        )
    for end in ("\r\n", "\r", "\x85", "\u2028", "\u2029", "\f", "\v"):
        text = text.replace(end, "\n")
    return text.replace("\ufeff", "").removesuffix("\x1a")


def is_utf8(content: bytes) -> bool:
    """Zero bytes are valid in UTF-8, but a text that has them is UTF-16."""
    return b"\0" not in content and content.decode(errors="ignore").encode() == content


def _guess(content: bytes) -> str:
    import chardet

    if b"\0" not in content and not content.startswith(_BOMS):
        runs = re.findall(rb"[\x80-\xff]++", content)[:1000]
        if 2 * sum(map(is_utf8, runs)) >= len(runs):
            return "utf-8"  # It is damaged, and decoding it will say where.
        # chardet judges by the start of what it is given, and its models know only words in lower case.
        content = content[max(content.find(runs[0]) - 50, 0) :]
        content = content.translate(_LOWER_CASE) if max(content) < 0xE0 else content
    found = chardet.detect(content, include_encodings=_SAVED_AS.split(), compat_names=False)
    return found["encoding"] or "utf-8"


def _strictly(content: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name in ("idna", "punycode", "unicode-escape", "raw-unicode-escape"):
            raise LookupError(encoding)
        return content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"line {line} is not {encoding} text; mend it, or give its --encoding") from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"the encoding {encoding!r:.40} is unknown; try utf-8, cp1252 or cp1251") from None
