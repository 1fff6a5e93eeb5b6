"""The settings of the `keyed` server."""

OPERATOR_KEY = "the-operator-s-key"
CREATE_KEY = "the-creation-key"
# No worker serves the API that has these keys, so nothing is sent there.
WEBHOOK = {"url": "http://127.0.0.1:9/"}
ORIGIN = "https://client.example"


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
