"""Checking replies, streams' messages and webhooks' bodies against the OpenAPI document."""

import re
from functools import cache

import jsonschema_rs

PROBLEM = {"$ref": "#/components/schemas/Problem"}
EVENT_PAGE = {"$ref": "#/components/schemas/EventPage"}
# Only a proxy answers with these.
GATEWAY_ERRORS = (502, 504)


@cache
def contract():
    from gamenight_api.app import openapi_document

    return Contract(openapi_document())


class Contract:
    """Stricter than a client may be: a field or a game that is not documented is a fault."""

    def __init__(self, document):
        self.document = document
        self.operations = {
            operation["operationId"]: (method.upper(), path, operation)
            for path, item in document["paths"].items()
            for method, operation in item.items()
        }
        self._routes = [
            (method, re.compile(re.sub(r"{\w+}", "[^/]+", path) + "$"), operation)
            for method, path, operation in self.operations.values()
        ]
        schemas = document["components"]["schemas"]
        self._schemas = {name: _closed(name, schema) for name, schema in schemas.items()}
        self._validators, self._event = {}, schemas["Event"]

    def validate(self, value, reference):
        name = reference["$ref"]
        if name not in self._validators:
            whole = {"$ref": name, "components": {"schemas": self._schemas}}
            self._validators[name] = jsonschema_rs.Draft202012Validator(
                whole, validate_formats=True
            )
        errors = [str(error) for error in self._validators[name].iter_errors(value)]
        assert not errors, f"This is no {name}: {errors[0]}"

    def check(self, reply):
        """An httpx response hook."""
        request, status = reply.request, reply.status_code
        path = request.url.path
        if "/api/v1/" not in path or path.endswith("/openapi.json") or status in GATEWAY_ERRORS:
            return
        if request.method in ("HEAD", "OPTIONS"):
            return
        what = f"{request.method} {path} gave {status}"
        if not (operation := self._operation(request)):
            assert status in (404, 405), f"{what}, but is not in the document"
            reply.read()
            self.validate(reply.json(), PROBLEM)
            return
        documented = operation["responses"].get(str(status))
        assert documented, f"{what}, which is not in the document: {reply.read()}"
        for name in documented.get("headers", {}):
            required = self.document["components"]["headers"][name].get("required")
            assert name in reply.headers or not required, f"{what} without {name}"
        self._check_body(reply, documented, what)

    def check_message(self, reply, data, event="state"):
        content = self._operation(reply.request)["responses"]["200"]["content"]
        stream = content["text/event-stream"]
        self.validate(
            data, stream.get("x-event-schemas", {"state": stream["x-data-schema"]})[event]
        )

    def check_webhook(self, headers, message):
        name = "nightEvent" if "night" in message["data"] else "sessionEvent"
        sent = self.document["webhooks"][name]["post"]
        assert {header["name"] for header in sent["parameters"]} <= headers.keys()
        self.validate(message, sent["requestBody"]["content"][headers["content-type"]]["schema"])
        if event := message["data"].get("event"):
            self.check_event(event)
            assert {*self._event["x-event-types"][event["type"]]["always"]} <= event.keys()

    def check_event(self, event):
        """One that release 1.0 logged may lack a field, but none may have a stray one."""
        fields = self._event["x-event-types"][event["type"]]
        stray = event.keys() - {*self._event["required"], *fields["always"], *fields["sometimes"]}
        assert not stray, f"The document gives a {event['type']} no {stray}"

    def _operation(self, request):
        for method, pattern, operation in self._routes:
            if method == request.method and pattern.search(request.url.path):
                return operation
        return None

    def _check_body(self, reply, documented, what):
        if "content" not in documented:
            assert not reply.read(), f"{what} with a body"
            return
        kind = reply.headers.get("Content-Type", "").partition(";")[0]
        assert kind in documented["content"], f"{what} as {kind}, which is not in the document"
        if kind.endswith("json"):
            reply.read()
            self.validate(body := reply.json(), documented["content"][kind]["schema"])
            if documented["content"][kind]["schema"] == EVENT_PAGE:
                for event in body["items"]:
                    self.check_event(event)
            if "x-codes" in documented:
                assert body["code"] in documented["x-codes"], f"{what}, undocumented: {body}"


def _closed(name, schema):
    if re.match("Other[A-Z]", name):
        return False
    return {"additionalProperties": False, **schema} if "properties" in schema else schema
