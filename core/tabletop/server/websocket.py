"""One page's socket, from its greeting to its end."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from tabletop.server import limits
from tabletop.server.connection import Connection
from tabletop.server.database import DatabaseError
from tabletop.server.limits import RateLimit, Refusal
from tabletop.server.messages import Json, decode, encode, field, texts
from tabletop.server.online_table import OnlineTable
from tabletop.server.registry import Registry

_GREETING_SECONDS = 10
_LONGEST_REACTION = 86_400_000
_LOST = (WebSocketDisconnect, RuntimeError, OSError)  # how a write to a lost socket fails


async def attend(registry: Registry, socket: WebSocket) -> None:
    """The first message has the token, which in an address would end up in proxies' logs."""
    with suppress(*_LOST):
        await socket.accept()
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                greeting = decode(await _receive(socket))
            token, others = field(greeting, "token", str, ""), texts(greeting, "others")
            table = await registry.table(socket.path_params["id"])
            connection = await table.admit(token, others[: limits.TOKENS_TRIED])
        except Refusal as refusal:
            retry = refusal.status == 503
            await socket.send_text(
                encode({"type": "closed", "reason": str(refusal), "retry": retry})
            )
            return await socket.close()
        listening = asyncio.create_task(_listen(registry, table, connection, socket))
        try:
            while (text := await connection.outbox.get()) is not None:
                await socket.send_text(text)
            await socket.close()
        finally:
            connection.gone = True
            table.see_off(connection)
        await listening  # never cancelled: it may be halfway through storing a move


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _listen(
    registry: Registry, table: OnlineTable, connection: Connection, socket: WebSocket
) -> None:
    allowance = RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    try:
        while not connection.gone:
            text = await _receive(socket)
            if not allowance.spend():
                reason = f"too many messages: at most {limits.MESSAGES_A_SECOND} a second"
                return connection.close(reason, retry=True)
            try:
                await _obey(registry, table, connection, decode(text))
            except Refusal as refusal:
                connection.send({"type": "refused", "reason": str(refusal)})
            except DatabaseError as error:
                registry.context.settings.report(error)
                connection.send({"type": "refused", "reason": "the server cannot store that"})
    except _LOST:
        pass
    finally:
        connection.outbox.put_nowait(None)


async def _obey(
    registry: Registry, table: OnlineTable, connection: Connection, message: Json
) -> None:
    match field(message, "type", str):
        case "move":
            turn, key = field(message, "turn", int), field(message, "key", str)
            await table.move(connection, turn, key, _reaction(message))
        case "pick":
            await table.pick(connection, field(message, "turn", int), field(message, "key", str))
        case "take_back":
            turn, index = field(message, "turn", int), field(message, "index", int, -1)
            await table.take_back(connection, turn, index)
        case "confirm":
            await table.confirm(
                connection, field(message, "turn", int), field(message, "keys", list)
            )
        case "pong":
            connection.pong(field(message, "word", str))
        case "ping":
            connection.ping()
        case "sit":
            await table.sit(
                connection, field(message, "name", str), field(message, "token", str, "")
            )
        case "vacate":
            await table.vacate(connection, field(message, "seat", int), field(message, "to", str))
        case "deal" | "rematch" if connection.seat is None:
            raise Refusal("only a player can do that")
        case "deal":
            await table.deal(field(message, "bot", str, ""))
        case "rematch":
            await registry.rematch(table)
        case _:
            kinds = "sit, vacate, deal, move, pick, take_back, confirm, rematch, ping, pong"
            raise Refusal(f'"type" must be one of: {kinds}')


def _reaction(message: Json) -> float | None:
    if message.get("reaction_ms") is None:
        return None
    return min(max(field(message, "reaction_ms", int), 0), _LONGEST_REACTION) / 1000
