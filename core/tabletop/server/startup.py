"""Opening the port, and serving on it until told to stop."""

from __future__ import annotations

import asyncio
import errno
import gc
import ipaddress
import socket
import sys
from contextlib import closing, suppress

import psutil
import uvicorn

from tabletop.errors import TabletopError, UsageError
from tabletop.server import limits
from tabletop.server.context import Settings
from tabletop.server.database import Database
from tabletop.server.middleware import Address
from tabletop.server.registry import Registry
from tabletop.server.routes import application

_EVERYWHERE = ("0.0.0.0", "::")


def has_games_under_way(settings: Settings) -> bool:
    if not settings.database.is_file():
        return False
    with closing(Database(settings.database)) as database:
        return asyncio.run(database.has_games_under_way())


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        opened = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            reason = "is in use" if code == errno.EADDRINUSE else "is not open to this user"
            raise TabletopError(f"port {port} {reason}; give another with --port") from error
        hint = "give one of this computer's addresses, or 0.0.0.0 for all of them"
        raise UsageError(f'cannot listen on "{host}"; {hint}') from error
    # Accepted sockets inherit this. asyncio does not set it on those of `create_server`.
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return opened


def links(address: Address, port: int) -> tuple[str, str]:
    """The server's address on this computer, and the one for other people if there is one."""
    everywhere = address.host in _EVERYWHERE
    here = _link("127.0.0.1" if everywhere else address.host, port)
    if address.url:
        return here, address.url.rstrip("/") + "/"
    if everywhere and (found := _on_the_home_network()):
        return here, _link(found, port)
    return here, ""


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _on_the_home_network() -> str | None:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    numbers = [
        ipaddress.IPv4Address(found.address)
        for name, addresses in psutil.net_if_addrs().items()
        for found in addresses
        if name in up and found.family == socket.AF_INET
    ]
    usable = [str(number) for number in numbers if not (number.is_loopback or number.is_link_local)]
    # Home routers hand out the first two ranges; containers and VPNs tend to use others.
    return min(
        usable, key=lambda n: (not n.startswith("192.168."), not n.startswith("10.")), default=None
    )


def server(registry: Registry, address: Address, public: str) -> uvicorn.Server:
    config = uvicorn.Config(
        application(registry, address, public),
        log_level="error",
        access_log=False,
        server_header=False,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def serve(registry: Registry, address: Address, public: str, opened: socket.socket) -> None:
    """Serve until Ctrl-C. This tunes the whole process for the job."""
    _allow_many_sockets()
    sys.setswitchinterval(0.001)  # a game compiling on the loader's thread must not hold up play
    gc.freeze()
    # A collection stops every table at once: keep the young ones small, and the full ones rare.
    gc.set_threshold(2_000, 4, 1_000)
    with suppress(KeyboardInterrupt):
        server(registry, address, public).run([opened])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.SOCKETS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                allowed = wanted if hard < 0 else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
