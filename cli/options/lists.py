"""The options that say how a word list is read."""

from typing import Annotated, NamedTuple

import typer

from guesstree.cli.terminal.output import note
from guesstree.player import Game, InputError
from guesstree.player.lists.options import ListOptions, WordList
from guesstree.player.lists.reader import options_for, read_list

Length = Annotated[int | None, typer.Option(metavar="N", help="Keep only the words of N letters.")]
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="tr or az: dotless i. el or he: merge the final letters.")
]
FoldAccents = Annotated[bool, typer.Option("--fold-accents", help="Read accented letters as plain ones.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="A list's encoding, if not UTF-8, UTF-16 or Windows-1252.")
]
Column = Annotated[
    str | None, typer.Option(metavar="NAME|N|all", help="The column or array that holds a list's words.")
]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether a list's first line is a header.", show_default=False),
]
WeightColumn = Annotated[
    str | None, typer.Option(metavar="NAME|N", help="The column that holds the weights.")
]
DecimalMark = Annotated[
    str | None, typer.Option(metavar="point|comma", help="The decimal mark of the weights.")
]


class FileOptions(NamedTuple):
    """For a command with a tree, which itself gives the length and the folding."""

    encoding: Encoding = None
    column: Column = None
    header: Header = None
    weight_column: WeightColumn = None
    decimal: DecimalMark = None

    def reading(self) -> ListOptions:
        return ListOptions(**self._asdict(), on_note=note)


def read_exclusions(source: str | None, game: Game, options: ListOptions) -> WordList | None:
    return None if source is None else read_list(source, options_for(game, options))


def check_one_pipe(*sources: str | None) -> None:
    if sources.count("-") > 1:
        raise InputError("only one list can come from standard input")
