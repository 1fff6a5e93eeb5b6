"""A Dash app as one page of the dashboard."""

from collections.abc import Sequence
from pathlib import Path

import dash
from dash import Dash
from flask import Flask, Response, abort, render_template

from gamenight_dashboard import bridge, editions
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.html import Element
from gamenight_dashboard.security import content_policy
from gamenight_dashboard.static_files import game_sheets, static_url


def dash_page(server: Flask, name: str, rules: Sequence[str], assets: Path, *base: str) -> Dash:
    """Serve a Dash app at `rules`, with the bridge and every file in `assets`.

    Styles cascade from the theme, through the `base` sheets and the games', to the assets.
    """
    shared = map(static_url, ("tokens.css", "theme.css", "recap.css", *base))
    # The bridge would ask for each only when it had the one before.
    modules = [f"{editions.root()}/{name}" for name in editions.files(editions.CLIENT)]
    prefix = f"/_{name}/"
    app = Dash(
        __name__,
        server=server,  # type: ignore[arg-type]
        routes_pathname_prefix=prefix,
        requests_pathname_prefix=addresses().base + prefix,
        assets_folder=str(assets),
        index_string=render_template("dash_page.html", modules=modules),
        external_stylesheets=[*shared, *game_sheets(name)],
        external_scripts=bridge.scripts(),
        title="Gamenight",
        update_title=None,
        include_pages_meta=False,
        suppress_callback_exceptions=True,
        add_log_handler=False,
        enable_mcp=False,
        shared_storage=None,
    )
    # Dash would answer every address under its prefix with the page.
    for endpoint in (prefix, f"{prefix}<path:path>"):
        server.view_functions[endpoint] = lambda **_: abort(404)

    def page(**_: str) -> Response:
        # Dash and Plotly write style elements as they run.
        html, policy = app.index(), content_policy(app.csp_hashes(), inline_styles=True)  # type: ignore[no-untyped-call]
        return Response(html, headers={"Content-Security-Policy": policy})

    for rule in rules:
        server.add_url_rule(rule, name, page)
    return app


def lay_out(app: Dash, root: Element) -> None:
    """Dash takes only a class of its own as the root."""
    app.layout = getattr(dash.html, root.type)(**root.props)
