"""From a table of questions and the options that a user gives to a Game."""

from guesstree.player.errors import InputError
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.lists.questions import read_table
from guesstree.player.lists.reader import WordSource
from guesstree.player.lists.weights import scale_weights
from guesstree.player.rules import typed
from guesstree.player.rules.feedback import TABLE
from guesstree.player.rules.game import Game

_AS_WRITTEN = "whose names and replies are kept as they are written"
_NOT_FOR_TABLES = {
    "guesses": "whose questions are its columns",
    "mode": "where any question may be asked",
    **dict.fromkeys(
        ("length", "language", "fold_accents", "letters", "digraphs", "colours", "capitals"), _AS_WRITTEN
    ),
}


def read_table_game(source: WordSource, options: GameOptions) -> Game:
    for name in _NOT_FOR_TABLES:
        given, default = getattr(options, name), getattr(GameOptions, name)
        if given is not default and (default is None or given != default):
            raise InputError(f"--{name.replace('_', '-')} does not apply to a table, {_NOT_FOR_TABLES[name]}")
    if options.finish is not GameOptions.finish and options.finish != "identify":
        raise InputError(
            "a question is no secret, so a table ends when that is identified; leave out --finish"
        )
    weighted = options.weighted or options.weight_column is not None
    if options.decimal is not None and not weighted:
        raise InputError("--decimal is for weights; give --weighted as well")
    if weighted and options.weights is not None:
        raise InputError("the table has a column of weights; give either it or weights")
    table, listed = read_table(source, options, weighted=weighted)
    secrets, weights = tuple(table.rows), None
    if (given := listed if weighted else options.weights) is not None:
        scaled = scale_weights(secrets, given, folded=lambda name: typed.match(name, secrets) or name)
        if zero := [name for name in secrets if name not in scaled.weights]:
            options.note(f"Never the secret, with a weight of 0: {typed.listing(zero)}")
        if (explanation := scaled.explain()) and (scaled.rounded or options.on_note):
            options.note(explanation)
        secrets, weights = tuple(scaled.weights), tuple(scaled.weights.values())
    return Game(
        answers=secrets,
        guesses=tuple(table.columns),
        feedback=TABLE,
        objective=options.objective,
        finish="identify",
        max_guesses=options.max_guesses or None,
        weights=weights,
        table=table,
    )
