"""A small client of the REST API, which retries as the API's guide asks."""

import secrets
import time
from typing import Any

import httpx

Json = dict[str, Any]

RETRY_SECONDS = 0.2
RETRIED = (429, 502, 503, 504)
# Each open stream holds a connection.
UNLIMITED = httpx.Limits(max_connections=None, max_keepalive_connections=None)
# Otherwise each client would spend 20 ms reading the certificate authorities.
TLS = httpx.create_ssl_context(trust_env=False)


class Refused(Exception):
    """The API's problem, with its `status` and `code`."""

    def __init__(self, reply: httpx.Response) -> None:
        super().__init__(f"{reply.request.method} {reply.url.path}: {reply.text}")
        self.status = reply.status_code
        is_problem = "json" in reply.headers.get("Content-Type", "")
        self.code: str | None = reply.json().get("code") if is_problem else None


class Client:
    """Safe to share between threads.

    With `patience`, a request that goes unanswered is sent again for that many seconds, under
    the same idempotency key, to any of `addresses`.
    """

    def __init__(self, *addresses: str, patience: float = 0) -> None:
        self.addresses = addresses
        self.patience = patience
        # A proxy named in the environment is no way to reach this machine.
        self.http = httpx.Client(timeout=30, trust_env=False, limits=UNLIMITED, verify=TLS)

    def get(self, path: str, token: str | None = None) -> Json:
        return self.send("GET", path, token=token)

    def post(self, path: str, body: Json, token: str | None = None) -> Json:
        return self.send("POST", path, body, token)

    def send(
        self, method: str, path: str, body: Json | None = None, token: str | None = None
    ) -> Json:
        """`path` is under `/api/v1`."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if method == "POST":
            headers["Idempotency-Key"] = secrets.token_urlsafe(16)
        reply = self._insist(method, path, body, headers)
        if reply.is_error:
            raise Refused(reply)
        answer: Json = reply.json() if reply.content else {}
        return answer

    def _insist(
        self, method: str, path: str, body: Json | None, headers: dict[str, str]
    ) -> httpx.Response:
        give_up = time.monotonic() + self.patience
        while True:
            url = f"{secrets.choice(self.addresses)}/api/v1{path}"
            try:
                reply = self.http.request(method, url, json=body, headers=headers)
                if reply.status_code not in RETRIED or time.monotonic() >= give_up:
                    return reply
            except httpx.TransportError:
                if time.monotonic() >= give_up:
                    raise
            time.sleep(RETRY_SECONDS)

    def close(self) -> None:
        self.http.close()
