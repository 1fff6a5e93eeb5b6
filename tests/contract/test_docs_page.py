import json

from playwright.sync_api import expect


def execute(page, route, body=None, caller=None, **parameters):
    """Send a request as a reader of the page would, and return the reply."""
    if caller:
        page.get_by_label("Act as").select_option(label=caller)
    block = page.locator(f".opblock[id$='-{route}']")
    block.locator(".opblock-summary-control").click()
    for name, value in parameters.items():
        block.locator(f"tr[data-param-name={name}] input").fill(value)
    if body:
        block.locator("textarea").fill(json.dumps(body))
    with page.expect_response(lambda response: "/api/v1/" in response.url) as awaited:
        block.get_by_role("button", name="Execute").click()
    reply = awaited.value
    assert reply.ok, reply.text()
    shown = block.locator(".live-responses-table tbody .response-col_status")
    expect(shown).to_have_text(str(reply.status))
    block.locator(".opblock-summary-control").click()
    return reply.json()


def test_a_game_is_played_from_the_page_with_nothing_copied_by_hand(pages, stack):
    """`pages` fails it on a request to another origin, or on a breach of the page's policy."""
    page = pages.open(f"{stack.url}/docs")
    options = {"target": 1, "reveal_seconds": 0, "read_seconds": None, "buzz_seconds": None}
    session = execute(page, "createSession", {"game": "aficionado", "options": options})["session"]
    for name in ("Ana", "Bo", "Cléo"):
        execute(page, "joinSession", {"name": name})
    execute(page, "sendControl", {"type": "start"}, f"the host of {session['code']}")
    riddle = execute(page, "getSession", caller=f"Ana (p1) at {session['code']}")["you"]["riddles"][
        0
    ]["id"]
    execute(page, "playMove", {"type": "choose", "riddle": riddle})
    for part in (1, 2, 3):
        execute(page, "playMove", {"type": "read", "part": part})
    execute(page, "playMove", {"type": "award", "player": "p2"})
    view = execute(page, "getSession", caller="a spectator")
    assert (view["result"], view["you"]) == ({"outcome": "won", "winners": ["p2"]}, None)


def test_two_games_are_kept_apart_through_a_watch_id_and_a_reload(pages, stack):
    page = pages.open(f"{stack.url}/docs")
    games = []
    for _ in range(2):
        games.append(execute(page, "createSession", {"game": "affinity"})["session"])
        execute(page, "joinSession", {"name": "Ana"})
    first, second = games
    execute(page, "getSession", session_id=first["watch_id"])
    assert execute(page, "joinSession", {"name": "Bo"})["session"]["id"] == second["id"]
    page.get_by_label("Act as").select_option(label=f"the host of {first['code']}")
    page.goto(f"{stack.url}/docs")
    view = execute(page, "getSession")
    assert (view["id"], view["you"]["host"]) == (first["id"], True)
    view = execute(page, "getSession", caller=f"Ana (p1) at {second['code']}")
    assert (view["id"], view["you"]["player"]) == (second["id"], "p1")
    execute(page, "replaceToken", caller=f"the host of {second['code']}", player_id="p2")
    view = execute(page, "getSession", caller=f"p2, reseated at {second['code']}")
    assert view["you"]["player"] == "p2"


def test_it_works_under_a_path(pages, keyed):
    (base,) = keyed.addresses
    page = pages.open(f"{base}/docs/")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    assert execute(page, "listGames")["items"]
    assert f"{base}/api/v1/games" in asked
    assert [url for url in asked if not url.startswith((base, "data:"))] == []


def test_it_allows_no_inline_script_and_serves_only_its_own_files(api, stack):
    policy = api.http.get(f"{stack.url}/docs").headers["Content-Security-Policy"]
    assert "script-src 'self';" in policy
    for name in ("..%2Fapp.py", "oauth2-redirect.html"):
        assert api.http.get(f"{stack.url}/docs/{name}").status_code == 404
