"""Looking into Dash components with no browser."""

from dash.development.base_component import Component

from gamenight_dashboard.widgets.typography import plain


def walk(children):
    if isinstance(children, list | tuple):
        for child in children:
            yield from walk(child)
    elif isinstance(children, Component):
        yield children
        yield from walk(getattr(children, "children", None))


def having(children, classes):
    """Every component that has all of these CSS classes."""
    wanted = set(classes.split())
    return [c for c in walk(children) if wanted <= set(getattr(c, "className", "").split())]


def texts(children, classes):
    return [plain(component) for component in having(children, classes)]


def figures(children):
    return [component.figure for component in walk(children) if hasattr(component, "figure")]
