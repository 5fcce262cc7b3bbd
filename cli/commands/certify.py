"""guesstree certify"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from guesstree.cli.options.arguments import AsJson, TreeSource
from guesstree.cli.terminal.meter import Meter
from guesstree.cli.terminal.output import note, say, say_json
from guesstree.player import load_tree
from guesstree.player.files import check_writable

Feedback = Annotated[
    str | None, typer.Option(metavar="FILE.py:NAME", help="The rule again, for a tree of your own rule.")
]


def certify_tree(
    source: TreeSource,
    *,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The file to write.  [default: TREE.certificate]"
        ),
    ] = None,
    for_opener: Annotated[
        bool, typer.Option("--for-opener", help="Cover only the trees that open as this one does.")
    ] = False,
    feedback: Feedback = None,
    time_limit: Annotated[float | None, typer.Option(metavar="SECONDS", help="Give up then.")] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="How many threads search.  [default: one a core]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a certificate that a tree is optimal, which verify --certificate checks.

    Example: guesstree certify mastermind-4x6 -o mastermind.certificate
    """
    tree = load_tree(source, feedback=feedback)
    if output is None:
        output = f"{Path(source).stem.removesuffix('.tree')}.certificate"
    check_writable(output, inputs=[source, (feedback or "").rpartition(":")[0]])
    from guesstree.compiler import certify

    with closing(Meter()) as meter:
        done = certify(
            tree,
            output,
            for_opener=for_opener,
            time_limit=time_limit,
            jobs=jobs,
            on_progress=lambda now: meter.show(now.stage, now.units_done, now.units),
            on_note=meter.note,
        )
    note(f"Wrote {output}")
    if as_json:
        say_json(vars(done))
    else:
        scope = f"the trees that open with {','.join(done.opening)}" if done.opening else "all openers"
        claims = "1 claim" if done.claims == 1 else f"{done.claims:,} claims"
        say(f"The certificate covers {scope}, in {claims} and {done.size:,} bytes.")
        say("Check it with guesstree verify --certificate.")
