"""A real ntfy on loopback, for the table's tests and benchmark."""

import json
import socket
import subprocess
import time
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from tests.hosting import program

_open = build_opener(ProxyHandler({})).open


class Ntfy:
    """Its cache is in memory, so a restart empties it."""

    def __init__(self, *options):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            host = f"127.0.0.1:{spare.getsockname()[1]}"
        self.address = f"http://{host}"
        self.command = [program("ntfy"), "serve", "--listen-http", host, *options]

    def __enter__(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for _ in range(200):
            try:
                _open(f"{self.address}/v1/health").close()
            except URLError:
                time.sleep(0.05)
            else:
                return self
        raise RuntimeError("ntfy did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def messages(self, topic):
        with _open(f"{self.address}/{topic}/json?poll=1&since=all") as answer:
            return [json.loads(line)["message"] for line in answer]

    def publish(self, topic, text):
        _open(f"{self.address}/{topic}", text.encode()).close()
