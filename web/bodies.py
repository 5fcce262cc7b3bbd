"""JSON in and out."""

from typing import Any

import orjson
from flask import Response, request
from werkzeug.exceptions import UnsupportedMediaType

from guesstree.companion.moves import Replies
from guesstree.player import InputError
from guesstree.player.tree.claim import as_json
from guesstree.web.limits import Limits
from guesstree.web.no_code import refuse_feedback

_LONGEST_TEXT = 400  # Sixteen squares pasted by name, as :large_yellow_square:, fit.


def answer(content: object, status: int = 200) -> Response:
    return Response(as_json(content), status, mimetype="application/json")


class Body:
    """The current request's JSON object."""

    def __init__(self, limits: Limits) -> None:
        if not request.is_json:
            raise UnsupportedMediaType("send JSON, with the header Content-Type: application/json")
        request.max_content_length = limits.json_bytes
        try:
            fields = orjson.loads(request.get_data())
        except orjson.JSONDecodeError as error:
            raise InputError(f"the request is not valid JSON: {error}") from None
        if not isinstance(fields, dict):
            raise InputError("the request must be a JSON object")
        refuse_feedback(fields)
        self._fields: dict[str, Any] = fields
        self._limits = limits
        self._longest = _LONGEST_TEXT

    def allow_long_text(self) -> None:
        """For a game whose names and replies are any text. The size of the body still limits them."""
        self._longest = self._limits.json_bytes

    def text(self, name: str) -> str:
        value = self.optional_text(name)
        if value is None:
            raise InputError(f'the request has no "{name}"')
        return value

    def optional_text(self, name: str) -> str | None:
        value: str | None = self._fields.get(name)
        if value is not None and not self._is_text(value):
            raise InputError(f'"{name}" must be a string of at most {self._longest} characters')
        return value

    def count(self, name: str, default: int, most: int, least: int = 1) -> int:
        value = self._fields.get(name, default)
        if type(value) is not int or not least <= value <= most:
            raise InputError(f'"{name}" must be a whole number from {least} to {most}')
        return value

    def moves(self, boards: int) -> list[tuple[str, Replies]]:
        moves = self._fields.get("moves", [])
        if not isinstance(moves, list) or not all(self._is_move(move, boards) for move in moves):
            form = 'pairs of short strings, as in [["salet", "01002"]]'
            if boards > 1:
                form = 'guesses with their replies, as in [["salet", ["01002", null]]]'
            raise InputError(f'"moves" must be a list of {form}')
        if len(moves) > self._limits.moves:
            raise InputError(f"there are more than {self._limits.moves} moves, the limit")
        return [(guess, replies if isinstance(replies, str) else tuple(replies)) for guess, replies in moves]

    def _is_move(self, value: object, boards: int) -> bool:
        match value:
            case [guess, str(replies)]:
                return self._is_text(guess) and len(replies) <= boards * self._longest
            case [guess, list(replies)] if boards > 1:
                return self._is_text(guess) and all(each is None or self._is_text(each) for each in replies)
        return False

    def _is_text(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= self._longest
