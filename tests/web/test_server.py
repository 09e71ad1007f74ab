import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from pages import serving
from samples import DATA


@pytest.fixture(scope="module")
def address():
    with serving() as found:
        yield found


def request(address, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    found = response.status, response.read().decode()
    connection.close()
    return found


def test_it_listens_on_loopback(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    assert request(address, "/")[0] == request(address, "/api/solve", '{"board": "oo."}')[0] == 200


@pytest.mark.parametrize(
    "headers", [{"Host": "example.invalid"}, {"Origin": "http://example.invalid"}, {"Origin": "null"}]
)
def test_a_foreign_host_or_origin_is_refused(address, headers):
    assert request(address, "/", **headers)[0] == request(address, "/api/gallery", "{}", **headers)[0] == 403


def test_no_request_reads_a_file(address):
    file = str(DATA / "boards/line.txt")
    assert request(address, "/../server.py")[0] == request(address, "/%2e%2e/server.py")[0] == 404
    for question in ({"board": file}, {"board": "line:5", "goal": file}, {"board": "oo.", "played": file}):
        assert request(address, "/api/position", json.dumps(question))[0] == 400


@pytest.mark.parametrize("name", ["position", "solve", "hints", "check", "generate"])
def test_bad_questions(address, name):
    assert request(address, f"/api/{name}", " " * 70_000)[0] == 413
    for body in (
        "[",
        "[]",
        "[" * 5000,
        '{"board": 3}',
        '{"board": "oo.", "goal": {}}',
        '{"board": "oo.", "lattice": []}',
    ):
        assert request(address, f"/api/{name}", body)[0] == 400, body
