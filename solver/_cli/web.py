"""Open the solver in a browser, and serve its JSON service, to this machine alone.

The first line of the output is its address. Ctrl-C stops it.
"""

from argparse import ArgumentParser

from solver._cli.console import Console
from solver._cli.request import Request
from solver._errors import InputError, whole_number

EXAMPLES = ("solver web --port 8080", "solver web --port 0 --no-browser")
_USUAL_PORT = 8713


def add_arguments(parser: ArgumentParser) -> None:
    port = "0 takes a free one (default: %(default)s)"
    parser.add_argument("--port", type=int, default=_USUAL_PORT, metavar="N", help=port)
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    parser.set_defaults(encoding=None)


def run(request: Request, console: Console) -> None:
    # `solver --help` loads every command, and need not wait for these.
    import threading
    import webbrowser

    from solver.web._local import ADDRESS, Server

    try:
        server = Server(whole_number(request.port, "--port", 0, 65535))
    except OSError as error:
        raise InputError(f"cannot listen on port {request.port}: {error.strerror}. --port 0 takes a free one") from None
    with server:
        address = f"http://{ADDRESS}:{server.server_port}/"
        console.print(address)
        console.tell("serving the page at that address; Ctrl-C stops")
        if not request.no_browser:
            # A browser in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
