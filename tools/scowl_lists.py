"""Build the bundled lists that come from SCOWL. wordlists/README.md states the rules."""

import argparse
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from guesstree.player.files import write_bytes
from guesstree.player.lists.bundled import ENGLISH_LENGTHS, LISTS, SLURS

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


def _weight(size: int, weights: Mapping[int, int]) -> int:
    return next((weight for limit, weight in weights.items() if size <= limit), 0)


def answer_weights(sizes: Mapping[str, int]) -> dict[str, int]:
    """The plausible answers of the daily game."""
    wordle = LISTS["wordle-nyt"]
    legal = (sizes.keys() & wordle.guesses()) - set(SLURS.answers())
    weights = {word: _weight(sizes[word], ANSWER_WEIGHTS) for word in legal if not is_inflected(word, sizes)}
    weights |= dict.fromkeys(wordle.answers(), ORIGINAL_ANSWER_WEIGHT)
    return {word: weight for word, weight in weights.items() if weight}


def familiarities(sizes: Mapping[str, int]) -> dict[str, int]:
    """The five-letter words that weigh more than an unknown one."""
    weights = {
        word: _weight(size, FAMILIARITY) // (INFLECTION_DIVISOR if is_inflected(word, sizes) else 1)
        for word, size in sizes.items()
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
    for name, weights in (("wordle-today", answer_weights(sizes)), ("familiarity", familiarities(sizes))):
        files[name] = [f"{word} {weight}" for word, weight in weights.items()]
    return files


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.scowl_lists", description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's lists, in UTF-8")
    parser.add_argument("output", type=Path, help="the folder to write to")
    options = parser.parse_args()
    if not (sizes := read_sizes(options.scowl)):
        parser.error(f"{options.scowl} has none of SCOWL's lists; on Debian, install the package scowl")
    for name, lines in build(sizes).items():
        write_bytes(options.output / f"{name}.txt", "".join(f"{line}\n" for line in sorted(lines)).encode())


if __name__ == "__main__":
    main()
