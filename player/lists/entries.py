"""From a list's entries to its words: what is dropped, and why."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from guesstree.player.errors import InputError
from guesstree.player.lists.options import ListOptions, Note, check_count, examples
from guesstree.player.rules.game import MAX_LENGTH

_MARKUP = frozenset("\"'`‘’“”[]{}#:;,|\\")  # noqa: RUF001
_MASKS = "*?_-."
_INVISIBLE = "\u200b\u200e\u200f\u2060\xad"
_LONGEST_ENTRY = 200  # Composing a long run of combining marks takes quadratic time.


def fold_entries(entries: Sequence[str], options: ListOptions) -> list[str]:
    """Each entry folded. They are folded as one text, which is many times faster."""
    check_count(len(entries))
    if not entries:
        return []
    text = "\n".join([entry.strip()[:_LONGEST_ENTRY].replace("\n", " ") for entry in entries])
    for sign in _INVISIBLE:
        text = text.replace(sign, "")
    return options.fold(text).split("\n")


def check_language(entries: Sequence[str], options: ListOptions, note: Note) -> None:
    """Without a language, Turkish capitals and final letters may be taken for what they are not."""
    if options.language is not None or (text := "".join(entries)).isascii():
        return
    if "I" in text and ("İ" in text or "ı" in text):  # noqa: RUF001
        distinct = len(set(fold_entries(entries, options)))
        if distinct != len(set(fold_entries(entries, replace(options, language="tr")))):
            raise InputError("the capital I may be dotted or dotless; give --language tr, or --language en")
        note("read the capital I as i; if the list is Turkish, give --language tr")
    for code, finals in (("el", "ς"), ("he", "ךםןףץ")):
        if any(final in text for final in finals):
            note(f"final letters such as {finals[0]} are separate letters; --language {code} merges them")


def clean(folded: list[str], options: ListOptions, note: Note, *, strict: bool = False) -> list[str]:
    """The distinct words of one length, sorted. If `strict`, an entry that is no word is an error."""
    counts = Counter(folded)
    if not strict:
        counts.pop("", None)
    dropped = _non_words([word for word in counts if not word.isalpha()], counts, strict, options)
    for reason, entries in dropped.items():
        if strict:
            raise InputError(f"{entries[0][:40]!a} has a sign that is not a letter")
        note(f"dropped {sum(map(counts.pop, entries)):,} {reason}: {examples(entries)}")
    if not counts:
        found = "".join(
            f", only entries {reason}, as in {examples(dropped[reason])}" for reason in list(dropped)[:1]
        )
        raise InputError(f"there are no words{found}")
    words = _of_one_length(list(counts), options, note)
    if repeated := [word for word in words if counts[word] > 1]:
        extra = sum(counts[word] - 1 for word in repeated)
        note(f"dropped {extra:,} duplicate{'s' if extra > 1 else ''}: {examples(repeated)}")
    return sorted(words)


def _non_words(
    odd: list[str], counts: Counter[str], strict: bool, options: ListOptions
) -> dict[str, list[str]]:
    """Those of the entries with more than letters that are no words, by the reason."""
    signs = set("".join(odd))
    marks = {sign for sign in signs if unicodedata.category(sign)[0] == "M"}
    never = {sign for sign in signs if sign in _MARKUP or unicodedata.category(sign)[0] in "ZC"}
    dropped: dict[str, list[str]] = {}
    symbolic = []
    if options.letters:
        odd = [entry for entry in odd if not "".join(sign for sign in entry if sign not in marks).isalpha()]
    for entry in odd:
        if not never.isdisjoint(entry):
            dropped.setdefault("with spaces, punctuation or control characters", []).append(entry)
        elif not marks.isdisjoint(entry):
            dropped.setdefault("with a leftover combining mark", []).append(entry)
        else:
            symbolic.append(entry)
    if strict:
        return dropped
    plain = len(counts) - len(odd)
    masks = [entry for entry in symbolic if not entry.strip(_MASKS)]
    if masks and 2 * len(masks) <= len(counts):
        dropped["as placeholders"] = masks
        symbolic = [entry for entry in symbolic if entry.strip(_MASKS)]
    if symbolic and plain and not _made_of_symbols(symbolic, plain):
        dropped["with digits or symbols, in a list of letters"] = symbolic
    return dropped


def _made_of_symbols(symbolic: list[str], plain: int) -> bool:
    """Whether digits and symbols are letters here, as in codes that run from 1111 to cccc."""
    mixed = [entry for entry in symbolic if any(map(str.isalpha, entry))]
    if not mixed:
        return len(symbolic) > plain
    codes = sum(not entry.replace("-", "").replace(".", "").isalpha() for entry in symbolic)
    return codes > 1 and 3 * codes >= plain


def _of_one_length(words: list[str], options: ListOptions, note: Note) -> list[str]:
    if options.length is None and options.takes_any_length():
        return words
    spell = options.speller()
    size = dict(zip(words, map(len, map(spell, words)), strict=True))
    lengths = Counter(size.values())
    if len(lengths) == 1 and (options.length is None or options.secondary):
        if size[words[0]] > MAX_LENGTH:
            raise InputError(f"words must have 1 to {MAX_LENGTH} letters, but {words[0][:40]!r} has more")
        return words
    if options.length not in lengths:
        example = {size[word]: word for word in reversed(words)}
        found = [
            f"{count:,} of length {length}" + (f" ({example[length]!r})" if count < 3 else "")
            for length, count in sorted(lengths.items())
            if length <= MAX_LENGTH
        ]
        if longer := sum(count for length, count in lengths.items() if length > MAX_LENGTH):
            found.append(f"{longer:,} over the limit of {MAX_LENGTH}")
        if options.length is None:
            raise InputError(f"the list mixes word lengths: {', '.join(found)}; choose one with --length")
        raise InputError(f"no word has length {options.length}; there are {', '.join(found)}")
    if others := [word for word in words if size[word] != options.length]:
        note(f"dropped {len(others):,} whose length is not {options.length}: {examples(others)}")
    return [word for word in words if size[word] == options.length]
