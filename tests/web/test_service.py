"""The JSON service, and the server of `solver web`."""

import io
import json
import random
import threading
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit
from wsgiref.util import setup_testing_defaults
from wsgiref.validate import validator

import pytest

from page import served
from processes import PATIENCE
from sampling import cases, close_endgame, played_at_random
from solver import IllegalMoveError, InputError, goldmine
from solver.pyramid import Game, Rules, View
from solver.web import answer, app

RULES = ["basic", "microsoft", "draw-three", "pysol-triangle", "basic cells=1 layout=pyramid5", "pysol-apophis"]
OPTIONS = {
    "solve": [{}, {"shortest": True}, {"fewest_left": True, "explain": True}, {"points": 40}, {"cards": "4:2"}],
    "hint": [{}, {"as_seen": True, "samples": 10}, {"as_seen": True, "samples": 10, "aim": "score"}],
    "replay": [{}],
    "grade": [{}, {"solutions": True}, {"player": "regular", "shortest": True}, {"expect": "winnable"}],
}
SLOW = {"seed": 4012624, "rules": "draw-three cells=1 layout=x.x.x.x.x/x.x.x.x.x/x.x.x.x.x", "points": True}


def call(path, body=b"", method="POST", **environ):
    sent = []
    environ = {"PATH_INFO": path, "REQUEST_METHOD": method, "CONTENT_LENGTH": str(len(body))} | environ
    environ |= {"wsgi.input": io.BytesIO(body), "QUERY_STRING": "", "SCRIPT_NAME": ""}
    setup_testing_defaults(environ)
    with closing(validator(app)(environ, lambda *parts: sent.extend(parts))) as parts:
        content = b"".join(parts)
    return int(sent[0][:3]), dict(sent[1]), content


def post(question, request):
    status, _, content = call(f"/api/{question}", json.dumps(request).encode())
    return status, json.loads(content)


def flags_of(options):
    words = ([f"--{key.replace('_', '-')}", *([] if value is True else [value])] for key, value in options.items())
    return [word for each in words for word in each]


def test_each_reply_is_the_record_of_the_command(cli):
    luck = random.Random(46)
    for _ in range(cases(600)):
        question, rules = luck.choice(list(OPTIONS)), luck.choice(RULES)
        end, moves = played_at_random(luck, Rules.named(rules), 30)
        request = {"seed": end.deal.seed, "rules": rules, **luck.choice(OPTIONS[question])}
        words = flags_of(request)
        if question != "grade":
            words += ["--moves", " ".join(map(str, moves))]
            has_places = luck.random() < 0.5 and not end.rules.cells
            request["moves"] = list(map(end.deal.places_of if has_places else str, moves))
        assert post(question, request) == (200, *cli(question, *words, "--json").records), request


@pytest.mark.parametrize("question", ["solve", "hint"])
def test_a_table_and_a_name_are_read_as_the_command_reads_them(cli, question):
    luck = random.Random(47)
    for rules in RULES:
        tables = [played_at_random(luck, Rules.named(rules), 20)[0], View.start(5, "basic")]
        for table in tables if question == "hint" else tables[:1]:
            record = {"name": "<Monday>", "table": str(table), "rules": str(table.rules)}
            assert post(question, record) == (200, *cli(question, "-", "--json", stdin=json.dumps(record)).records)


def test_each_goldmine_reply_is_the_record_of_the_command(cli):
    luck = random.Random(48)
    for _ in range(cases(40)):
        position = close_endgame(luck, luck.randint(4, 10))
        order = " ".join(map(str, luck.sample(position.face_down, len(position.face_down))))
        options = luck.choice([{}, {"order": order}, {"estimate": True, "playouts": 50, "seed": 3}])
        record = position.to_dict()
        (expected,) = cli("goldmine", "-", "--json", *flags_of(options), stdin=json.dumps(record)).records
        assert post("goldmine", record | options) == post("goldmine", {"position": record} | options) == (200, expected)
    request = {"play": "5 J", "rules": "king_cards_act", "playouts": 40}
    assert post("goldmine", request) == (200, *cli("goldmine", *flags_of(request), "--json").records)


