"""On PYTHONPATH, notes each address that any Python process looks up or connects to."""

import os
import sys


def note(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        address = arguments[0] if event == "socket.getaddrinfo" else arguments[1]
        with open(os.environ["CONNECTIONS_FILE"], "a") as file:  # noqa: PTH123
            print(address, file=file)


sys.addaudithook(note)
