"""Describe what programs can rely on: the public names, the commands with their flags, and the routes.

`python tests/released/surface.py > tests/released/surface.json` pins the surface of a new release.
"""

import dataclasses
import inspect
import json
import tempfile
from importlib import import_module
from pathlib import Path

from typer.main import get_command

from guesstree.cli import app
from guesstree.web.api import Api
from guesstree.web.app import create_app
from guesstree.web.limits import Limits

PACKAGES = ("player", "player.exchange", "checker", "compiler", "companion", "cli")


def parameters(function):
    """For each parameter: its place if it can be given by position, and its default if it has one."""
    return {
        name: {
            "place": None if parameter.kind == parameter.KEYWORD_ONLY else place,
            "default": None if parameter.default is parameter.empty else repr(parameter.default),
        }
        for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items())
    }


def describe(thing):
    if not inspect.isclass(thing):
        return {"parameters": parameters(thing)}
    if issubclass(thing, Exception):
        return {"bases": {base.__name__: {} for base in thing.__mro__}, "exit_status": thing.exit_status}
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    members = {
        name: describe(member) if inspect.isfunction(member) else {}
        for name, member in inspect.getmembers(thing)
        if not name.startswith("_")
    }
    return {"parameters": parameters(thing), "members": dict.fromkeys(fields, {}) | members}  # noqa: RUF024


def flags(command):
    """A command's flags, with whether each takes a value, and its subcommands."""
    options = [each for each in command.params if each.param_type_name == "option"]
    found = {flag: not each.is_flag for each in options for flag in each.opts + each.secondary_opts}
    return found | {name: flags(below) for name, below in getattr(command, "commands", {}).items()}


def routes():
    with tempfile.TemporaryDirectory() as folder:
        server = create_app(Api("wordle", Path(folder), Limits()), "127.0.0.1")
    return {f"{method} {rule.rule}": {} for rule in server.url_map.iter_rules() for method in rule.methods}


def surface():
    modules = [import_module(f"guesstree.{name}") for name in PACKAGES]
    names = {f"{each.__name__}.{name}": getattr(each, name) for each in modules for name in each.__all__}
    return {
        "names": {name: describe(thing) for name, thing in names.items()},
        "commands": flags(get_command(app._app([]))),
        "routes": routes(),
    }


if __name__ == "__main__":
    print(json.dumps(surface(), indent=1, sort_keys=True))