@pytest.mark.parametrize(
    ("question", "fields", "cause"),
    [
        ("solve", {"seed": 99}, "needs its rules"),
        ("solve", {"rules": "basic"}, "no deal"),
        ("solve", {"seed": 99, "rules": "basic", "shortets": True}, "no key 'shortets'"),
        ("solve", {"seed": 99, "rules": "basic", "target": 5}, "no key 'target'"),
        ("solve", {"seed": 99, "rules": "basic", "html": "page.html"}, "no key 'html'"),
        ("solve", {"seed": 99, "rules": "basic", "shortest": "no"}, "true or false"),
        ("solve", {"seeds": [99, 100], "rules": "basic"}, "one deal"),
        ("solve", {"seed": 99, "rules": "basic", "moves": ["Kd"]}, "Kd is covered"),
        ("grade", {"seed": 99, "rules": "basic", "player": "pyproject.toml"}, "unknown player"),
        ("grade", {"seed": 99, "rules": "basic", "moves": "draw"}, "in progress"),
        ("replay", {"seed": 99, "rules": "basic"}, "no moves"),
        ("goldmine", {}, "no position"),
        ("solve", [], "one JSON object"),
    ],
)
def test_a_refusal_names_its_cause(question, fields, cause):
    status, reply = post(question, fields)
    assert (status, list(reply)) == (400, ["error"])
    assert cause in reply["error"]
    with pytest.raises((InputError, IllegalMoveError)):
        answer(question, fields)


def test_a_limit_is_no_refusal():
    status, reply = post("solve", SLOW | {"time_limit": 0.01})
    assert (status, reply["limit"]) == (200, "time")


def garbled(luck, value):
    junk = [None, True, -1, 0, 7, 10**30, 1e400, 0.5, "", "x", "\ud800", "??", "Kd", [], {}, [[]], [None], {"a": {}}]
    if isinstance(value, dict) and value and luck.random() < 0.9:
        key = luck.choice(list(value))
        rest = {other: value[other] for other in value if other != key}
        return rest if luck.random() < 0.15 else value | {key: garbled(luck, value[key])}
    if isinstance(value, list) and value and luck.random() < 0.7:
        at = luck.randrange(len(value))
        return [*value[:at], garbled(luck, value[at]), *value[at + 1 :]]
    if isinstance(value, str) and value.startswith("{"):
        return json.dumps(garbled(luck, json.loads(value)))
    if isinstance(value, str) and value and luck.random() < 0.6:
        at = luck.randrange(len(value))
        return value[:at] + luck.choice(["", "9", "\n", ":", "=", "?", "\0", "x"]) + value[at + luck.randint(0, 2) :]
    return luck.choice(junk)


