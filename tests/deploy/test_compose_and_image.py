"""What can be checked of the Compose file and the Dockerfile with no container engine."""

import re
import tomllib

from gamenight.settings import Settings, variable
from gamenight_cli.local.redis_server import MEND
from tests.deploy.manifests import Manifests, compose, output
from tests.harness.programs import ROOT, program


def test_hadolint_finds_nothing():
    assert output(program("hadolint"), "--failure-threshold=style", ROOT / "Dockerfile") == ""


def test_the_build_context_is_what_the_wheel_needs_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = {"pyproject.toml", "requirements.lock", "LICENSE", project["project"]["readme"]}
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    kept = {rule[1:] for rule in rules if rule.startswith("!")}
    linked = {str(MEND.resolve().relative_to(ROOT))}
    assert kept == files | linked | {package.split("/")[0] for package in packages}


def test_the_image_runs_as_the_user_that_the_manifests_name():
    context = Manifests("base").behind("api")[0].spec["securityContext"]
    users = re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert users == [f"{context['runAsUser']}:{context['runAsGroup']}"]


def test_only_the_proxy_is_published_and_only_on_loopback():
    published = [
        (name, port["host_ip"], port["published"], port["target"])
        for name, service in compose()["services"].items()
        for port in service.get("ports", [])
    ]
    assert published == [("proxy", "127.0.0.1", "8000", 8080)]


def test_one_variable_publishes_the_proxy_to_the_network():
    (port,) = compose(GAMENIGHT_LISTEN="0.0.0.0:80")["services"]["proxy"]["ports"]
    assert (port["host_ip"], port["published"]) == ("0.0.0.0", "80")


def test_only_the_api_and_the_worker_share_a_network_with_redis():
    project = compose()
    (network,) = project["services"]["redis"]["networks"]
    assert project["networks"][network]["internal"]
    on_it = {name for name, found in project["services"].items() if network in found["networks"]}
    assert on_it == {"redis", "api", "worker"}


def test_the_api_and_the_worker_have_a_way_out_only_where_webhooks_are_on():
    def with_a_way_out(project):
        open_ones = {name for name, net in project["networks"].items() if not net.get("internal")}
        services = project["services"].items()
        return {name for name, service in services if open_ones & service["networks"].keys()}

    on = compose(GAMENIGHT_WEBHOOK_NETWORKS="public")
    assert with_a_way_out(compose()) == {"proxy"}
    assert with_a_way_out(on) == {"proxy", "api", "worker"}
    assert on["services"]["worker"]["environment"]["GAMENIGHT_WEBHOOK_NETWORKS"] == "public"


def test_the_proxy_shares_a_network_with_what_it_serves():
    services = compose()["services"]
    for role in ("api", "dashboard"):
        assert services[role]["networks"].keys() & services["proxy"]["networks"].keys()


def test_every_setting_but_sentinel_can_be_given_and_no_key_has_a_default():
    given = compose()["services"]["api"]["environment"]
    fields = [name for name in Settings.__dataclass_fields__ if not name.startswith("sentinel")]
    assert set(given) == set(map(variable, fields))
    settings = Settings.from_environment(given)
    assert (settings.create_key, settings.operator_key) == (None, None)


def test_compose_and_kubernetes_run_the_same_redis():
    images = {pod.container["image"] for pod in Manifests("overlays/ha").pods}
    assert {image for image in images if "redis" in image} == {
        compose()["services"]["redis"]["image"]
    }
