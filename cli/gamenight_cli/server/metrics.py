"""The API's /metrics. It is outside the app, so the public path never leads to it."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import REGISTRY, Gauge, make_wsgi_app

from gamenight.service.metrics import Vitals
from gamenight.service.service import Service

streams = Gauge("gamenight_streams", "Streams and long polls open now.")


def with_metrics(app: WSGIApplication, service: Service) -> WSGIApplication:
    streams.set_function(lambda: service.feeds.followers)
    REGISTRY.register(Vitals(service.store))
    metrics = make_wsgi_app()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        chosen: WSGIApplication = metrics if environ["PATH_INFO"] == "/metrics" else app
        return chosen(environ, start_response)

    return application
