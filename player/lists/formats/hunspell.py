"""Hunspell dictionaries: the stems that are words by themselves. No affix is applied."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence

from guesstree.player.errors import InputError
from guesstree.player.lists.formats.encodings import unpack
from guesstree.player.lists.formats.grid import MAX_BYTES, Note, examples, mostly

_COUNT_LINE = re.compile(r"(?:\s*+#.*+\n)*+\s*+\d+(?:[ \t]+#.*|[ \t]*)\n")
_FLAGGED = re.compile(r"^[^\W\d]+/\w", re.MULTILINE)
# A stem ends at its flags, at a tab, at a comment, or at a field such as po:noun or its number.
# It may hold a space.
_ENTRY = re.compile(r"^(?!#)((?:[^/\s\\]++|\\/?| (?!\w\w:|#|\d+$))++)(?:/(\S*))?", re.MULTILINE)
_ENCODINGS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}


class Affixes:
    """What the .aff file says of the encoding, and of the flags that make a stem no word."""

    def __init__(self, content: bytes) -> None:
        named = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+([\w-]+)", content)
        self.encoding = named and _ENCODINGS.get(named[1].decode().lower(), named[1].decode())
        try:
            text = content.decode(self.encoding or "latin-1", "surrogateescape")
        except (LookupError, UnicodeError):
            text = content.decode("latin-1")
        self._lines: dict[str, list[list[str]]] = defaultdict(list)
        for line in text.removeprefix("\ufeff").split("\n"):
            if len(fields := re.findall(r"[^ \t\r]+", line)) > 1:
                self._lines[fields[0]].append(fields[1:])
        self._aliases = [fields[0] for fields in self._lines["AF"][1:]]
        self._style = next((fields[0] for fields in self._lines["FLAG"]), "")
        self._forbidden = self._named("FORBIDDENWORD")
        self._in_compounds = self._named("ONLYINCOMPOUND", "COMPOUNDONLY")
        self._needs_affix = self._named("NEEDAFFIX", "PSEUDOROOT")
        # A stem that needs an affix is a word after all if an affix leaves it as it is, as in French.
        self._idle_affixes = set()
        for flag, strip, add in (rule[:3] for rule in self._lines["SFX"] + self._lines["PFX"] if rule[2:]):
            letters, _, more = add.partition("/")
            if strip == letters and (self._in_compounds | self._needs_affix).isdisjoint(self._flags(more)):
                self._idle_affixes.add(flag)

    def why_no_word(self, written: str) -> str | None:
        """What the flags of an entry have against it."""
        flags = set(self._flags(written))
        if flags & self._forbidden:
            return "that the dictionary forbids"
        if flags & self._in_compounds:
            return "found only in compounds"
        if flags & self._needs_affix and not flags & self._idle_affixes:
            return "found only with an affix"
        return None

    def _named(self, *keywords: str) -> set[str]:
        return {fields[0] for keyword in keywords for fields in self._lines[keyword]}

    def _flags(self, written: str) -> Sequence[str]:
        if written.isdecimal() and len(written) < 10 and 0 < int(written) <= len(self._aliases):
            written = self._aliases[int(written) - 1]
        if self._style == "num":
            return written.split(",")
        return re.findall("..", written) if self._style == "long" else written


def affixes_beside(path: str) -> Affixes | None:
    stem = re.sub(r"(?i)\.dic(\.gz)?$", "", path)
    found = next(filter(os.path.isfile, (stem + ending for ending in (".aff", ".AFF", ".aff.gz"))), None)
    if found is None:
        return None
    try:
        with open(found, "rb") as file:
            return Affixes(unpack(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise InputError(f"cannot read {found!r}: {error.strerror}") from None


def fits(text: str, ending: str) -> bool:
    """Whether two of these hold: the ending is .dic, a count comes first, and stems have flags."""
    if not (count := _COUNT_LINE.match(text)):
        return ending == "dic" and bool(_FLAGGED.search(text))
    if ending == "dic":
        return not mostly([line.strip().isdecimal() for line in text[-2000:].split("\n")[1:] if line])
    return bool(_FLAGGED.search(text, count.end()))


def read(text: str, affixes: Affixes | None, note: Note) -> list[str]:
    entries = _ENTRY.findall(text, count.end() if (count := _COUNT_LINE.match(text)) else 0)
    note("read as a hunspell dictionary: stems only, without the count line and the flags")
    if affixes is None:
        if any(flags for _, flags in entries):
            note("with no .aff file beside it, any forbidden words and parts of compounds are kept")
        return [stem for stem, _ in entries]
    reasons = {flags: affixes.why_no_word(flags) for flags in {flags for _, flags in entries}}
    stems: dict[str | None, list[str]] = defaultdict(list)
    for stem, flags in entries:
        stems[reasons[flags]].append(stem)
    words = stems.pop(None, [])
    kept = set(words)  # A stem may come again with other flags.
    for reason, flagged in stems.items():
        if dropped := [stem for stem in flagged if stem not in kept]:
            note(f"dropped {len(dropped):,} {reason}: {examples(dropped)}")
    return words
