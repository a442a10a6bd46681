"""The WSGI application: the service under /api/, and the files of the page."""

import json
from collections.abc import Iterable
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from solver._errors import IllegalMoveError, InputError, LimitError
from solver._text.json_text import decoded
from solver._text.output import quoted
from solver.web._service import answer, is_a_question
from solver.web._tables import setup

MOST_BYTES = 100_000
_API = "/api/"
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "json": "application/json",
}
_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-cache"),
]


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes
    kind: str = "json"
    headers: tuple[tuple[str, str], ...] = ()

    def sent(self, start_response: StartResponse) -> list[bytes]:
        own = [("Content-Type", f"{_TYPES[self.kind]}; charset=utf-8"), ("Content-Length", str(len(self.body)))]
        start_response(f"{self.status.value} {self.status.phrase}", [*own, *self.headers, *_HEADERS])
        return [self.body]


def refusal(status: HTTPStatus, cause: object, *headers: tuple[str, str]) -> Reply:
    return Reply(status, json.dumps({"error": str(cause)}).encode(), headers=headers)


@cache
def page_files() -> dict[str, bytes]:
    """By their names. A request can name only these, so it never reaches the file system."""
    found = {each.name: each.read_bytes() for each in (files("solver.web") / "page").iterdir() if each.is_file()}
    served = {name: content for name, content in found.items() if name.rpartition(".")[2] in _TYPES}
    return served | {"setup.json": json.dumps(setup()).encode()}


def reply_to(question: str, body: bytes) -> Reply:
    notes: list[str] = []
    try:
        request = decoded(body.decode("utf-8-sig"))
    except ValueError as error:
        return refusal(HTTPStatus.BAD_REQUEST, f"the request is not JSON in UTF-8: {error}")
    try:
        record = answer(question, request, notes=notes.append)
    except (InputError, IllegalMoveError, LimitError) as error:
        # A player's slip is part of using the page, and a browser would log any other status as a fault.
        return refusal(HTTPStatus.OK if question.startswith("page-") else HTTPStatus.BAD_REQUEST, error)
    headers = (("Solver-Notes", json.dumps(notes)),) if notes else ()
    return Reply(HTTPStatus.OK, json.dumps(record).encode(), headers=headers)


def _asked(question: str, environ: WSGIEnvironment) -> Reply:
    length = environ.get("CONTENT_LENGTH") or ""
    if not is_a_question(question):
        return refusal(HTTPStatus.NOT_FOUND, f"there is no question {quoted(question)}")
    if environ["REQUEST_METHOD"] != "POST":
        return refusal(HTTPStatus.METHOD_NOT_ALLOWED, "a question is asked by POST", ("Allow", "POST"))
    if not (length.isascii() and length.isdecimal()):
        return refusal(HTTPStatus.LENGTH_REQUIRED, "a request needs its Content-Length")
    if len(length) > len(str(MOST_BYTES)) or int(length) > MOST_BYTES:
        return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"a request may have {MOST_BYTES:,} bytes at the most")
    try:
        body = environ["wsgi.input"].read(int(length))
    except TimeoutError:
        return refusal(HTTPStatus.REQUEST_TIMEOUT, "the request is shorter than its Content-Length")
    return reply_to(question, body)


def _file(name: str, environ: WSGIEnvironment) -> Reply:
    if name not in page_files():
        return refusal(HTTPStatus.NOT_FOUND, f"there is no page {quoted(name)}")
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        return refusal(HTTPStatus.METHOD_NOT_ALLOWED, "a page is asked for by GET", ("Allow", "GET, HEAD"))
    return Reply(HTTPStatus.OK, page_files()[name], name.rpartition(".")[2])


def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """The service and the page, as a WSGI application that keeps no state. `POST /api/QUESTION` calls `answer`.

    A refusal has a status of 400 to 499, and a body with its "error".
    """
    path = environ.get("PATH_INFO", "")
    if path.startswith(_API):
        reply = _asked(path.removeprefix(_API), environ)
    else:
        reply = _file(path.removeprefix("/") or "index.html", environ)
    body = reply.sent(start_response)
    return [] if environ["REQUEST_METHOD"] == "HEAD" else body
