"""guesstree export"""

import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from guesstree.cli.options.arguments import TreeSource
from guesstree.cli.terminal.output import note
from guesstree.player import Tree, load_tree
from guesstree.player.exchange.formats import FORMATS, Format, export_among
from guesstree.player.output import Output


def _write_html(tree: Tree) -> Iterable[str]:
    from guesstree.web.exported_page import write

    return write(tree)


# The page is added here because guesstree.player does not import guesstree.web.
_FORMATS = {**FORMATS, "html": Format(_write_html)}


def export(
    source: TreeSource,
    format: Annotated[str, typer.Option(metavar="|".join(_FORMATS), help="The format to write.")],
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="The guesses in a graph, or the moves on a sheet: 1 or 2.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="The file to write.  [default: standard output]"),
    ] = None,
) -> None:
    """Write a tree in another solver's format, as a graph, a sheet to print or a web page.

    Example: guesstree export wordle --format paths -o wordle.txt
    """
    file = None if output is None else Output(output, inputs=[source], on_note=note)
    content = export_among(_FORMATS, load_tree(source), format, depth).encode()
    if file is not None:
        file.write(content)
        return
    # As bytes, so that the locale cannot alter a word. An unbuffered stream may take only some at a time.
    rest = memoryview(content)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.buffer.flush()
