"""A site to run in our server: `/thread/compute` and `/wait` last until the test makes a file."""

import sys
import time
from pathlib import Path

from gamenight_cli.listeners import LOOPBACK, listen
from gamenight_cli.server.process import serve
from gamenight_cli.server.sites import Site, _unless_refused

MAX_BODY_BYTES = 100


def build():
    from flask import Flask, request

    from gamenight.settings import Settings
    from gamenight_cli.server.door import Door
    from gamenight_cli.server.threads import Threaded

    release = Path(sys.argv[2])
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES

    @app.route("/<path:path>", methods=["GET", "POST"])
    def answer(path):
        print("began", path, flush=True)
        while path in ("thread/compute", "wait") and not release.exists():
            if path == "wait":
                time.sleep(0.02)
        return request.get_data() or "done"

    @app.get("/megabytes/<int:count>")
    def megabytes(count):
        return b"x" * (count << 20)

    threaded = Threaded(app)

    def route(environ, start_response):
        chosen = threaded if environ["PATH_INFO"].startswith("/thread") else app
        return chosen(environ, start_response)

    return Site(_unless_refused(route), Door(Settings(), lambda _: MAX_BODY_BYTES))


if __name__ == "__main__":
    serve(build, listen(LOOPBACK, int(sys.argv[1])))
