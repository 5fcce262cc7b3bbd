"""Put a JavaScript module of web/static, and all that it imports, into one module.

Each imported module becomes a function that runs once, so its names stay its own. This reads only the
forms that our own files use: named imports and exports at the start of a line, with no cycle.
"""

import posixpath
import re
from importlib.resources import files

from guesstree.player.errors import InternalError

_IMPORT = re.compile(r'^(import|export) (?:(\{[^}]*\}|\* as \w+) from )?"(\.[^"]+)";$', re.MULTILINE)
_DECLARED = re.compile(r"^export ((?:async )?function\*? |class |const )([\w$]+)", re.MULTILINE)
_LISTED = re.compile(r"^export \{([^}]*)\};$", re.MULTILINE)
_UNREAD = re.compile(r"^(?:import|export) .*", re.MULTILINE)


def read_static(name: str) -> bytes:
    return files("guesstree.web").joinpath("static", *name.split("/")).read_bytes()


def bundle(entry: str, *, exporting: bool = True) -> str:
    """The text of one module that does what `entry` does, such as "engine/api.js".

    Without `exporting`, the entry's exports are plain names, for code that is added after it.
    """
    done: dict[str, str] = {}
    body, exports = _convert((entry,), done)
    listed = ", ".join(f"{local} as {name}" for name, local in exports.items())
    return "".join(done.values()) + body + (f"export {{ {listed} }};\n" if exports and exporting else "")


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name)


def _names(listed: str) -> dict[str, str]:
    """From "{ a, b as c }" to the old name by each new name."""
    pairs = (each.split() for each in listed.strip("{}").split(","))
    return {pair[-1]: pair[0] for pair in pairs if pair}


def _fields(names: dict[str, str]) -> str:
    return "{ " + ", ".join(key if key == value else f"{key}: {value}" for key, value in names.items()) + " }"


def _convert(chain: tuple[str, ...], done: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The last module of a chain of imports, as statements and exports. What it imports goes into `done`."""
    exports: dict[str, str] = {}
    imports: list[str] = []

    def take_import(found: re.Match[str]) -> str:
        keyword, names, path = found.groups()
        name = posixpath.normpath(posixpath.join(posixpath.dirname(chain[-1]), path))
        if name in chain:
            raise InternalError(f"these modules import each other: {', '.join(chain[chain.index(name) :])}")
        module = _variable(name)
        if name not in done:
            body, given = _convert((*chain, name), done)
            done[name] = f"const {module} = (() => {{\n{body}\nreturn {_fields(given)};\n}})();\n"
        if keyword == "export":
            for new, old in _names(names).items():
                exports[new] = f"${new}"
                imports.append(f"const ${new} = {module}.{old};\n")
        elif names and names.startswith("*"):
            imports.append(f"const {names.split()[-1]} = {module};\n")
        elif names:
            wanted = {old: new for new, old in _names(names).items()}
            imports.append(f"const {_fields(wanted)} = {module};\n")
        return ""

    def take_declared(found: re.Match[str]) -> str:
        exports[found[2]] = found[2]
        return found[1] + found[2]

    def take_listed(found: re.Match[str]) -> str:
        exports.update(_names(found[1]))
        return ""

    source = _IMPORT.sub(take_import, read_static(chain[-1]).decode().replace("\r\n", "\n"))
    source = _LISTED.sub(take_listed, _DECLARED.sub(take_declared, source))
    if unread := _UNREAD.search(source):
        raise InternalError(f"{chain[-1]} has a line that cannot be bundled: {unread[0][:80]}")
    return "".join(imports) + source, exports
