"""The app in this process, without a socket, for the tests of the API."""

import io
from contextlib import contextmanager

from guesstree.web.api import Api
from guesstree.web.app import create_app
from guesstree.web.limits import Limits

ILLS = b"bills\nfills\nhills\nkills\nmills\n"


class Client:
    def __init__(self, api, host):
        self.api, self.http = api, create_app(api, host).test_client()

    def post(self, route, **body):
        return self.http.post(f"/api/{route}", json=body)

    def ask(self, route, **body):
        response = self.post(route, **body)
        assert response.status_code == 200, response.json
        return response.json

    def upload(self, content=ILLS, name="words.txt", **fields):
        form = {"list": (io.BytesIO(content), name), **fields}
        return self.http.post("/api/compiles", data=form, content_type="multipart/form-data")

    def outcome(self, started):
        assert started.status_code == 202, started.json
        assert self.api.compiles.find(started.json["id"]).ended.wait(120)
        return self.http.get(f"/api/compiles/{started.json['id']}").json


@contextmanager
def client_for(uploads, source="wordle", host="127.0.0.1", **limits):
    api = Api(source, uploads, Limits(**limits))
    try:
        yield Client(api, host)
    finally:
        api.close()


def refusal(response, status=400):
    """The reason given, which must be one line."""
    assert response.status_code == status, response.json
    assert response.json["code"] and "\n" not in response.json["error"]
    return response.json["error"]
