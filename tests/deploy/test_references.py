"""What an API server accepts without looking: that each name in a manifest leads somewhere."""

import re
from importlib.metadata import version

import pytest

from gamenight.settings import Settings, variable
from tests.deploy.manifests import documented_secret_keys


def roles(pods):
    return {pod.role for pod in pods}


def environments(manifests):
    secret = {key: f"the-{key}" for key in documented_secret_keys(manifests.variant)}
    if "redis-url" in secret:
        secret["redis-url"] = "rediss://redis.example.org"
    return [(pod, manifests.environment(pod, secret)) for pod in manifests.pods]


def test_each_service_leads_to_the_port_of_its_namesake(manifests):
    for name, service in manifests.all("Service").items():
        pods = manifests.behind(name)
        assert pods == [pod for pod in manifests.pods if name in (pod.role, pod.name)] != []
        (port,) = service["spec"]["ports"]
        assert port["targetPort"] in pods[0].port_names


def test_each_workload_has_a_disruption_budget_of_its_own(manifests):
    budgets = manifests.all("PodDisruptionBudget")
    covered = {
        name: roles(manifests.selected(budgets[name]["spec"]["selector"])) for name in budgets
    }
    assert covered == {name: {name} for name in manifests.workloads}


def test_each_deployment_leaves_its_replicas_to_an_autoscaler(manifests):
    scalers = [found["spec"] for found in manifests.all("HorizontalPodAutoscaler").values()]
    targets = [(spec["scaleTargetRef"]["kind"], spec["scaleTargetRef"]["name"]) for spec in scalers]
    deployments = manifests.all("Deployment")
    assert sorted(targets) == [("Deployment", name) for name in sorted(deployments)]
    assert all(spec["minReplicas"] >= 2 for spec in scalers)
    assert not any("replicas" in deployment["spec"] for deployment in deployments.values())


def test_pods_are_kept_apart_from_their_own_kind(manifests):
    for pod in manifests.pods:
        apart = pod.spec.get("affinity", {}).get("podAntiAffinity", {}).values()
        for rule in sum(apart, pod.spec.get("topologySpreadConstraints", [])):
            assert roles(manifests.selected(rule["labelSelector"])) == {pod.role}


def test_each_stateful_set_names_its_headless_service(manifests):
    for name, workload in manifests.all("StatefulSet").items():
        service = workload["spec"]["serviceName"]
        assert manifests.all("Service")[service]["spec"]["clusterIP"] == "None"
        assert roles(manifests.behind(service)) == {name}


def test_probes_and_scrapes_go_to_the_port_that_is_listened_on(manifests):
    for pod, environment in environments(manifests):
        assert environment.get("PORT", pod.container["command"][-1]) == str(pod.port)
        assert pod.annotations.get("prometheus.io/port", str(pod.port)) == str(pod.port)
        assert {"livenessProbe", "readinessProbe"} <= set(pod.container)
        for probe in (pod.container[key] for key in pod.container if "Probe" in key):
            if target := probe.get("httpGet") or probe.get("tcpSocket"):
                assert target["port"] in pod.port_names


def test_an_outage_of_redis_restarts_no_role(manifests):
    for pod in manifests.pods:
        if pod.role in manifests.all("Deployment"):
            assert pod.container["livenessProbe"]["httpGet"]["path"] == "/healthz"
            assert pod.container["startupProbe"]["httpGet"]["path"] == "/healthz"


def test_each_mount_has_its_volume(manifests):
    for pod in manifests.pods:
        claims = manifests.workloads[pod.role]["spec"].get("volumeClaimTemplates", [])
        volumes = [*pod.spec["volumes"], *(claim["metadata"] for claim in claims)]
        mounts = pod.container["volumeMounts"]
        assert {mount["name"] for mount in mounts} == {volume["name"] for volume in volumes}
        for volume in volumes:
            assert "configMap" not in volume or manifests.config_map(volume["configMap"])
            assert "secret" not in volume or volume["secret"]["optional"]


def test_the_secret_in_the_manual_is_the_one_needed_and_none_is_shipped(manifests):
    used = " ".join(" ".join(found.values()) for _, found in environments(manifests))
    for key in documented_secret_keys(manifests.variant) - {"redis-url"}:
        assert f"the-{key}" in used
    assert not manifests.all("Secret")


def test_the_api_does_not_start_without_a_creation_key(manifests):
    secret = dict.fromkeys(documented_secret_keys(manifests.variant) - {"create-key"}, "x")
    with pytest.raises(KeyError, match="create-key"):
        manifests.environment(manifests.behind("api")[0], secret)


def test_roles_get_only_real_settings_and_the_keys_that_they_need(manifests):
    known = set(map(variable, Settings.__dataclass_fields__))
    for pod, environment in environments(manifests):
        assert {name for name in environment if name.startswith("GAMENIGHT_")} <= known
        settings = Settings.from_environment(environment)
        assert bool(settings.redis_url) == (pod.role in ("api", "worker"))
        assert bool(settings.create_key) == (pod.role == "api")


def test_each_address_in_a_setting_is_a_service(manifests):
    services = manifests.all("Service").items()
    served = {(name, str(service["spec"]["ports"][0]["port"])) for name, service in services}
    for _, environment in environments(manifests):
        assert set(re.findall(r"([a-z][\w-]*):(\d+)", " ".join(environment.values()))) <= served


def test_containers_are_read_only_and_have_their_resources(manifests):
    for pod in manifests.pods:
        assert pod.container["securityContext"]["readOnlyRootFilesystem"]
        assert set(pod.container["resources"]["requests"]) == {"cpu", "memory"}
        assert "memory" in pod.container["resources"]["limits"]


def test_the_image_is_of_this_release(manifests):
    assert manifests.behind("api")[0].container["image"] == f"gamenight:{version('gamenight')}"


@pytest.mark.parametrize(
    ("path", "role"),
    [
        ("/api/v1/sessions/x/stream", "api"),
        ("/docs", "api"),
        ("/", "dashboard"),
        ("/play/KXQMT", "dashboard"),
        ("/metrics", "dashboard"),
    ],
)
def test_the_ingress_routes_each_path_and_keeps_metrics_from_the_api(manifests, path, role):
    (rule,) = manifests.all("Ingress")["gamenight"]["spec"]["rules"]
    routes = {route["path"].rstrip("/") + "/": route for route in rule["http"]["paths"]}
    route = routes[max(filter(f"{path}/".startswith, routes), key=len)]
    assert route["pathType"] == "Prefix"
    backend = route["backend"]["service"]
    assert roles(manifests.behind(backend["name"])) == {role}
    (port,) = manifests.all("Service")[backend["name"]]["spec"]["ports"]
    assert backend["port"] == {"name": port["name"]}