def test_no_garbled_request_is_a_fault_of_the_server():
    game, mine = Game.dealt(7, "basic"), goldmine.Game.dealt(7, strength=1)
    game.play("draw draw")
    mine.play()
    real = json.dumps(Game.following(game.view).to_dict())
    deal = {"seed": 99, "rules": "basic", "name": "x", "passes": 1, "numbers": None, "memory_limit_mb": 50}
    requests = [
        ("solve", deal | {"moves": [[], "draw", [24, 30]], "points": 50, "scoring": "win=5", "must_win": False}),
        ("solve", {"table": str(game.true_start().play("draw")), "cards": "4:1", "diagonals": False}),
        ("hint", game.to_dict() | {"aim": "win", "samples": 5}),
        ("replay", game.to_dict()),
        ("grade", deal | {"player": "regular", "expect": "easy", "level": "easy", "blind": False}),
        ("goldmine", {"position": close_endgame(random.Random(1), 5).to_dict(), "order": None, "rules": "", "seed": 1}),
        ("goldmine", {"hands": "7 A / 2 veto", "play": "5", "estimate": True, "playouts": 5, "rules": {}}),
        (
            "page-solve",
            {"rules": "basic layout=pyramid2", "slots": ["K", "4", "."], "piles": {"stock": ["9"], "waste": []}},
        ),
        (
            "page-game",
            {"saved": json.dumps(game.to_dict()), "move": "draw", "back_to": 1, "undo": True, "ask": "outlook"},
        ),
        ("page-game", {"saved": real, "correct": str(game.view.rows[0][0]), "to": "4", "reveal": None}),
        ("page-goldmine", {"saved": json.dumps(mine.to_dict()), "action": "flip", "undo": False}),
        ("page-goldmine", {"seed": "7", "strength": 1, "rules": "default"}),
        ("page-open", {"text": json.dumps(mine.to_dict())}),
        ("page-print", {"rules": "microsoft", "level": "easy", "count": 1}),
    ]
    luck, refused = random.Random(49), 0
    for _ in range(total := cases(6000)):
        question, request = luck.choice(requests)
        request = garbled(luck, request)
        status, reply = post(question, request | {"time_limit": 0.02} if isinstance(request, dict) else request)
        assert status == 200 or (status, list(reply)) == (400, ["error"])
        refused += "error" in reply
    assert total / 3 < refused < total


@pytest.mark.parametrize(
    ("arguments", "environ", "status"),
    [
        (("/api/solve", b"{"), {}, 400),
        (("/api/solve", b"\xff"), {}, 400),
        (("/api/solve", b"[" * 5000), {}, 400),
        (("/api/solve", b'{"seed": 1, "seed": 2, "rules": "basic"}'), {}, 400),
        (("/api/solve", b" " * 100_001), {}, 413),
        (("/api/solve",), {"CONTENT_LENGTH": ""}, 411),
        (("/api/solve", b"", "GET"), {}, 405),
        (("/api/survey", b"{}"), {}, 404),
        (("/../_wsgi.py", b"", "GET"), {}, 404),
        (("/", b"{}"), {}, 405),
    ],
)
def test_a_bad_request_has_its_status(arguments, environ, status):
    found, _, content = call(*arguments, **environ)
    assert (found, list(json.loads(content))) == (status, ["error"])


def test_the_page_has_a_strict_policy_and_notes_come_in_a_header():
    status, headers, content = call("/", method="GET")
    assert (status, content[:15]) == (200, b"<!doctype html>")
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    request = {"deal": " ".join("A23456789TJQK" * 4), "rules": "basic"}
    assert "suits were filled in" in call("/api/solve", json.dumps(request).encode())[1]["Solver-Notes"]


@pytest.fixture(scope="module")
def ask_the_server():
    with served() as address:
        assert urlsplit(address).hostname == "127.0.0.1"

        def ask(request, **headers):
            with closing(HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)) as connection:
                connection.request("POST", "/api/solve", json.dumps(request), headers)
                response = connection.getresponse()
                return response.status, json.load(response)

        yield ask


def test_the_server_answers_only_to_its_own_name(ask_the_server):
    request = {"seed": 99, "rules": "basic"}
    assert ask_the_server(request) == ask_the_server(request, Host="localhost") == (200, answer("solve", request))
    for host in ("example.com", "127.0.0.1.example.com", "example.com@127.0.0.1", "["):
        assert ask_the_server(request, Host=host)[0] == 403
    assert ask_the_server(request, Origin="http://example.com")[0] == 403


def test_a_slow_request_does_not_hold_up_others(ask_the_server):
    slow = threading.Thread(target=ask_the_server, args=[SLOW | {"time_limit": 3}])
    slow.start()
    assert [ask_the_server({"seed": seed, "rules": "basic"})[0] for seed in range(1, 6)] == [200] * 5
    assert slow.is_alive()
    slow.join()


def test_a_port_that_cannot_be_used_is_named(cli):
    run = cli("web", "--port", 70000, "--no-browser")
    assert (run.status, run.out) == (2, "")
    assert "--port" in run.err
