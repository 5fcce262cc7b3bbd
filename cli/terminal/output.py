"""Results go to standard output, and notes to standard error."""

import io
import math
import re
import sys
from collections.abc import Mapping, Sequence

import orjson

from guesstree.player import Counts, Tree
from guesstree.player.rules.game import withheld

_BAR_WIDTH = 40
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text that cannot steer a terminal, whatever a tree file held. The escapes are valid in JSON too."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def use_utf8(stream: object) -> None:
    """For a stream that a program writes or reads, whatever the locale."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(text: str) -> None:
    print(printable(text), flush=True)


def say_json(fields: Mapping[str, object] | Sequence[Mapping[str, object]]) -> None:
    use_utf8(sys.stdout)
    say(orjson.dumps(fields, option=orjson.OPT_NON_STR_KEYS).decode())


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def plural(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def table(rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, map(str, row), widths)).rstrip() for row in rows)


def summary(counts: Counts, opening: Sequence[str] = ()) -> str:
    """The counts, with a histogram of the answers by the guesses that they take."""
    lines = [
        f"answers  {counts.answers}",
        f"first    {','.join(opening) or counts.first or '(no guess is needed)'}",
        f"total    {counts.total}",
        f"average  {counts.average:.4f}",
        f"worst    {counts.worst}",
        "",
        "guesses  answers",
    ]
    most = max(counts.histogram.values())
    for guesses, answers in sorted(counts.histogram.items()):
        lines.append(f"{guesses:7}  {answers:7}  {'#' * math.ceil(_BAR_WIDTH * answers / most)}")
    return "\n".join(lines) + "\n"


def verdict(tree: Tree, unproven: str = "best found") -> str:
    """What a tree claims about how good it is. `unproven` is what to call one without a proof."""
    result = tree.result
    scope = f" for this {'opening' if result.opening else 'opener'}" if result.forced_first else ""
    if withheld(tree.game):
        scope += " among the words that may be suggested"
    if result.proven:
        return f"proven optimal{scope}"
    bound = str(result.lower_bound)
    if tree.game.objective == "minimax":
        bound = f"worst {result.worst_lower_bound}, or than total {bound} within {result.worst} guesses"
    return f"{unproven}; no tree can do better than {bound}{scope}"
