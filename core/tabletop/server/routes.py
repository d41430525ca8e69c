"""The server's addresses. All are relative, so a proxy can put them under any path."""

from __future__ import annotations

import asyncio
import io
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tabletop.bundled_data import folder
from tabletop.engine.wording import Viewer
from tabletop.errors import TabletopError
from tabletop.publish.card_art import read_svg
from tabletop.server import limits, seats, websocket
from tabletop.server.limits import Refusal
from tabletop.server.messages import Json, decode, encode, field, texts
from tabletop.server.middleware import Address, RequestChecks, is_loopback
from tabletop.server.registry import Registry
from tabletop.server.running_match import RunningMatch
from tabletop.source.named_files import UnusableArt

_JSON = "application/json"


def application(registry: Registry, address: Address, public: str) -> ASGIApp:
    """The whole server. `public` is its address for other computers, if it has one."""
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(registry.keep_tidy())
        yield
        tidying.cancel()
        registry.close()

    routes = [
        Route("/api/games", _games),
        Route("/api/games/{name}", _game),
        Route("/api/tables", _set_table, methods=["POST"]),
        Route("/api/listing", _listing, methods=["POST"]),
        Route("/api/tables/{id}/seat-code", _seat_code, methods=["POST"]),
        Route("/api/tables/{id}/invitation", _invitation),
        Route("/api/tables/{id}/qr.svg", _qr_code),
        Route("/api/tables/{id}/replay", _replay),
        Route("/api/tables/{id}/save", _save),
        WebSocketRoute("/api/tables/{id}/socket", partial(websocket.attend, registry)),
        WebSocketRoute("/{anything:path}", lambda socket: socket.close()),
        Route("/art/{key}", _art),
        Mount("/", StaticFiles(directory=folder("web"), html=True)),
    ]
    failures = dict.fromkeys((TabletopError, ClientDisconnect), _refuse)
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=failures)
    app.state.registry, app.state.address, app.state.public = registry, address, public
    return RequestChecks(app, address)


def _registry(request: Request) -> Registry:
    registry: Registry = request.app.state.registry
    return registry


def _answer(content: Json, status: int = 200) -> Response:
    return Response(encode(content), status, media_type=_JSON)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return _answer({"reason": str(error)}, error.status)
    if isinstance(error, TabletopError):
        _registry(request).context.settings.report(error)
    return _answer({"reason": "that did not work. The server's terminal has the details"}, 500)


async def _games(request: Request) -> Response:
    return _answer({"games": _registry(request).catalog.names})


async def _game(request: Request) -> Response:
    registry, cards = _registry(request), request.query_params.get("cards", "")
    return _answer(
        await registry.from_catalog(registry.catalog.describe, request.path_params["name"], cards)
    )


async def _body(request: Request) -> Json:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limits.MESSAGE_BYTES:
            raise Refusal(f"a message can have at most {limits.MESSAGE_BYTES} bytes", 413)
    return decode(body)


async def _listing(request: Request) -> Response:
    """The tables that a browser remembers. Their ids are secrets, so they come in the body."""
    ids = texts(await _body(request), "tables")[: limits.TABLES_LISTED]
    return _answer({"tables": await _registry(request).context.database.summaries(ids)})


async def _set_table(request: Request) -> Response:
    wish = await _body(request)
    choice = {
        "game": field(wish, "game", str),
        "cards": field(wish, "cards", str, ""),
        "options": field(wish, "options", dict, {}),
    }
    name, others = field(wish, "name", str), field(wish, "others", list)
    id, token = await _registry(request).set_table(choice, name, others)
    return _answer({"table": id, "token": token}, 201)


async def _link(request: Request) -> str:
    """A table's address for others: the one that this visitor used, unless a better is known."""
    table, state = await _registry(request).table(request.path_params["id"]), request.app.state
    better = state.address.url or is_loopback(request.url.hostname or "")
    return f"{state.public if better and state.public else request.base_url}?table={table.id}"


async def _invitation(request: Request) -> Response:
    link = await _link(request)
    return _answer({"link": link, "local": is_loopback(urlsplit(link).hostname or "")})


async def _qr_code(request: Request) -> Response:
    file = io.BytesIO()
    segno.make_qr(await _link(request)).save(file, kind="svg", light="white", omitsize=True)
    return Response(file.getvalue(), media_type="image/svg+xml")


async def _seat_code(request: Request) -> Response:
    """The QR code of a seat's link, as rows of 0 and 1. An image's address would hold the token."""
    token = field(await _body(request), "token", str)
    table = await _registry(request).table(request.path_params["id"])
    if not seats.claims([token], table.occupants):
        raise Refusal("that token has no seat here", 403)
    link = f"{await _link(request)}#{token}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
    return _answer({"link": link, "rows": rows})


async def _finished(request: Request) -> RunningMatch:
    table = await _registry(request).table(request.path_params["id"])
    async with table.change():  # so that its last move has been stored
        if table.play is None or not table.over:
            raise Refusal("a game's record is secret until it is over", 403)
    return table.play


async def _replay(request: Request) -> Response:
    registry, play = _registry(request), await _finished(request)
    state = play.match.state
    viewers: dict[str, Viewer] = {"all": "all", **{str(n): n for n in range(state.players)}}
    seat, start = request.query_params.get("seat", "all"), request.query_params.get("start", "0")
    if seat not in viewers or not re.fullmatch("[0-9]{1,9}", start):
        raise Refusal('"seat" must be a seat or "all", and "start" a whole number')
    art = registry.catalog.face_cache(state.game).art
    frames = await registry.context.workers.frames(state.record(), viewers[seat], int(start), art)
    return Response(frames, media_type=_JSON)


async def _save(request: Request) -> Response:
    play = await _finished(request)
    title = re.sub("[^a-z0-9]+", "-", play.match.state.game.name.lower()).strip("-") or "game"
    attachment = f'attachment; filename="{title[:60]}-{request.path_params["id"]}.json"'
    return Response(play.save(), media_type=_JSON, headers={"content-disposition": attachment})


async def _art(request: Request) -> Response:
    path = _registry(request).catalog.art_files.get(request.path_params["key"])
    if path is None or not path.is_file():
        raise Refusal("there is no such picture", 404)
    if path.suffix.lower() != ".svg":
        return FileResponse(path)
    try:
        return Response((await asyncio.to_thread(read_svg, path))[0], media_type="image/svg+xml")
    except UnusableArt as fault:
        raise Refusal(f"that picture {fault}", 404) from None
