"""List SCOWL's well-known words of five letters that people seldom write, by the counts of wordfreq.

SCOWL gives "weest" the size of "wee", so it cannot tell a rare form from a common one. Counts of text can.
"""

import argparse

from wordfreq import word_frequency

from guesstree.player.files import write_bytes
from tools.scowl_lists import RARE, read_arguments

SELDOM = 1 / 10_000_000


def main() -> None:
    sizes, output = read_arguments(
        argparse.ArgumentParser("python -m tools.seldom_words", description=__doc__)
    )
    known = sorted(word for word, size in sizes.items() if len(word) == 5 and size < RARE)
    seldom = [word for word in known if word_frequency(word, "en") < SELDOM]
    write_bytes(output / "seldom.txt", "".join(f"{word}\n" for word in seldom).encode())


if __name__ == "__main__":
    main()
