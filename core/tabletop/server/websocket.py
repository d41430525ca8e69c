"""One page's socket, from its greeting to its end."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from tabletop.server import limits
from tabletop.server.connection import Guest
from tabletop.server.database import StoreError
from tabletop.server.limits import Allowance, Refusal
from tabletop.server.messages import Json, decode, encode, field
from tabletop.server.online_table import Table
from tabletop.server.registry import Hall

_GREETING_SECONDS = 10
_LONGEST_REACTION = 86_400_000
_LOST = (WebSocketDisconnect, RuntimeError, OSError)  # how a write to a lost socket fails


async def attend(hall: Hall, socket: WebSocket) -> None:
    """The first message has the token, which in an address would end up in proxies' logs."""
    with suppress(*_LOST):
        await socket.accept()
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                token = field(decode(await _receive(socket)), "token", str, "")
            table = await hall.table(socket.path_params["id"])
            guest = await table.admit(token)
        except Refusal as refusal:
            retry = refusal.status == 503
            await socket.send_text(
                encode({"type": "closed", "reason": str(refusal), "retry": retry})
            )
            return await socket.close()
        listening = asyncio.create_task(_listen(hall, table, guest, socket))
        try:
            while (text := await guest.outbox.get()) is not None:
                await socket.send_text(text)
            await socket.close()
        finally:
            guest.gone = True
            table.see_off(guest)
        await listening  # never cancelled: it may be halfway through storing a move


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _listen(hall: Hall, table: Table, guest: Guest, socket: WebSocket) -> None:
    allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    try:
        while not guest.gone:
            text = await _receive(socket)
            if not allowance.spend():
                reason = f"too many messages: at most {limits.MESSAGES_A_SECOND} a second"
                return guest.close(reason, retry=True)
            try:
                await _obey(hall, table, guest, decode(text))
            except Refusal as refusal:
                guest.send({"type": "refused", "reason": str(refusal)})
            except StoreError as error:
                hall.house.settings.report(error)
                guest.send({"type": "refused", "reason": "the server cannot store that"})
    except _LOST:
        pass
    finally:
        guest.outbox.put_nowait(None)


async def _obey(hall: Hall, table: Table, guest: Guest, message: Json) -> None:
    kind = field(message, "type", str)
    if kind == "move":
        turn, key = field(message, "turn", int), field(message, "key", str)
        await table.move(guest, turn, key, _reaction(message))
    elif kind == "pong":
        guest.pong(field(message, "word", str))
    elif kind == "ping":
        guest.ping()
    elif kind == "sit":
        await table.sit(guest, field(message, "name", str))
    elif kind not in ("deal", "rematch"):
        raise Refusal('"type" must be one of: sit, deal, move, rematch, ping, pong')
    elif guest.seat is None:
        raise Refusal("only a player can do that")
    elif kind == "deal":
        await table.deal(field(message, "bot", str, ""))
    else:
        await hall.rematch(table)


def _reaction(message: Json) -> float | None:
    if message.get("reaction_ms") is None:
        return None
    return min(max(field(message, "reaction_ms", int), 0), _LONGEST_REACTION) / 1000
