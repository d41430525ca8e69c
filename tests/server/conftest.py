import pytest

for _module in ("starlette", "uvicorn", "websockets", "segno", "psutil", "httpx"):
    pytest.importorskip(_module, reason="the browser table needs the `web` and `test` extras")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One server with every bundled game, for the tests that need nothing special."""
    from support.servers import served

    with served(tmp_path_factory.mktemp("data")) as running:
        yield running
