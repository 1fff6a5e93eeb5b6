"""The settings of the `keyed` server."""

OPERATOR_KEY = "the-operator-s-key"
CREATE_KEY = "the-creation-key"
ORIGIN = "https://client.example"


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
