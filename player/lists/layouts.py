"""Which format a list has. The first that fits reads it, in the order that docs/word-lists.md states."""

import re
from dataclasses import replace

from guesstree.player.errors import InputError
from guesstree.player.lists.encodings import decode, unpack
from guesstree.player.lists.formats import hunspell
from guesstree.player.lists.formats.column import read_column
from guesstree.player.lists.formats.request import Request
from guesstree.player.lists.formats.table import is_heading
from guesstree.player.lists.options import AmbiguousListError, Entries, check_count

_ENDING = re.compile(r"\.(\w+)(?:\.gz)?['\"]?$", re.IGNORECASE)
_FENCED = re.compile(
    r"^ {0,3}(?:```|~~~)[`~]*+ *+(\w*+)(?: *+(?=\[)|.*\n)((?s:.*?))(?:(?:```|~~~)[`~]*+ *+$|\Z)", re.MULTILINE
)
_SECTION = re.compile(r"^(?:\[([^\W\d]{2,40}+)\]|([^\W\d]{2,40}+):) *+$", re.MULTILINE)
_LONE_WORD = re.compile(r"^(?:[-*] |\d+\. )?\w+ *$", re.MULTILINE)


def read_entries(content: bytes, name: str, path: str | None, request: Request) -> Entries:
    """`path` is given only for a file of this machine, beside which a Hunspell affix file may lie."""
    content = unpack(content)
    if content.startswith(b"PK\3\4"):
        from guesstree.player.lists.formats import data, workbook

        return data.read_data(workbook.sheets_of(content, request.options), request)

    ending = found[1].lower() if (found := _ENDING.search(name)) else ""
    affixes = hunspell.affixes_beside(path) if path and ending == "dic" else None
    text = decode(content, request.options, request.note, affixes.encoding if affixes else None)
    check_count(text.count("\n") - 1, "lines")
    # Most lists are only letters, and need not wait for the other formats to load.
    if text.replace("\n", "").isalpha():
        return read_column(text.split("\n"), request)
    if hunspell.fits(text, ending):
        return hunspell.read(text, affixes, request)
    return _read_text(text, ending, request)


def _read_text(text: str, ending: str, request: Request) -> Entries:
    from guesstree.player.lists.formats import source, yaml_text
    from guesstree.player.lists.formats.data import parse_json, read_data
    from guesstree.player.lists.formats.lines import read_lines

    if (value := parse_json(text)) is not None:
        return read_data(value, request)
    may_be_fenced = ("```" in text or "~~~" in text) and (ending == "json" or not source.is_ending(ending))
    if may_be_fenced and _FENCED.search(text):
        text, ending, request = _fenced_block(text, request)
        if (value := parse_json(text)) is not None:
            return read_data(value, request)
    if sections := _sections(text):
        return read_data(sections, request)
    if ending not in ("csv", "tsv") or text.lstrip().startswith("["):
        if not source.is_ending(ending) and yaml_text.fits(text, ending):
            return read_data(yaml_text.parse(text), request)
        if source.fits(text, ending):
            return read_data(source.parse(text), request)
    return read_lines(text, request)


def _sections(text: str) -> tuple[tuple[str, list[str]], ...]:
    """Bare words under headings such as `answers:` or `[guesses]`, which make them separate lists."""
    above, *parts = _SECTION.split(text, 200)
    names = [bracketed or plain for bracketed, plain in zip(parts[::3], parts[1::3], strict=True)]
    if len(names) < 2 or above.strip() or not any(map(is_heading, names)):
        return ()
    lists = [body.replace(",", " ").split() for body in parts[2::3]]
    return tuple(zip(names, lists, strict=True)) if all("".join(each).isalpha() for each in lists) else ()


def _fenced_block(text: str, request: Request) -> tuple[str, str, Request]:
    """What stands between Markdown's fences, with its line numbers kept, and the language that they name."""
    check_count(text.count("```") + text.count("~~~"), "fences", 1000)
    blocks = list(_FENCED.finditer(text))
    outside = _FENCED.sub("", text)
    if len(_LONE_WORD.findall(outside)) > 2:
        raise InputError("there are words both inside and outside a ``` block; keep only the list")
    block, column = blocks[0], str(request.options.column)
    if len(blocks) > 1:
        if column not in map(str, range(1, len(blocks) + 1)):
            raise AmbiguousListError(f"there are {len(blocks)} ``` blocks; choose with --column NUMBER")
        block = blocks[int(column) - 1]
        request = request._replace(options=replace(request.options, column=None))
    if outside.strip():
        request.note("read the ``` block, and ignored the text around it")
    return "\n" * text.count("\n", 0, block.start(2)) + block[2], block[1].lower(), request
