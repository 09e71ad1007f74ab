"""The web server: who may ask, and how much. answers.py has what they may ask."""

import asyncio
import io
import json
import socket
import threading
from base64 import b64encode
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegsol.model import LimitReached, PuzzleError, size_in_words
from pegsol.reading.documents import parse_json
from pegsol.reading.files import MAX_IMAGE_BYTES
from pegsol.reading.images import decode, read_image
from pegsol.reading.images.reader import on_backdrop
from pegsol.showing.page import STATIC
from pegsol.web.answers import QUICK, SEARCHES, TIME_LIMIT, TOO_LONG, image, limits, refusal

USUAL_PORT = 8733  # so that a page which is still open finds the server again after a restart
MAX_BODY = 64 << 10  # bytes
SEARCHES_AT_ONCE = 3
PREVIEW_SIDE = 1600  # pixels
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _error(status: int, why: str | dict[str, Any]) -> Response:
    """The JSON is written in ASCII, since a user's text may hold characters that UTF-8 cannot."""
    body = {"error": why} if isinstance(why, str) else why
    return Response(json.dumps(body), status, media_type="application/json")


class OwnPageOnly:
    """Refuses other sites, and names that merely resolve to this machine."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host")
            if host not in self._hosts or headers.get("origin") not in (None, f"http://{host}"):
                app = _error(403, "this server answers only its own page")
        await app(scope, receive, send_guarded)


async def _body(request: Request, most: int) -> bytes | None:
    """The request's body, or None if it has more than `most` bytes."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            return None
    return bytes(body)


def _picture_read(data: bytes) -> dict[str, Any]:
    """The page draws over the picture that was read, which a browser may not show, or not upright."""
    seen = image(read_image(data))
    from PIL import Image

    preview = Image.fromarray(on_backdrop(decode(data)[0]))
    preview.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    preview.save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return seen | {"preview": f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"}


def make_app(port: int, stopping: Callable[[], bool] = lambda: False) -> Starlette:
    # Read once, here: no request ever names a file.
    paths = [path for path in STATIC.iterdir() if path.suffix in TYPES and path.name != "solution.html"]
    pages = {f"/{path.name}": (path.read_bytes(), TYPES[path.suffix]) for path in paths}
    pages["/"] = pages.pop("/index.html")
    slots = asyncio.Semaphore(SEARCHES_AT_ONCE)

    async def page(request: Request) -> Response:
        content, kind = pages[request.scope["path"]]
        return Response(content, media_type=kind)

    async def search(request: Request, answer: Callable[..., Any], question: dict[str, Any]) -> Any:
        """Runs a search in a thread, and stops it if the page no longer waits for the answer."""
        abandoned = threading.Event()

        def is_wanted() -> bool:
            return not (abandoned.is_set() or stopping())

        leaving = asyncio.ensure_future(request.receive())
        leaving.add_done_callback(lambda _: abandoned.set())
        try:
            async with asyncio.timeout(TIME_LIMIT):
                await slots.acquire()
            try:
                return await run_in_threadpool(answer, question, limits(is_wanted)) if is_wanted() else None
            finally:
                slots.release()
        finally:
            leaving.cancel()

    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        most = MAX_IMAGE_BYTES if name == "image" else MAX_BODY
        if name not in (*QUICK, *SEARCHES, "image"):
            return _error(404, "there is no such question")
        try:
            async with asyncio.timeout(TIME_LIMIT):
                body = await _body(request, most)
            if body is None:
                return _error(413, f"this is too large: the limit is {size_in_words(most)}")
            if name == "image":
                async with slots:
                    return JSONResponse(await run_in_threadpool(_picture_read, body))
            question = parse_json(body.decode(errors="replace"))
            if not isinstance(question, dict):
                raise PuzzleError("a question is a JSON object")
            if name in QUICK:
                return JSONResponse(await run_in_threadpool(QUICK[name], question))
            return JSONResponse(await search(request, SEARCHES[name], question))
        except PuzzleError as error:
            return _error(400, refusal(error))
        except (LimitReached, TimeoutError, ClientDisconnect):
            return _error(503, TOO_LONG)

    routes = [*(Route(path, page) for path in pages), Route("/api/{name}", api, methods=["POST"])]
    return Starlette(routes=routes, middleware=[Middleware(OwnPageOnly, port=port)])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise PuzzleError(f"cannot listen on port {port}: {error}") from None


def serve(game: str, port: int | None, announce: Callable[[str], None]) -> None:
    """Serves the page until Ctrl-C. `announce` is given the address that opens `game`, which is JSON.

    With no game in its address, the page greets a new player.
    """
    listener = _listen(port)
    port = listener.getsockname()[1]
    announce(f"http://127.0.0.1:{port}/{'#' + quote(game) if game else ''}")
    server: uvicorn.Server
    app = make_app(port, stopping=lambda: server.should_exit)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2))
    server.run(sockets=[listener])
