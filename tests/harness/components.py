"""Looking into a page's elements with no browser."""

import re

from plotly.graph_objects import Figure

from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets.typography import plain


def walk(children):
    if isinstance(children, list | tuple):
        for child in children:
            yield from walk(child)
    elif isinstance(children, Element):
        yield children
        yield from walk(children.children)


def having(children, classes):
    """Every component that has all of these CSS classes."""
    wanted = set(classes.split())
    return [c for c in walk(children) if wanted <= set(c.props.get("className", "").split())]


def texts(children, classes):
    return [plain(component) for component in having(children, classes)]


def names_in(children):
    """The names in a phrase that lists them."""
    return [plain(c).replace("\u00a0", " ") for c in walk(children) if c.type == "Bdi"]


def rows(children):
    """The texts of the cells in the body of every table."""
    bodies = (c for c in walk(children) if c.type == "Tbody")
    return [[plain(cell) for cell in row.children] for body in bodies for row in body.children]


def figures(children):
    return [Figure(c.props["figure"]) for c in walk(children) if c.type == "Graph"]


def read(label):
    """A chart's label as it is seen, without the mark that sets its direction."""
    return label.replace("\u200e", "")


def legend(figure):
    return [read(line.name) for line in figure.data]


def bars(figure):
    """Each bar's name and text, from the top."""
    return list(zip(figure.layout.yaxis.ticktext, figure.data[0].text, strict=True))


def cells(figure):
    """A grid's texts, by the names of their row and column. A row's key stands for its name."""
    named = [re.fullmatch(r"(.*?)(?: (\[\d+\]))?", read(r)) for r in figure.layout.yaxis.ticktext]
    keys = {row[2]: row[1] for row in named}
    columns = [keys.get(column, column) for column in figure.layout.xaxis.ticktext]
    return {
        (row[1], column): text
        for row, line in zip(named, figure.data[0].text, strict=True)
        for column, text in zip(columns, line, strict=True)
    }
