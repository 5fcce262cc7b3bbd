"""Reading the word lists that a command is given."""

from guesstree.cli.terminal.output import note
from guesstree.player import Game, InputError
from guesstree.player.lists.declarations import options_of, values_of
from guesstree.player.lists.game_loader import GameOptions, read_game
from guesstree.player.lists.options import FileOptions, ListOptions, WordList
from guesstree.player.lists.reader import WordSource, options_for, read_list


def load(answers: str, rules: GameOptions) -> Game:
    check_one_pipe(answers, *lists_in(rules))
    return read_game(answers, rules)


def lists_in(rules: GameOptions) -> list[str]:
    """The paths and names of the word lists among the flags."""
    names = [name for name, option in options_of(type(rules)).items() if option.kind == "list"]
    return [source for name in names if (source := getattr(rules, name))]


def reading_for(game: Game, layout: FileOptions) -> ListOptions:
    """How to read one more list for a game, which itself gives the length and the folding."""
    return options_for(game, ListOptions(**values_of(FileOptions, layout), on_note=note))


def read_exclusions(source: WordSource | None, game: Game, layout: FileOptions) -> WordList | None:
    return None if source is None else read_list(source, reading_for(game, layout))


def check_one_pipe(*sources: str | None) -> None:
    if sources.count("-") > 1:
        raise InputError("only one list can come from standard input")
