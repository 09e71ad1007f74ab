"""`pegsol play`."""

import json
import socket
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from urllib.parse import quote

import pegsol
from pegsol.cli import common
from pegsol.cli.arguments import READING, Run, add
from pegsol.model import needs_extra

USUAL_PORT = 8733  # so that a page which is still open finds the server again after a restart


def play(parser: ArgumentParser) -> Run:
    add(parser, "board", *READING)
    parser.add_argument(
        "--port", type=int, help=f"the port to serve on (default: {USUAL_PORT}, or any free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return _run


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise pegsol.PuzzleError(f"cannot listen on port {port}: {error}") from None


def _run(options: Namespace) -> int:
    with needs_extra("play", "`pegsol play`"):
        import uvicorn

        from pegsol.web.answers import check_playable
        from pegsol.web.server import make_app

    puzzle = common.load(options)
    check_playable(puzzle)
    common.print_notes(puzzle)
    listener = _listen(options.port)
    port = listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"
    if puzzle != pegsol.load():  # with no puzzle in its address, the page greets a new player
        address += f"#{quote(json.dumps(puzzle.to_dict(), separators=(',', ':')))}"
    common.print_lines(f"Play at {address}", "Press Ctrl-C to stop.")
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server: uvicorn.Server
    app = make_app(port, stopping=lambda: server.should_exit)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2))
    server.run(sockets=[listener])
    return 0
