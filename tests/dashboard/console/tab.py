"""The console's callback, driven against a real API as its scripts would drive it."""

import json

from plotly.io.json import to_json_plotly

from gamenight_dashboard.console.callback import MEMORY, respond
from gamenight_dashboard.console.framework.regions import REGIONS
from tests.harness.callbacks import kept

LINKS = {200: "live", 401: "refused", 404: "gone"}
MOST_ROUNDS = 60


class Tab:
    """`sent` lists every write. `memory` may be that of an earlier tab, as after a reload.

    `batches` has the size of each list of requests, and whether the browser was to wait first.
    Until `hears_room` is set, it is as a tab that a replica of release 1.0 streams to.
    """

    hears_room = False

    def __init__(self, api, url, query="", fragment="", *, memory=None, language="en"):
        self.api, self.url, self.sent, self.file = api, url, [], b""
        self.page = {"origin": url, "languages": [language]}
        self.stores = {"desk": None, MEMORY: memory, "follow": None}
        self.regions, self.refills, self.struck, self.batches = {}, {}, [], []
        self._events, self._number, self._view = [], 0, None
        self.post({"name": "arriving.arrive", "args": {"query": query, "fragment": fragment}})

    def reloaded(self):
        return Tab(self.api, self.url, self.stores["chrome"]["query"], memory=self.memory)

    @property
    def memory(self):
        return self.stores[MEMORY]

    @property
    def session(self):
        """The API's view of the game on screen, or its overview of the night."""
        return self.api.get(self.stores["follow"]["paths"][0])

    def text(self, region=None):
        return _text([self.regions.get(name) for name in ([region] if region else REGIONS)])

    @property
    def notice(self):
        return self.stores["desk"]["notice"]

    @property
    def buttons(self):
        """Each button in reach, by the name that a screen reader gives it, with its form."""
        shown = self.regions["sheet"] or [self.regions.get(name) for name in REGIONS]
        return {
            props.get("aria-label") or _text(props["children"]): (props, form)
            for props, form in _components(shown)
            if "data-tap" in props and not props.get("disabled")
        }

    def fields(self, form=None):
        return {
            props["id"].removeprefix("field-"): props["value"]
            for props, _ in _components((form or {}).get("children") or self.regions["sheet"])
            if props.get("id", "").startswith("field-")
        }

    @property
    def hidden_fields(self):
        hidden = [props for props, _ in _components(self.regions["sheet"]) if props.get("hidden")]
        return [name for props in hidden for name in self.fields(props)]

    @property
    def links(self):
        """The address of each link on the page, by the name that a screen reader gives it."""
        return {
            props.get("aria-label") or _text(props["children"]): props["href"]
            for props, _ in _components([*self.regions.values()])
            if "href" in props
        }

    def aim(self, label):
        """What a button would send now, to be posted after the table has moved on."""
        return json.loads(self.buttons[label][0]["data-tap"])

    def tap(self, label, **typed):
        form = self.buttons[label][1]
        return self.post(self.aim(label), fields=(self.fields(form) if form else {}) | typed)

    def upload(self, label, name, content):
        self.file = content
        return self.tap(label, file=name, size=len(content))

    def post(self, *taps, fields=None):
        for tap in taps:
            self._queue(tap=tap, fields=fields or {})
        return self.settle()

    def with_room(self):
        self.hears_room = True
        return self.settle()

    def poll(self):
        """One answer to what the page keeps asking."""
        self._queue(reply=self._call("GET", **self.stores["chrome"]["poll"]))
        return self.settle()

    def settle(self):
        """Run the callback until it has nothing more to ask."""
        for _ in range(MOST_ROUNDS):
            link, mail = self._look(), {"round": 1, "events": self._events}
            known = self.stores["desk"], self.memory, self.page, self._view, link
            changes = json.loads(to_json_plotly(respond(mail, *known)))
            self.redrawn = {name: changes[name] for name in changes.keys() & REGIONS}
            for name, value in changes.items():
                self._set(name, value)
            self.refills |= changes["chrome"]["refills"]
            self.struck += changes["chrome"]["struck"]["entries"].get("guests", [])
            self._events = [e for e in self._events if e["number"] > changes["desk"]["handled"]]
            later = changes["chrome"]["later"]
            if requests := changes.get("request") or changes.get("upload") or later:
                self.batches.append((len(requests), bool(later)))
                self._queue(reply=self._send(requests))
            if not self._events and "follow" not in changes:
                return self
        raise AssertionError(f"The console never comes to rest: {self._events}")

    def _set(self, name, value):
        if name not in REGIONS:
            self.stores[name] = value
        elif isinstance(value, list):
            self.regions[name] = value
        else:
            for step in value["operations"]:
                cards = self.regions[name][0]["props"]["children"]
                cards[step["location"][-1]] = step["params"]["value"]

    def _queue(self, **event):
        self._number += 1
        self._events.append({"number": self._number, **event})

    def _look(self):
        if not (follow := self.stores["follow"]):
            return "idle"
        for path in follow["paths"]:
            reply = self._call(method="GET", path=path, token=follow["token"])
            if reply["status"] != 404:
                break
        if reply["status"] == 200:
            self._view = reply["body"]
            if follow["room"] and self.hears_room:
                self._view["room"] = self.api.get(f"{path}/room")
        return LINKS[reply["status"]]

    def _send(self, requests):
        replies = []
        for request in requests:
            self.sent += [request] if request["method"] != "GET" else []
            replies.append(self._call(**request))
            if replies[-1]["status"] >= 400:
                break
        return replies[-1] | {"all": replies}

    def _call(self, method, path, token, body=None, key=None, tag=None, upload=False, keep=()):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if method == "POST" else {}
        headers |= {"Content-Type": "application/octet-stream"} if upload else {}
        content = {"content": self.file} if upload else {"json": body}
        reply = self.api.http.request(
            method, f"{self.url}/api/v1{path}", headers=headers, **content
        )
        whole = reply.json() if reply.content else None
        lengths = {name: len(whole[name]) for name in keep if isinstance(whole.get(name), list)}
        body = kept(whole, keep)
        return {"status": reply.status_code, "body": body, "tag": tag, "lengths": lengths}


def _components(node, form=None):
    if isinstance(node, list):
        for child in node:
            yield from _components(child, form)
    elif isinstance(node, dict):
        yield node["props"], form
        inner = node["props"] if node["type"] == "Form" else form
        yield from _components(node["props"].get("children"), inner)


def _text(node):
    if isinstance(node, list):
        return " ".join(" ".join(map(_text, node)).split())
    if isinstance(node, dict):
        labels = [option["label"] for option in node["props"].get("options", ())]
        return _text([node["props"].get("children"), *labels])
    return "" if node is None else str(node)
