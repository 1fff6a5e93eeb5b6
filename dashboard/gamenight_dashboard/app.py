"""The dashboard: the TV, the console, the deck editor, the phone's page and the operator's."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from dash.exceptions import DependencyException
from flask import Flask, render_template, request
from werkzeug.exceptions import NotFound

from gamenight_dashboard import editions, security, static_files
from gamenight_dashboard.addresses import Addresses, addresses
from gamenight_dashboard.callback_gate import MAX_CALLBACK_BYTES
from gamenight_dashboard.console import page as console
from gamenight_dashboard.editor import page as editor
from gamenight_dashboard.operator import page as operator
from gamenight_dashboard.phone import page as phone
from gamenight_dashboard.tv import page as tv
from gamenight_dashboard.words import Words, best_language, languages

__all__ = ["MAX_CALLBACK_BYTES", "create_app"]


def create_app(public_url: str | None = None, api_url: str | None = None) -> Flask:
    """`api_url` is where the browser finds the API, when that is not the pages' own origin."""
    app = Flask(__name__)
    where = Addresses(public_url, api_url)
    app.config.update(ADDRESSES=where)
    static_files.install(app)
    security.install(app)
    app.add_template_global(_too_old_words, "too_old_words")
    app.add_url_rule("/healthz", "healthz", _healthy)
    app.add_url_rule("/readyz", "readyz", _healthy)
    app.register_error_handler(NotFound, _not_found)
    # Dash's word for a script that it lacks.
    app.register_error_handler(DependencyException, _not_found)
    with app.app_context():
        tv.mount(app)
        console.mount(app)
        editor.mount(app)
    app.register_blueprint(editions.blueprint)
    app.register_blueprint(phone.blueprint)
    app.register_blueprint(operator.blueprint)
    # Dash sets itself up in the first request, and a second thread would not wait for it.
    with app.test_request_context():
        app.preprocess_request()
    if where.base:
        app.wsgi_app = _under(where.base, app)  # type: ignore[method-assign, assignment]
    return app


def _healthy() -> dict[str, str]:
    """The dashboard holds no state and calls nothing, so it is ready whenever it lives."""
    return {"status": "ok"}


def _too_old_words() -> dict[str, list[str]]:
    """In every language, since a Dash page is rendered only once."""
    keys = ("browser.too_old", "browser.try_anyway")
    return {language: [*map(Words(language), keys)] for language in languages()}


def _not_found(_: Exception) -> tuple[str, int]:
    words = Words(best_language(request.accept_languages.values()))
    return render_template("not_found.html", words=words, base=addresses().base), 404


def _under(base: str, app: Flask) -> WSGIApplication:
    """Serve under `base`, whether or not the proxy has taken it off the path."""
    serve = app.wsgi_app
    routes = app.url_map.bind("")

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path: str = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{base}/"):
            rest, method = path.removeprefix(base) or "/", environ["REQUEST_METHOD"]
            # Under a base such as /play, a path may start with it and be stripped already.
            if routes.test(rest, method) or not routes.test(path, method):
                environ["PATH_INFO"] = rest
        environ["SCRIPT_NAME"] = base
        return serve(environ, start_response)

    return application
