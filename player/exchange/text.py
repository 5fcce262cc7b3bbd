"""The text of a strategy: its encoding, its lines and the words on them."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator

from guesstree.player.errors import InputError
from guesstree.player.files import StrPath
from guesstree.player.tree.file import read_tree_bytes

_LINE = re.compile(r"^.*$", re.MULTILINE)
# Markdown's fences, and the line on which a spreadsheet names its separator.
_WRAPPING = re.compile(r"^```\w*[ \t]*$|\Asep=[,;\t]$", re.MULTILINE)
_FIELD = re.compile(r"[^\s,;\"'\ufeff]+")
_NOT_PLAIN = re.compile(r"[\s,;\"'`#{\ufeff\x00-\x1f\x7f-\x9f]")


def read_text(path: StrPath) -> str:
    """A file's text, with its line ends as \\n.

    The fallback to Windows-1252 cannot misread silently, since every word must then be in the lists.
    """
    content, name = read_tree_bytes(path), repr(os.fspath(path))
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _WRAPPING.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    raise InputError(f"{name} is not text in UTF-8, marked UTF-16 or Windows-1252; save it as UTF-8")


def rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The number and the fields of each line that has any, comments aside."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        if fields := _FIELD.findall(line[0].partition("#")[0]):
            yield number, fields


def check_plain_words(words: Iterable[str], format: str) -> None:
    """Refuse words that would be read back as something else."""
    for word in words:
        if found := _NOT_PLAIN.search(word):
            raise InputError(f"the {format} format cannot hold the {found[0]!r} in the word {word!r}")


def fault(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: {cause}")


def quoted(text: str) -> str:
    """Text from the file, short enough for a one-line message."""
    return repr(text if len(text) <= 40 else f"{text[:40]}...")
