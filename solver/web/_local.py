"""The server of `solver web`, for this machine alone."""

import select
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from socketserver import TCPServer, ThreadingMixIn
from typing import Any
from urllib.parse import urlsplit
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer
from wsgiref.types import StartResponse, WSGIEnvironment

from solver._limits import CANCELLED
from solver.web._wsgi import app, refusal

ADDRESS = "127.0.0.1"
_SECONDS_BETWEEN_LOOKS = 0.1
_CONNECTION = "solver.connection"


class _Handler(WSGIRequestHandler):
    # For a client that stops in the middle of its request.
    timeout = 10
    disable_nagle_algorithm = True

    def get_environ(self) -> WSGIEnvironment:
        return super().get_environ() | {_CONNECTION: self.connection}

    def handle(self) -> None:
        with suppress(TimeoutError, ConnectionError):
            super().handle()

    def log_message(self, *_: Any) -> None:
        pass


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__((ADDRESS, port), _Handler)
        self.set_app(_local_app)

    def server_bind(self) -> None:
        # The usual one looks the machine's name up, which can take seconds.
        TCPServer.server_bind(self)
        self.server_name, self.server_port = ADDRESS, self.server_address[1]
        self.setup_environ()


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return "@" not in host and urlsplit(f"//{host}").hostname in (ADDRESS, "localhost")
    return False


@contextmanager
def _cancelled_if_closed(connection: socket.socket) -> Iterator[None]:
    """The page stops a search by dropping its request."""
    cancelled, is_answered = bytearray(1), threading.Event()

    def watch() -> None:
        with suppress(OSError, ValueError):
            while not is_answered.wait(_SECONDS_BETWEEN_LOOKS):
                if select.select([connection], [], [], 0)[0] and not connection.recv(1, socket.MSG_PEEK):
                    break
        cancelled[0] = 1

    CANCELLED.set(cancelled)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_answered.set()


def _local_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Another site could reach this port through the user's browser: under its own name, or by a request of its own."""
    host = environ.get("HTTP_HOST", ADDRESS)
    if not _is_this_machine(host):
        return refusal(HTTPStatus.FORBIDDEN, f"this server answers only to the Host {ADDRESS}").sent(start_response)
    if environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
        return refusal(HTTPStatus.FORBIDDEN, "this server answers only its own page").sent(start_response)
    if not environ["PATH_INFO"].startswith("/api/page-"):
        return app(environ, start_response)
    with _cancelled_if_closed(environ[_CONNECTION]):
        return app(environ, start_response)
