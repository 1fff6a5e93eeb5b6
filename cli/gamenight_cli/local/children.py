"""The entry point of the processes that `serve` starts: `web DESCRIPTOR`, or `worker`."""

import sys
from socket import socket

from gamenight.settings import Settings
from gamenight_cli import roles

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["web", descriptor]:
            roles.run_api_and_dashboard(Settings.from_environment(), socket(fileno=int(descriptor)))
        case ["worker"]:
            roles.run_worker(Settings.from_environment(), None, quiet=True)
