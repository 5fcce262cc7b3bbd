"""guesstree words"""

import sys
from typing import Annotated

import typer

from guesstree.cli.options.arguments import ListSource
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.inline import list_or_words
from guesstree.cli.terminal.output import note, plural, say, use_utf8
from guesstree.player.lists.options import ListOptions
from guesstree.player.lists.reader import read_list


@with_option_groups
def show_words(
    source: ListSource,
    *,
    options: ListOptions,
    weighted: Annotated[bool, typer.Option("--weighted", help="Print each word's weight after it.")] = False,
) -> None:
    """Print a word list as it is read, a word a line, and say what was dropped.

    Example: guesstree words dictionary.txt --length 5
    """
    found = read_list(list_or_words(source), options, weighted=weighted)
    use_utf8(sys.stdout)  # The output is a list too.
    say("\n".join([f"{word} {found.weights[word]}" for word in found] if weighted else found.words))
    length = len(options.checked().speller()(found.words[0]))
    note(f"{plural(len(found.words), 'word', 'words')} of length {length}")
