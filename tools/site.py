"""Write the site with every bundled game: python -m tools.site FOLDER"""

import argparse

from guesstree.player import Tree
from guesstree.web.catalogue import bundled_entry, bundled_ids, load_bundled
from guesstree.web.site import write_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    folder, games = parser.parse_args().folder, []
    for name in bundled_ids():
        source = load_bundled(name)
        games.append((bundled_entry(name, isinstance(source, Tree)), source))
    write_site(folder, games, on_note=print)


if __name__ == "__main__":
    main()
