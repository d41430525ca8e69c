"""What every request passes first: its Host, its Origin and its rate are checked."""

from __future__ import annotations

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabletop.errors import UsageError
from tabletop.server import limits
from tabletop.server.limits import RateLimit, Refusal

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_COSTLY, _REPLAY_COST = ("/replay", "/save", "/qr.svg", "/seat-code"), 50
_VISITORS = 10_000


@dataclass(frozen=True, slots=True)
class Address:
    """Where the server listens, and the `url` at which a proxy offers it, if one does."""

    host: str = "127.0.0.1"
    url: str = ""

    def __post_init__(self) -> None:
        if self.url and not re.fullmatch(rf"https?://{_HOST.pattern}(/[^?#\s]*)?", self.url, re.I):
            raise UsageError(
                f'--url takes an address like https://example.org/cards, not "{self.url}"'
            )

    @property
    def private(self) -> bool:
        return is_loopback(self.host)

    def answers_to(self, host: str) -> bool:
        """A stranger's name must be refused: it can be pointed at this machine to read from it."""
        if not (found := _HOST.fullmatch(host.lower())):
            return False
        name = found[1] or found[2]
        if is_loopback(name) or name in (self.host.lower(), urlsplit(self.url).hostname):
            return True
        own = socket.gethostname().lower()
        return not self.private and (_number(name) is not None or name in (own, f"{own}.local"))

    def trusts(self, origin: str, host: str) -> bool:
        """Whether a page from this origin is our own."""
        public = urlsplit(self.url.lower())
        own = [f"{scheme}://{host.lower()}" for scheme in ("http", "https")]
        usual_port = ":443" if public.scheme == "https" else ":80"
        proxied = (
            [f"{public.scheme}://{public.netloc.removesuffix(usual_port)}"] if self.url else []
        )
        return origin.lower() in own + proxied


def _number(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    return name == "localhost" or ((number := _number(name)) is not None and number.is_loopback)


class RequestChecks:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address
        self._visitors: dict[str, RateLimit] = {}
        self._sockets = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        is_socket = scope["type"] == "websocket"
        try:
            self._check(scope)
        except Refusal as refusal:
            response = JSONResponse({"reason": str(refusal)}, refusal.status)
            return await response(scope, receive, send_guarded)
        self._sockets += is_socket
        try:
            await self._app(scope, receive, send if is_socket else send_guarded)
        finally:
            self._sockets -= is_socket

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.answers_to(host):
            raise Refusal("this server does not answer to that name; start it with --url", 400)
        if origin is not None and not self._address.trusts(origin, host):
            raise Refusal("a page from another site cannot use this server", 403)
        if scope["type"] == "websocket" and self._sockets >= limits.SOCKETS:
            raise Refusal(f"this server is full, with {limits.SOCKETS} pages open", 503)
        visitor = (scope.get("client") or ("",))[0]
        if visitor not in self._visitors:
            if len(self._visitors) > _VISITORS:
                self._visitors.clear()
            self._visitors[visitor] = RateLimit(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        cost = _REPLAY_COST if scope["path"].endswith(_COSTLY) else 1
        if not self._visitors[visitor].spend(cost):
            raise Refusal("too many requests; try again in a moment", 429)
