import pytest

from tests.contract.keys import CREATE_KEY
from tests.harness.waiting import PATIENCE

NO_PAGE = "default-src 'none'; frame-ancestors 'none'"


@pytest.mark.parametrize("path", ["/api/v1/games", "/api/v1/sessions/s_1", "/api/v1/nowhere"])
def test_a_reply_is_not_sniffed_framed_or_stored(keyed, path):
    headers = keyed.http.get(keyed.addresses[0] + path).headers
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"
    assert headers["Content-Security-Policy"] == NO_PAGE
    assert headers["Cache-Control"] == "no-store"


def test_a_route_s_own_header_stands_alone(keyed):
    (policy,) = keyed.http.get(f"{keyed.addresses[0]}/docs").headers.get_list(
        "Content-Security-Policy"
    )
    assert "script-src 'self'" in policy


def test_a_reply_with_no_body_is_sent_at_once(keyed):
    table = keyed.table("affinity", key=CREATE_KEY)
    url = f"{keyed.addresses[0]}/api/v1{table.path}"

    def ask(method, **headers):
        return keyed.http.request(method, url, headers=headers, timeout=PATIENCE / 3)

    tag = ask("HEAD").headers["ETag"]
    assert ask("GET", **{"If-None-Match": tag}).status_code == 304
    assert ask("DELETE", Authorization=f"Bearer {table.host_token}").status_code == 204
