"""List SCOWL's well-known words of five letters that people seldom write, by the counts of wordfreq.

SCOWL gives "weest" the size of "wee", so it cannot tell a rare form from a common one. Counts of text can.
"""

import argparse
from pathlib import Path

from wordfreq import word_frequency

from guesstree.player.files import write_bytes
from tools.scowl_lists import RARE, read_sizes

SELDOM = 1 / 10_000_000


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.seldom_words", description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's lists, in UTF-8")
    parser.add_argument("output", type=Path, help="the file to write")
    options = parser.parse_args()
    if not (sizes := read_sizes(options.scowl)):
        parser.error(f"{options.scowl} has none of SCOWL's lists; on Debian, install the package scowl")
    known = sorted(word for word, size in sizes.items() if len(word) == 5 and size < RARE)
    seldom = [word for word in known if word_frequency(word, "en") < SELDOM]
    write_bytes(options.output, "".join(f"{word}\n" for word in seldom).encode())


if __name__ == "__main__":
    main()
