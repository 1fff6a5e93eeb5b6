"""The changes between two OpenAPI documents that would break a client of the older one.

A request may only come to accept more, and a reply to promise more. Names count too, since
generated clients are made of them.
"""

# Keywords that are prose, or that are compared in a way of their own.
_FREE = {"description", "examples", "example", "title", "deprecated", "discriminator", "not"}
# It restates the table in `Event`'s description.
_FREE |= {"x-event-types"}
_STRUCTURE = {"type", "enum", "const", "properties", "required", "items", "additionalProperties"}
_LOWER = ("minimum", "minLength", "minItems")
_UPPER = ("maximum", "maxLength", "maxItems")


def breaks(old, new):
    return sorted({*_Comparison(old, new).documents()})


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._compared = set()

    def documents(self):
        for section in ("schemas", "securitySchemes"):
            for name in self.old["components"][section].keys() - self.new["components"][section]:
                yield f"{name}: removed"
        for path, item in self.old["paths"].items():
            for method, old in item.items():
                new = self.new["paths"].get(path, {}).get(method)
                where = old["operationId"]
                yield from self.operations(old, new, where) if new else [f"{where}: removed"]

    def operations(self, old, new, where):
        if (old["operationId"], old["tags"][0]) != (new["operationId"], new["tags"][0]):
            yield f"{where}: renamed"
        was, now = _security(self.old, old), _security(self.new, new)
        if {} not in now and any(way not in now for way in was):
            yield f"{where}: needs another token"
        yield from self.parameters(old, new, where)
        if "requestBody" in old:
            yield from self.contents(old["requestBody"], new.get("requestBody", {}), where, True)
        elif new.get("requestBody", {}).get("required"):
            yield f"{where}: needs a body"
        for status in new["responses"].keys() - old["responses"]:
            if status.startswith("2"):
                yield f"{where} {status}: a new kind of success"
        for status, reply in old["responses"].items():
            yield from self.replies(reply, new["responses"].get(status), f"{where} {status}")

    def parameters(self, old, new, where):
        was, now = _parameters(self.old, old), _parameters(self.new, new)
        for key, parameter in now.items():
            if parameter.get("required") and not was.get(key, {}).get("required"):
                yield f"{where} {key}: now required"
        for key, parameter in was.items():
            if key not in now:
                yield f"{where} {key}: removed"
            else:
                yield from self.schemas(
                    parameter["schema"], now[key]["schema"], f"{where} {key}", True
                )

    def replies(self, old, new, where):
        if new is None:
            yield f"{where}: removed"
            return
        for code in {*old.get("x-codes", ())} - {*new.get("x-codes", ())}:
            yield f"{where} {code}: removed"
        for name, header in old.get("headers", {}).items():
            was, now = (
                _resolved(self.old, header),
                _resolved(self.new, new.get("headers", {}).get(name, {})),
            )
            if not now or was.get("required", False) > now.get("required", False):
                yield f"{where} {name}: removed"
            else:
                yield from self.schemas(was["schema"], now["schema"], name, False)
        yield from self.contents(old, new, where, False)

    def contents(self, old, new, where, sent):
        for kind, media in old.get("content", {}).items():
            if kind not in new.get("content", {}):
                yield f"{where} {kind}: removed"
                continue
            for key in {"schema", "x-data-schema"} & media.keys():
                yield from self.schemas(media[key], new["content"][kind].get(key, {}), where, sent)

    def schemas(self, old, new, where, sent):
        """`sent` is true of what the client sends."""
        if "$ref" in old or "$ref" in new:
            yield from self.references(old, new, where, sent)
        elif _members(old) or _members(new):
            yield from self.unions(old, new, where, sent)
        else:
            yield from _values(old, new, where, sent)
            yield from self.fields(old, new, where, sent)
            for key in ("items", "additionalProperties"):
                if isinstance(old.get(key), dict):
                    yield from self.schemas(old[key], new.get(key) or {}, f"{where}[]", sent)

    def references(self, old, new, where, sent):
        if old.get("$ref") != new.get("$ref"):
            yield f"{where}: another type"
        elif (key := (old["$ref"], sent)) not in self._compared:
            self._compared.add(key)
            name = old["$ref"].rpartition("/")[2]
            yield from self.schemas(_resolved(self.old, old), _resolved(self.new, new), name, sent)

    def unions(self, old, new, where, sent):
        """A reply's union may grow only if old clients read the newcomer as its `Other` member."""
        was, now = ({_key(one): one for one in _members(both) or [both]} for both in (old, new))
        for key in was.keys() - now.keys():
            yield f"{where}: no longer {key}"
        if not sent and not any(key.startswith("Other") for key in was):
            yield from (f"{where}: may now be {key}" for key in now.keys() - was.keys())
        for key in was.keys() & now.keys():
            yield from self.schemas(was[key], now[key], where, sent)

    def fields(self, old, new, where, sent):
        was, now = old.get("properties", {}), new.get("properties", {})
        needed, needs = {*old.get("required", ())}, {*new.get("required", ())}
        for name in needs - needed if sent else (needed - needs) & now.keys():
            yield f"{where}.{name}: now {'required' if sent else 'optional'}"
        for name, field in was.items():
            if name in now:
                yield from self.schemas(field, now[name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name}: removed"


def _values(old, new, where, sent):
    narrow, wide = (old, new) if sent else (new, old)
    if "type" in wide and not _types(narrow) <= _types(wide):
        yield f"{where}: another type"
    if _choices(wide) and not (_choices(narrow) and _choices(narrow) <= _choices(wide)):
        yield f"{where}: other values"
    for keys, sign in ((_LOWER, 1), (_UPPER, -1)):
        for key in wide.keys() & keys:
            if key not in narrow or sign * narrow[key] < sign * wide[key]:
                yield f"{where}: another {key}"
    for key in (old.keys() | new.keys()) - _FREE - _STRUCTURE - {*_LOWER, *_UPPER}:
        if old.get(key) != new.get(key):
            yield f"{where}: another {key}"


def _types(schema):
    kinds = schema.get("type", "anything")
    return {kinds} if isinstance(kinds, str) else {*kinds}


def _choices(schema):
    return {schema["const"]} if "const" in schema else {*schema.get("enum", ())}


def _members(schema):
    return schema.get("oneOf") or schema.get("anyOf")


def _key(member):
    return member.get("$ref", "").rpartition("/")[2] or str(member.get("type"))


def _security(document, operation):
    return operation.get("security", document["security"]) or [{}]


def _parameters(document, operation):
    found = (_resolved(document, parameter) for parameter in operation.get("parameters", ()))
    return {f"{parameter['in']} {parameter['name']}": parameter for parameter in found}


def _resolved(document, part):
    if "$ref" not in part:
        return part
    _, _, section, name = part["$ref"].split("/")
    return document["components"][section].get(name, {})
