"""A search that is set up and not started, for tests that hand out its units themselves."""

from contextlib import contextmanager

from guesstree.compiler.runtime.agenda import Exhaustive
from guesstree.compiler.runtime.session import open_session
from guesstree.compiler.search.engines import engine_for
from guesstree.compiler.search.tree_search import TreeSearch, open_table
from guesstree.compiler.search.unit import Single


class OneUnit(Single, Exhaustive):
    """A cluster takes it on."""


@contextmanager
def open_search(game, settings, opening=()):
    with open_session(settings) as session:
        table = open_table(session, game, {}, opening)
        yield table, TreeSearch(session, table, engine_for, opening)
