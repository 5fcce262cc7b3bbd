"""Groups of options, which Typer lacks: several commands take a group that is defined once."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each parameter that is a NamedTuple, and give the command the tuple."""
    groups = {}
    shown: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if hasattr(parameter.annotation, "_fields"):
            groups[name] = parameter.annotation
            shown += inspect.signature(parameter.annotation).parameters.values()
        else:
            shown.append(parameter)

    @wraps(command)
    def gather(**given: Any) -> None:
        gathered = {name: group(*map(given.pop, group._fields)) for name, group in groups.items()}
        command(**gathered, **given)

    signature = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in shown])
    gather.__signature__ = signature  # type: ignore[attr-defined]
    gather.__annotations__ = {each.name: each.annotation for each in shown}
    return gather
