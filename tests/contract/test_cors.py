from tests.contract.keys import ORIGIN

SENT = "authorization, content-type, idempotency-key, if-none-match"


def preflight(api, origin):
    asks = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": SENT}
    url = f"{api.addresses[0]}/api/v1/sessions/s_1"
    return api.http.options(url, headers={"Origin": origin, **asks})


def test_a_listed_origin_may_send_every_header_of_the_api(keyed):
    reply = preflight(keyed, ORIGIN)
    assert reply.is_success
    assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN
    assert reply.headers["Access-Control-Allow-Headers"] == SENT
    assert "PATCH" in reply.headers["Access-Control-Allow-Methods"]


def test_it_may_read_errors_and_their_headers(keyed):
    reply = keyed.http.get(f"{keyed.addresses[0]}/api/v1/sessions/s_1", headers={"Origin": ORIGIN})
    assert reply.status_code == 404
    assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN
    assert {"ETag", "Retry-After"} <= {*reply.headers["Access-Control-Expose-Headers"].split(", ")}
    assert "Access-Control-Allow-Credentials" not in reply.headers


def test_an_origin_is_a_name_and_never_a_pattern(launcher, connect):
    api = connect(launcher.role("api", env={"GAMENIGHT_CORS_ORIGINS": "http://[::1]:3000"}).url)
    assert "Access-Control-Allow-Origin" in preflight(api, "http://[::1]:3000").headers
    assert "Access-Control-Allow-Origin" not in preflight(api, "http://1:3000").headers


def test_no_other_origin_is_allowed(keyed, api):
    for origin in "https://elsewhere.example", f"{ORIGIN}.net", ORIGIN.replace(".", "-"), "null":
        assert "Access-Control-Allow-Origin" not in preflight(keyed, origin).headers
    assert "Access-Control-Allow-Origin" not in preflight(api, ORIGIN).headers
