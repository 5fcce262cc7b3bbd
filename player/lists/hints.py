"""What a list's letters suggest about the options that it should be read with."""

import re
from collections.abc import Sequence
from dataclasses import replace

from guesstree.player.errors import InputError
from guesstree.player.lists.entries import fold_entries
from guesstree.player.lists.options import ListOptions
from guesstree.player.rules.folding import is_known

# The signs for a missing vowel, a Thai tone or a voiced kana, which Unicode classes with the accents.
_NO_ACCENT = (
    "[\u093c\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca\u0e48-\u0e4b\u0ec8がじだばガジダバ]"
)
_KOREAN = "[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3]"


def hints_for(entries: Sequence[str], options: ListOptions) -> list[str]:
    """Notes on letters that may be taken for what they are not. An I that could be two letters is refused."""
    text = "".join(entries)
    if options.letters == "jamo" and not options.secondary and not re.search(_KOREAN, text):
        raise InputError("--letters jamo cannot apply to a list without Korean")
    if text.isascii():
        return []

    def is_usual(letters: str) -> bool:
        """A dictionary has a few foreign names, which say nothing of its language."""
        return 1000 * sum(map(text.count, letters)) > len(entries)

    hints = []
    if options.letters != "jamo" and re.search("[\u1100-\u1112][\u1161-\u1175]", text):
        hints.append("joined the jamo into syllables, of one letter each; --letters jamo counts the jamo")
    if "l·l" in text.lower() and options.language != "ca":
        hints.append("the dot of l·l is no letter; --language ca keeps the words that have it")
    if "ĳ" in text and "ij" not in options.spelling()["digraphs"]:
        hints.append("the ligature ĳ is a letter other than i and j; --digraphs ij makes both one letter")
    if options.language is not None:
        if options.fold_accents and not is_known(options.language):
            hints.append(
                f"no letters of its own are known for {options.language!r}, so every accent is folded"
            )
        return hints
    if "I" in text and is_usual("İı"):
        distinct = len(set(fold_entries(entries, options)))
        if distinct != len(set(fold_entries(entries, replace(options, language="tr")))):
            raise InputError("the capital I may be dotted or dotless; give --language tr, or --language en")
        hints.append("read the capital I as i; if the list is Turkish, give --language tr")
    for code, finals in (("el", "ς"), ("he", "ךםןףץ")):
        if is_usual(finals):
            hints.append(
                f"final letters such as {finals[0]} are separate letters; --language {code} merges them"
            )
    if options.fold_accents and re.search(_NO_ACCENT, text):
        hints.append("--fold-accents took off marks that are no accents; with --language it keeps them")
    return hints
