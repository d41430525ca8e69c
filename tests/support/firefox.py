"""A page in the system's Firefox, by WebDriver BiDi. Playwright drives only its own build."""

import itertools
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

FIREFOX = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


class FirefoxPage:
    """As much of Playwright's page as `take_turn` needs. `faults` are the errors that it logged."""

    touch = False

    def __init__(self, socket):
        self._socket, self._numbers, self.faults, self.mouse = socket, itertools.count(), [], self
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        call = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        target = {"context": self._context}
        answer = self._ask("script.evaluate", expression=call, target=target, awaitPromise=False)
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointer", "id": "mouse", "actions": steps}]
        self._ask("input.performActions", context=self._context, actions=actions)

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(60))).get("id") != number:
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox_page(profile):
    profile.mkdir()
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _OFFLINE.items())
    (profile / "user.js").write_text("\n".join(settings))
    command = [
        FIREFOX,
        "--headless",
        "--no-remote",
        "--remote-debugging-port=0",
        "--profile",
        profile,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{found[0]}/session", proxy=None, max_size=None) as socket:
                yield FirefoxPage(socket)
        finally:
            process.terminate()
