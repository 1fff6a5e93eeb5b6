"""The elements that pages are made of, as Dash's renderer reads them.

Dash's own classes check their arguments and are slow to encode, which was most of a paint's cost.
"""

from typing import Any, Protocol

from msgspec import Struct, structs


class Element(Struct):
    type: str
    namespace: str
    props: dict[str, Any]

    @property
    def children(self) -> Any:
        return self.props.get("children")

    def to_plotly_json(self) -> dict[str, Any]:
        """Dash's encoder asks for this."""
        return structs.asdict(self)


class Tag(Protocol):
    def __call__(self, children: Any = None, **props: Any) -> Element: ...


class Control(Protocol):
    def __call__(self, **props: Any) -> Element: ...


def _tag(name: str) -> Tag:
    def make(children: Any = None, **props: Any) -> Element:
        props["children"] = children
        return Element(name, "dash_html_components", props)

    return make


def _control(name: str) -> Control:
    return lambda **props: Element(name, "dash_core_components", props)


A = _tag("A")
B = _tag("B")
Bdi = _tag("Bdi")
Button = _tag("Button")
Code = _tag("Code")
Data = _tag("Data")
Details = _tag("Details")
Dialog = _tag("Dialog")
Div = _tag("Div")
Fieldset = _tag("Fieldset")
Form = _tag("Form")
H1 = _tag("H1")
H2 = _tag("H2")
H3 = _tag("H3")
Header = _tag("Header")
Hr = _tag("Hr")
Img = _tag("Img")
Label = _tag("Label")
Legend = _tag("Legend")
Li = _tag("Li")
Main = _tag("Main")
Ol = _tag("Ol")
P = _tag("P")
Section = _tag("Section")
Small = _tag("Small")
Span = _tag("Span")
Strong = _tag("Strong")
Summary = _tag("Summary")
Table = _tag("Table")
Tbody = _tag("Tbody")
Td = _tag("Td")
Th = _tag("Th")
Thead = _tag("Thead")
Tr = _tag("Tr")
Ul = _tag("Ul")

Checklist = _control("Checklist")
Graph = _control("Graph")
Input = _control("Input")
RadioItems = _control("RadioItems")
Store = _control("Store")
Textarea = _control("Textarea")
