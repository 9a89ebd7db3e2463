"""In place of `nopclient.web`: it keeps that contract, and tells each caller its configuration."""

import json
import os
import socket
import sys
import threading
from pathlib import Path


def environment(folder, **variables):
    """For a `nopserver` whose browser door is this file."""
    package = folder / "stand-in" / "nopclient"
    package.mkdir(parents=True, exist_ok=True)
    (package / "__init__.py").touch()
    (package / "web.py").write_text(Path(__file__).read_text())
    return os.environ | {"PYTHONPATH": str(package.parent)} | variables


def answer(listener, config):
    while True:
        with listener.accept()[0] as caller:
            caller.sendall(json.dumps({**config, "pid": os.getpid()}).encode())


def main():
    config = json.loads(sys.stdin.readline())
    try:
        listener = socket.create_server((config["ip"], config["port"]))
    except OSError:
        print(json.dumps({"error": "The port is busy."}), flush=True)
        return
    threading.Thread(target=answer, args=(listener, config), daemon=True).start()
    print(json.dumps({"error": ""}), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
