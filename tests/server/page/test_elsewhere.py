"""A game in another browser, and one behind a proxy."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from support.browser import downloaded, join, play_on, play_to_the_end, scores_of
from support.firefox import FIREFOX, firefox_page
from support.servers import served, spawned

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SERVING = Path(__file__).parents[3] / "docs" / "serving.md"


@pytest.mark.skipif(not FIREFOX, reason="needs `firefox` on the PATH")
def test_the_draft_in_firefox(tmp_path):
    with served(tmp_path, "draft") as site, firefox_page(tmp_path / "profile") as page:
        (ann,) = site.deal("draft", ["random"])
        page.goto(f"{site.url}?table={ann.table}#{ann.token}")
        play_on([page])
        prompt = page.evaluate("() => document.querySelector('.prompt').textContent")
        assert prompt == ann.catch_up().last["view"]["standing"]["result"] != ""
        assert not page.faults


@contextmanager
def nginx(folder, port, behind):
    """With the lines that the manual gives."""
    location = re.search(r"# nginx\n(.*?)```", SERVING.read_text("utf-8"), re.S)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port}; {location.replace(":8000", f":{behind}")} }}
        }}""")
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None:
                with (
                    suppress(ConnectionRefusedError),
                    socket.create_connection(("127.0.0.1", port)),
                ):
                    break
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="needs `nginx` on the PATH")
def test_a_game_behind_the_documented_nginx(tmp_path, pages):
    host, guest = pages
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/cards/"
    with spawned(tmp_path, "kuhn-poker", "--url", url) as site, nginx(tmp_path, port, site.port):
        host.goto(url)
        host.get_by_role("button", name="Kuhn").click()
        host.get_by_label("Your name").fill("Ann")
        host.get_by_role("button", name="Set the table").click()
        assert host.get_by_label("Link to this table").input_value().startswith(f"{url}?table=")
        join(guest, host)
        token = guest.evaluate("() => JSON.parse(localStorage['tabletop:seats'])[0].token")
        guest.get_by_role("button", name="Move my seat").click()
        assert guest.get_by_label("Private link to").input_value().startswith(url)
        guest.keyboard.press("Escape")
        host.get_by_role("button", name="Start the game").click()
        assert play_to_the_end(pages) == scores_of(downloaded(host))
    assert "/cards/api/" in (log := (tmp_path / "access.log").read_text()) and token not in log
