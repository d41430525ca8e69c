"""A proxy on 127.0.0.1 that delays each direction of one connection."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress


@contextmanager
def slow_line(port, *, up, down):
    """Yield a port that leads to `port`, with these delays in seconds."""
    with (
        socket.create_server(("127.0.0.1", 0)) as door,
        socket.create_connection(("127.0.0.1", port)) as far,
    ):

        def connect():
            near, _ = door.accept()
            with near:
                for thread in [*_carry(near, far, up), *_carry(far, near, down)]:
                    thread.join()

        threading.Thread(target=connect, daemon=True).start()
        yield door.getsockname()[1]
        with suppress(OSError):
            far.shutdown(socket.SHUT_RDWR)


def _carry(source, sink, delay):
    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    on_the_way = queue.SimpleQueue()

    def read():
        with suppress(OSError):
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + delay, data))
        on_the_way.put(None)

    def write():
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    threads = [threading.Thread(target=job, daemon=True) for job in (read, write)]
    for thread in threads:
        thread.start()
    return threads
