"""The options that say which game is played."""

from typing import Annotated, NamedTuple

import typer

from guesstree.cli.options.arguments import Exclude
from guesstree.cli.options.lists import (
    Column,
    DecimalMark,
    Encoding,
    FileOptions,
    FoldAccents,
    Header,
    Language,
    Length,
    WeightColumn,
    check_one_pipe,
)
from guesstree.cli.terminal.output import note
from guesstree.player import Game, load_game
from guesstree.player.lists.options import ListOptions, WordList
from guesstree.player.lists.reader import read_list
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.game import FINISHES, OBJECTIVES
from guesstree.player.rules.modes import MODES


class GameOptions(NamedTuple):
    guesses: Annotated[
        str | None, typer.Option(metavar="LIST", help="The words that may be played besides the answers.")
    ] = None
    feedback: Annotated[
        str | None, typer.Option(metavar="RULE", help=f"{', '.join(RULES)}. A file defaults to wordle.")
    ] = None
    objective: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(OBJECTIVES),
            help="Least total, or least worst and then least total.  [default: average]",
        ),
    ] = None
    mode: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(MODES),
            help="Play any guess, one that uses the hints, or one that fits every reply.  [default: normal]",
        ),
    ] = None
    finish: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(FINISHES),
            help="Play the secret, or stop once no guess can tell any more.  [default: guess]",
        ),
    ] = None
    max_guesses: Annotated[
        int | None, typer.Option(metavar="N", help="Find every answer within N guesses. 0 means no cap.")
    ] = None
    weighted: Annotated[
        bool,
        typer.Option("--weighted", help="LIST has a weight beside each word; minimise the weighted total."),
    ] = False
    exclude: Exclude = None
    length: Length = None
    language: Language = None
    fold_accents: FoldAccents = False
    encoding: Encoding = None
    column: Column = None
    header: Header = None
    weight_column: WeightColumn = None
    decimal: DecimalMark = None

    def reading(self) -> ListOptions:
        layout = FileOptions(self.encoding, self.column, self.header, self.weight_column, self.decimal)
        return layout.reading()._replace(
            length=self.length, language=self.language, fold_accents=self.fold_accents
        )

    def load(self, answers: str) -> Game:
        check_one_pipe(answers, self.guesses, self.exclude)
        weighted = read_list(answers, self.reading(), weighted=True) if self.weighted else None
        return load_game(
            weighted or answers,
            guesses=self.guesses,
            feedback=self.feedback,
            objective="average" if self.objective is None else self.objective,
            mode="normal" if self.mode is None else self.mode,
            finish="guess" if self.finish is None else self.finish,
            max_guesses=self.max_guesses,
            weights=None if weighted is None else _integer_weights(weighted),
            exclude=self.exclude,
            length=self.length,
            language=self.language,
            fold_accents=self.fold_accents,
            encoding=self.encoding,
            column=self.column,
            header=self.header,
            on_note=note,
        )


def _integer_weights(found: WordList) -> dict[str, int]:
    from guesstree.player.lists.weights import scale_weights

    scaled = scale_weights(found.words, found.weights)
    if explanation := scaled.explain():
        note(explanation)
    return scaled.weights
