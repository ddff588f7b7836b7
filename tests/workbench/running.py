"""`bufia open` as a process of its own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.conftest import ROOT


class Running:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        self.parts = urlsplit(self.address)

    def request(self, method, target, body=None, **headers):
        connection = HTTPConnection(self.parts.hostname, self.parts.port, timeout=60)
        connection.request(method, target, body, {"Content-Type": "application/json", **headers})
        return connection.getresponse()

    def post(self, name, /, **given):
        return json.load(self.request("POST", f"/{name}?{self.parts.query}", json.dumps(given)))

    def outcome(self, name, /, **given):
        while "progress" in (reply := self.post(name, **given)):
            pass
        return reply

    def interrupt(self):
        """As Ctrl-C does, to all the processes of the terminal."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=60)[1]


@contextmanager
def running(*arguments, **environment):
    process = subprocess.Popen(
        [sys.executable, "-m", "bufia_asp", "open", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield Running(process)
    finally:
        process.terminate()
        process.wait()
