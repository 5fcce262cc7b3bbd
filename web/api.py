"""The routes of the JSON API, as docs/web-api.md describes them."""

from pathlib import Path

from flask import Blueprint, Response, request

from guesstree.companion import Host
from guesstree.player.rules.game import withheld
from guesstree.player.rules.replies import read_listed
from guesstree.web import positions
from guesstree.web.bodies import Body, answer
from guesstree.web.compiles import Compiles
from guesstree.web.library import Library
from guesstree.web.limits import Limits
from guesstree.web.lines import Line
from guesstree.web.no_code import refuse_feedback
from guesstree.web.reports import Reports
from guesstree.web.searches import Searches
from guesstree.web.uploads import read_order

_DEFAULT_SAMPLE = 300


class Api:
    def __init__(self, source: str, uploads: Path, limits: Limits) -> None:
        self.limits = limits
        self.library = Library(source, uploads, limits)
        self.searches = Searches(limits)
        self.compiles = Compiles(self.library, Reports(uploads, limits.kept_compiles), limits)

    def routes(self) -> Blueprint:
        routes = Blueprint("api", __name__, url_prefix="/api")
        routes.before_request(lambda: refuse_feedback(request.args))
        routes.get("/games")(self.games)
        routes.get("/games/<game_id>")(self.game)
        routes.get("/games/<game_id>/tree")(self.tree)
        routes.post("/position")(self.position)
        routes.post("/hints")(self.hints)
        routes.post("/guess")(self.guess)
        routes.post("/score")(self.score)
        routes.post("/review")(self.review)
        routes.post("/candidates")(self.candidates)
        routes.post("/compiles")(self.start_compile)
        routes.get("/compiles/<compile_id>")(self.watch_compile)
        routes.delete("/compiles/<compile_id>")(self.cancel_compile)
        return routes

    def close(self) -> None:
        self.searches.closing.set()
        self.compiles.close()

    def games(self) -> Response:
        return answer({"default": self.library.default, "games": self.library.listing()})

    def game(self, game_id: str) -> Response:
        lines = self.library.open(game_id)
        game, rules = lines.game, ("feedback", "finish", "mode", "objective", "length", "max_guesses")
        return answer(
            {
                "id": game_id,
                **{rule: getattr(game, rule) for rule in rules},
                "answers": len(game.answers),
                "guesses": len(game.guesses),
                "weighted": game.weights is not None,
                "restricted": bool(withheld(game)),
                "language": game.language,
                "symbols": sorted(set("".join(game.answers))),
                "has_tree": lines.tree is not None,
                "result": lines.tree and lines.tree.result,
            }
        )

    def tree(self, game_id: str) -> Response:
        response = Response(self.library.tree_file(game_id), mimetype="application/json")
        response.headers.set("Content-Disposition", "attachment", filename=f"{game_id}.tree.json")
        return response

    def position(self) -> Response:
        return answer(positions.describe(self._line(Body(self.limits)), self.searches))

    def hints(self) -> Response:
        return answer(positions.hints(self._line(Body(self.limits)), self.searches))

    def guess(self) -> Response:
        body = Body(self.limits)
        return answer({"guess": self._line(body).companion.read_guess(body.text("guess"))})

    def score(self) -> Response:
        body = Body(self.limits)
        game = self.library.open(body.text("game")).game
        host, typed = Host(game, body.text("secret")), body.optional_text("guess")
        guess = None if typed is None else read_listed(game, typed)
        scored = {"secret": host.secret, "guess": guess, "reply": guess and host.reply(guess)}
        return answer({**scored, "is_answer": host.secret in game.answers})

    def review(self) -> Response:
        body = Body(self.limits)
        secret = body.optional_text("secret")
        return answer({"moves": positions.grades(self._line(body), secret, self.searches)})

    def candidates(self) -> Response:
        body = Body(self.limits)
        limit = body.count("limit", _DEFAULT_SAMPLE, self.limits.sample)
        return answer({"turns": positions.samples(self._line(body), limit)})

    def start_compile(self) -> Response:
        job = self.compiles.start(lambda: read_order(request.form, request.files, self.limits))
        return answer(job.describe(), 202)

    def watch_compile(self, compile_id: str) -> Response:
        return answer(self.compiles.describe(compile_id))

    def cancel_compile(self, compile_id: str) -> Response:
        self.compiles.cancel(compile_id)
        return answer(self.compiles.describe(compile_id))

    def _line(self, body: Body) -> Line:
        lines = self.library.open(body.text("game"))
        return lines.follow(body.moves(), body.count("played", 0, self.limits.moves, least=0))
