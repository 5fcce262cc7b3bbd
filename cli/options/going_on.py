"""The command that takes a stopped search to its end."""

import shlex
import sys
from collections.abc import Iterator

import typer

from guesstree.cli.terminal.output import note


def tell_how_to_go_on(context: typer.Context, *added: str) -> None:
    """Show the running command without its time limit, and say whether that resumes the search."""
    words = ["guesstree", str(context.info_name), *_given(context, {"time_limit", "prove"}), *added]
    same_input = ", with the same standard input" if "-" in words else ""
    if context.params["checkpoint"] is None:
        note(
            f"Only a search with --checkpoint DIR can resume. To start again with no time limit{same_input}:"
        )
    else:
        note(f"To resume from the checkpoint with no time limit{same_input}:")
    note(f"  {_quoted(words)}")


def _given(context: typer.Context, left_out: set[str]) -> Iterator[str]:
    """The arguments and options that were typed, each in its long form."""
    for parameter in context.command.params:
        name = parameter.name or ""
        source = context.get_parameter_source(name)
        if name in left_out or source is None or source.name != "COMMANDLINE":
            continue
        value = context.params[name]
        if parameter.param_type_name == "argument":
            yield f"./{value}" if value.startswith("-") and value != "-" else value
        elif isinstance(value, bool):
            yield (parameter.opts if value else parameter.secondary_opts)[0]
        else:
            for each in value if isinstance(value, list | tuple) else [value]:
                yield from (parameter.opts[0], str(each))


def _quoted(words: list[str]) -> str:
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return list2cmdline(words)
    return shlex.join(words)
