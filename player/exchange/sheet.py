"""A printable page of the next guess for each reply.

The columns are laid out here, in a fixed-width font, so that the page is known to fit before it is printed.
"""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.rules.rule import WIN
from guesstree.player.tree.model import Node, Tree

# In points. The page is what A4 and Letter have in common, within margins of 8 mm.
_WIDTH, _HEIGHT, _HEADER_HEIGHT = 548, 744, 50
_SIZES = 16, 14, 13, 12, 11, 10, 9, 8, 7.5, 7, 6.5, 6  # of the type; any smaller is hard to read

# As shares of the type's size.
_LETTER, _LINE, _GAP, _MARGIN, _INDENT = 0.55, 1.04, 0.3, 0.45, 0.55

_STYLE = f"""\
@page {{ margin: 8mm }}
* {{ box-sizing: border-box; margin: 0; print-color-adjust: exact }}
body {{ width: {_WIDTH}pt; margin: auto; color: #000; background: #fff }}
header {{ height: {_HEADER_HEIGHT}pt; font: 8pt/9.5pt Arial, Helvetica, sans-serif }}
h1 {{ font-size: 13pt; line-height: 17pt; white-space: nowrap }}
main {{ display: flex; font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace }}
main {{ letter-spacing: calc({_LETTER}em - 1ch); font-variant-ligatures: none }}
section {{ flex: 1; min-width: 0; border-left: 0.5pt solid #000 }}
section p {{ height: {_LINE}em; line-height: {_LINE}; padding-left: {_MARGIN / 2}em; white-space: pre }}
bdi {{ margin-left: {_GAP}em }}
.head, .flat bdi {{ font-weight: bold }}
.top {{ background: #ddd; box-shadow: inset 0 0.5pt #000 }}
.again {{ font-style: italic }}
"""


class _Line(NamedTuple):
    replies: tuple[str, ...]  # from the first on
    text: str  # what to play after them
    weight: int  # of the answers that come this way


def write(tree: Tree, depth: int | None) -> Iterator[str]:
    """`depth` counts the guesses that are shown after the opener, or after a whole fixed opening."""
    if depth not in (None, 1, 2):
        raise InputError(f"a sheet is 1 or 2 moves deep, not {depth}")
    levels = max(len(tree.result.opening), 1) - 1 + (depth or 1)
    lines = _lines(tree, levels)
    size, shown = _fit(lines)
    yield (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(_title(tree))}</title>\n<style>\n{_STYLE}</style>\n"
        f"<header><h1>{escape(_title(tree))}</h1>\n<p>{escape(_legend(tree, levels))}"
    )
    if len(shown) < len(lines):
        yield f" <b>Only the likeliest {len(shown):,} of {len(lines):,} lines fit on this page.</b>"
    yield f'</p></header>\n<main class="{"flat" if levels == 1 else "nested"}" style="font-size: {size}pt">\n'
    for column in _columns(shown, size):
        yield "<section>\n"
        yield from (_row(line, levels, again) for line, again in column)
        yield "</section>\n"
    yield "</main>\n</html>\n"


def _lines(tree: Tree, levels: int) -> list[_Line]:
    """In the order of their replies, so each comes after the line that leads to it."""
    game = tree.game
    found: dict[tuple[str, ...], _Line] = {}
    for secret, weight in zip(game.answers, game.weights or [1] * len(game.answers), strict=True):
        node, replies = tree.nodes[0], tuple[str, ...]()
        while "guess" in node and len(replies) < levels:
            if (reply := game.reply(node["guess"], secret)) == WIN:
                break
            node, replies = tree.nodes[node["next"][reply]], (*replies, reply)
            before = found[replies].weight if replies in found else 0
            found[replies] = _Line(replies, _text(node), before + weight)
    return sorted(found.values())


def _text(node: Node) -> str:
    return node["guess"] if "guess" in node else f"={node['words'][0]}{'+' * (len(node['words']) > 1)}"


def _fit(lines: list[_Line]) -> tuple[float, list[_Line]]:
    """The largest type in which all lines fit, or else the smallest, and the likeliest lines that do."""
    for size in _SIZES:
        if _fits(lines, size):
            return size, lines
    # No line is likelier than the one that leads to it, which is therefore never left out before it.
    ranked = sorted(lines, key=lambda line: (-line.weight, len(line.replies)))
    too_many = bisect_left(range(len(lines)), True, key=lambda n: not _fits(sorted(ranked[:n]), _SIZES[-1]))
    return _SIZES[-1], sorted(ranked[: too_many - 1])


def _fits(lines: Sequence[_Line], size: float) -> bool:
    widest = max(map(_width, lines), default=0)
    return len(_columns(lines, size)) * widest * size <= _WIDTH


def _width(line: _Line) -> float:
    """As a share of the type's size. An East Asian letter is twice as wide as others."""
    text = line.replies[-1] + line.text
    letters = len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return letters * _LETTER + _GAP + _MARGIN + _indent(line)


def _indent(line: _Line) -> float:
    """The first level is shaded, which sets it apart from the second without taking room."""
    return max(len(line.replies) - 2, 0) * _INDENT


def _columns(lines: Sequence[_Line], size: float) -> list[list[tuple[_Line, bool]]]:
    """Each line with whether it is a repeat. A column first repeats the lines that lead to its first."""
    rows = int((_HEIGHT - _HEADER_HEIGHT) / (_LINE * size))
    columns: list[list[tuple[_Line, bool]]] = []
    path: list[_Line] = []
    for line in lines:
        del path[len(line.replies) - 1 :]
        if not columns or len(columns[-1]) == rows:
            columns.append([(above, True) for above in path])
        columns[-1].append((line, False))
        path.append(line)
    return columns


def _row(line: _Line, levels: int, again: bool) -> str:
    level = len(line.replies)
    kinds = {"head": level < levels, "top": level == 1 < levels, "again": again}
    classes = " ".join(kind for kind, applies in kinds.items() if applies)
    attributes = f' class="{classes}"' if classes else ""
    attributes += f' style="text-indent: {_indent(line):g}em"' if _indent(line) else ""
    return f"<p{attributes}>{escape(line.replies[-1])}<bdi>{escape(line.text)}</bdi></p>\n"


def _title(tree: Tree) -> str:
    if tree.result.first is None:
        return f"No guess is needed: {_text(tree.nodes[0])}"
    return f"Open with {', then '.join(tree.result.opening or [tree.result.first])}"


def _legend(tree: Tree, levels: int) -> str:
    game = tree.game
    sentences = [
        f"For {len(game.answers):,} answers, in {game.mode} mode.",
        f"A reply is {game.rule.form.format(length=game.length)}.",
        "Find the reply, and play the word beside it.",
    ]
    if levels > 1:
        sentences.append("First replies are shaded; each later one is below the word that got it.")
        sentences.append("Italics repeat a line from the column before.")
    if game.finish == "identify":
        sentences.append("= names the secret, and + means that it may be an anagram.")
    return " ".join(sentences)
