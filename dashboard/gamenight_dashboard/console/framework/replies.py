"""Reading the API's replies. A refusal is known by its code, since a proxy has statuses too."""

from gamenight_dashboard.bridge import Reply


def succeeded(reply: Reply) -> bool:
    return 200 <= reply["status"] < 300


def refused_as(reply: Reply, *codes: str) -> bool:
    return not succeeded(reply) and reply["body"]["code"] in codes


def is_gone(reply: Reply) -> bool:
    """After a deletion. A retry of one whose reply was lost finds nothing, which is as good."""
    return succeeded(reply) or refused_as(reply, "not_found")


def blamed(reply: Reply) -> list[str]:
    """The fields of the request that were `invalid`."""
    return list(reply["body"].get("errors", ())) if refused_as(reply, "invalid") else []
