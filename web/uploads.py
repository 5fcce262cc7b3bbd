"""From the form of an upload to a game and how to compile it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from werkzeug.datastructures import FileStorage

from guesstree.compiler.settings import read_opener
from guesstree.player import Game, InputError, load_game
from guesstree.player.lists.options import ListOptions, WordList
from guesstree.player.lists.reader import parse_list
from guesstree.player.lists.weights import scale_weights
from guesstree.web.limits import Limits, TooLargeError, cells

DEFAULT_SECONDS = 60.0

_RULES = ("feedback", "objective", "mode", "finish", "max_guesses", "first", "weighted", "time_limit")
_READING = ("length", "language", "fold_accents", "encoding", "column", "header", "weight_column", "decimal")
_SWITCHES = dict.fromkeys(("true", "on", "1"), True) | dict.fromkeys(("false", "off", "0"), False)


class Order(NamedTuple):
    game: Game
    first: str | None
    time_limit: float
    notes: list[str]


def read_order(form: Mapping[str, str], files: Mapping[str, FileStorage], limits: Limits) -> Order:
    """An empty field is one left out, as browsers send it."""
    fields = {name: value.strip() for name, value in form.items() if value.strip()}
    if not files.get("list"):
        raise InputError("there is no word list; send it as a file named list in a multipart form")
    if unknown := (set(fields) - {*_RULES, *_READING}) | (set(files) - {"list", "guesses"}):
        raise InputError(
            f"unknown field {min(unknown)[:40]!r}; the files are list and guesses, "
            f"and the fields are {', '.join(_RULES + _READING)}"
        )
    time_limit = _seconds(fields.get("time_limit"), limits.compile_seconds)
    notes: list[str] = []
    options = ListOptions(
        length=_count(fields, "length"),
        language=fields.get("language"),
        fold_accents=bool(_switch(fields, "fold_accents")),
        encoding=fields.get("encoding"),
        column=fields.get("column"),
        header=_switch(fields, "header"),
        weight_column=fields.get("weight_column"),
        decimal=fields.get("decimal"),
        on_note=notes.append,
    )
    answers = _parse(files["list"], options, weighted=bool(_switch(fields, "weighted")))
    guesses = _parse(files["guesses"], options._replace(secondary=True)) if files.get("guesses") else None
    scaled = scale_weights(answers.words, answers.weights) if answers.weights else None
    if scaled and (explanation := scaled.explain()):
        notes.append(explanation)
    game = load_game(
        answers,
        guesses=guesses,
        feedback=fields.get("feedback"),
        objective=fields.get("objective", "average"),
        mode=fields.get("mode", "normal"),
        finish=fields.get("finish", "guess"),
        max_guesses=_count(fields, "max_guesses"),
        weights=scaled.weights if scaled else None,
        language=options.language,
        fold_accents=options.fold_accents,
    )
    if len(game.guesses) > limits.upload_guesses or cells(game) > limits.upload_cells:
        raise TooLargeError(
            f"{len(game.answers):,} answers by {len(game.guesses):,} guesses is too large for the server: "
            f"its limits are {limits.upload_guesses:,} guesses and {limits.upload_cells:,} for the product; "
            "use guesstree compile"
        )
    return Order(game, read_opener(game, fields["first"]) if "first" in fields else None, time_limit, notes)


def _parse(file: FileStorage, options: ListOptions, *, weighted: bool = False) -> WordList:
    """The file's name only labels notes and errors."""
    return parse_list(file.read(), repr((file.filename or "")[-60:]), options, weighted=weighted)


def _count(fields: Mapping[str, str], name: str) -> int | None:
    text = fields.get(name)
    if text is not None and not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise InputError(f"{name} must be a whole number, not {text[:40]!r}")
    return None if text is None else int(text)


def _switch(fields: Mapping[str, str], name: str) -> bool | None:
    text = fields.get(name)
    if text is not None and text.lower() not in _SWITCHES:
        raise InputError(f"{name} must be true or false, not {text[:40]!r}")
    return None if text is None else _SWITCHES[text.lower()]


def _seconds(text: str | None, most: float) -> float:
    if text is None:
        return min(DEFAULT_SECONDS, most)
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= most:
        raise InputError(f"time_limit must be above 0 and at most {most:g} seconds, not {text[:40]!r}")
    return seconds
