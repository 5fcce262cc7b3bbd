"""What the compiler needs, which some platforms lack and an install of the player alone leaves out."""

from importlib.util import find_spec

from guesstree.player import GuesstreeError


class CompilerUnavailableError(GuesstreeError, ImportError):
    """This installation cannot run a search."""


def require(*modules: str) -> None:
    """Say in one line why there can be no search, if one of these parts of Numba's install is missing."""
    if not all(map(find_spec, modules)):
        raise CompilerUnavailableError(
            "searching needs Numba and NumPy, and this install lacks one or both; a full install brings them "
            "on Linux with glibc, Apple silicon and Windows, but Numba is not made for Intel Macs or Alpine"
        )
