"""Build the bundled lists that come from SCOWL. wordlists/README.md states the rules."""

import argparse
import unicodedata
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from guesstree.player.files import write_bytes
from guesstree.player.lists.bundled import ENGLISH_LENGTHS, LISTS, SLURS, seldom_words

# SCOWL gives each word a size: the smaller, the more dictionaries have it, and the more people know it.
EVERYDAY = 50
LARGEST = 80
SPELLINGS = ("english", "american", "variant_1", "british")
RARE_SPELLINGS = ("variant_2", "british_variant_1")
RARE = 70

ORIGINAL_ANSWER_WEIGHT = 200
# The weight of a word up to each size.
ANSWER_WEIGHTS = {50: 40, 60: 10, 70: 1}
FAMILIARITY = {35: 256, 50: 128, 60: 32, 70: 8, 80: 2}
INFLECTION_DIVISOR = 16


def read_sizes(folder: Path) -> dict[str, int]:
    """Each word's size. Accents are dropped. A capitalised word or a rare spelling counts as rare at best."""
    sizes: dict[str, int] = {}
    for path in folder.glob("*-*.[0-9][0-9]"):
        spelling, _, kind = path.stem.rpartition("-")
        size = int(path.suffix[1:])
        if size > LARGEST or spelling not in SPELLINGS + RARE_SPELLINGS or kind not in ("words", "upper"):
            continue
        if kind == "upper" and size > EVERYDAY:
            continue
        if kind == "upper" or spelling in RARE_SPELLINGS:
            size = max(size, RARE)
        for entry in path.read_text("utf-8").split():
            word = unicodedata.normalize("NFD", entry).encode("ascii", "ignore").decode().lower()
            if word.isalpha():
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def is_inflected(word: str, sizes: Mapping[str, int]) -> bool:
    """Whether a word is a regular -s or -ed form of a word that is everyday, or no rarer than itself.

    A word such as "genus" only looks like one: "genu" exists, but is far rarer.
    """
    limit = max(EVERYDAY, sizes[word])
    return any(sizes.get(stem, limit + 1) <= limit for stem in _stems(word))


def _stems(word: str) -> list[str]:
    if word.endswith("ies"):
        return [word[:-1], word[:-3] + "y"]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        return [word[:-1], word[:-2]]
    if word.endswith("s") and not word.endswith("ss"):
        return [word[:-1]]
    if word.endswith("ed") and not word.endswith("eed"):
        return [word[:-1], word[:-2]]
    return []


def own_size(word: str, sizes: Mapping[str, int], seldom: Container[str]) -> int:
    """SCOWL gives an inflection the size of its stem. One that is seldom written counts as rare instead."""
    if word in seldom and any(stem in sizes for stem in _stems(word) + _other_stems(word)):
        return max(sizes[word], RARE)
    return sizes[word]


def _other_stems(word: str) -> list[str]:
    """What an -ing, -er or -est form could come from: awing from awe, hying from hie, and icier from icy."""
    ending = next((ending for ending in ("ing", "er", "est") if word.endswith(ending)), None)
    if ending is None:
        return []
    base = word.removesuffix(ending)
    respelled = {"i": [base[:-1] + "y"], "y": [base[:-1] + "ie"]}
    return [base, base + "e", *respelled.get(base[-1:], [])]


def _weight(size: int, weights: Mapping[int, int]) -> int:
    return next((weight for limit, weight in weights.items() if size <= limit), 0)


def answer_weights(sizes: Mapping[str, int], seldom: Container[str]) -> dict[str, int]:
    """The plausible answers of the daily game."""
    wordle = LISTS["wordle-nyt"]
    legal = (sizes.keys() & wordle.guesses()) - set(SLURS.answers())
    weights = {
        word: _weight(own_size(word, sizes, seldom), ANSWER_WEIGHTS)
        for word in legal
        if not is_inflected(word, sizes)
    }
    weights |= dict.fromkeys(wordle.answers(), ORIGINAL_ANSWER_WEIGHT)
    return {word: weight for word, weight in weights.items() if weight}


def familiarities(sizes: Mapping[str, int], seldom: Container[str]) -> dict[str, int]:
    """The five-letter words that weigh more than an unknown one."""
    weights = {
        word: _weight(own_size(word, sizes, seldom), FAMILIARITY)
        // (INFLECTION_DIVISOR if is_inflected(word, sizes) else 1)
        for word in sizes
        if len(word) == 5
    }
    weights |= dict.fromkeys(LISTS["wordle-nyt"].answers(), max(FAMILIARITY.values()))
    slurs = set(SLURS.answers())
    return {word: weight for word, weight in weights.items() if weight > 1 and word not in slurs}


def build(sizes: Mapping[str, int]) -> dict[str, Iterable[str]]:
    """The lines of each file, by its name."""
    files: dict[str, Iterable[str]] = {
        f"english-{length}": [
            word for word, size in sizes.items() if len(word) == length and size <= EVERYDAY
        ]
        for length in ENGLISH_LENGTHS
    }
    seldom = set(seldom_words())
    for name, weigh in (("wordle-today", answer_weights), ("familiarity", familiarities)):
        files[name] = [f"{word} {weight}" for word, weight in weigh(sizes, seldom).items()]
    return files


def read_arguments(parser: argparse.ArgumentParser) -> tuple[dict[str, int], Path]:
    """SCOWL's sizes, and the folder to write to."""
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's lists, in UTF-8")
    parser.add_argument("output", type=Path, help="the folder to write to")
    options = parser.parse_args()
    if not (sizes := read_sizes(options.scowl)):
        parser.error(f"{options.scowl} has none of SCOWL's lists; on Debian, install the package scowl")
    return sizes, options.output


def main() -> None:
    sizes, output = read_arguments(
        argparse.ArgumentParser("python -m tools.scowl_lists", description=__doc__)
    )
    for name, lines in build(sizes).items():
        write_bytes(output / f"{name}.txt", "".join(f"{line}\n" for line in sorted(lines)).encode())


if __name__ == "__main__":
    main()
