"""The policies, read by Kubernetes' rules, allow the flows that are needed and no other."""

from itertools import product

from tests.deploy.manifests import selects

# Peers in other namespaces, by their namespace's labels. The internet has none.
OUTSIDE = {
    "ingress": {"gamenight-ingress": "true"},
    "prometheus": {"gamenight-metrics": "true"},
    "neighbour": {},
    "internet": None,
}
PORTS = (53, 443, 6379, 6380, 8000, 26379)
CLIENTS, MEMBERS = ("api", "worker"), ("redis", "sentinel")

EVERYWHERE = {
    *product(["ingress"], ["api", "dashboard"], [8000]),
    *product(["prometheus"], CLIENTS, [8000]),
    *product(CLIENTS, OUTSIDE, [53]),
}
NEEDED = {
    "base": {*product(CLIENTS, ["redis"], [6379])},
    "overlays/ha": {
        *product(CLIENTS + MEMBERS, ["redis"], [6379]),
        *product(CLIENTS + MEMBERS, ["sentinel"], [26379]),
        *product(MEMBERS, OUTSIDE, [53]),
    },
    "overlays/external-redis": {*product(CLIENTS, OUTSIDE, [6379, 6380])},
}


def names(peer, other, pods):
    match peer:
        case {"podSelector": selector, **rest} if not rest:
            return other in pods and selects(selector, pods[other])
        case {"namespaceSelector": selector, **rest} if not rest:
            return OUTSIDE.get(other) is not None and selects(selector, OUTSIDE[other])
    raise AssertionError(f"An unknown kind of peer: {peer}")


def lets(policies, pods, pod, direction, other, port):
    if pod not in pods:
        return True
    applying = [
        policy
        for policy in policies
        if direction in policy["policyTypes"] and selects(policy["podSelector"], pods[pod])
    ]
    side = {"Ingress": "from", "Egress": "to"}[direction]
    return not applying or any(
        (not rule.get(side) or any(names(peer, other, pods) for peer in rule[side]))
        and (not rule.get("ports") or port in [allowed["port"] for allowed in rule["ports"]])
        for policy in applying
        for rule in policy.get(direction.lower(), [])
    )


def test_the_policies_allow_exactly_the_needed_flows(manifests):
    policies = [policy["spec"] for policy in manifests.all("NetworkPolicy").values()]
    pods = {pod.role: pod.labels for pod in manifests.pods} | {"stray": {}}
    listening = [(pod.role, pod.port) for pod in manifests.pods]
    listening += product([*OUTSIDE, "stray"], PORTS)
    allowed = {
        (source, target, port)
        for source, (target, port) in product([*pods, *OUTSIDE], listening)
        if (source in pods or target in pods)
        and lets(policies, pods, source, "Egress", target, port)
        and lets(policies, pods, target, "Ingress", source, port)
    }
    assert allowed == EVERYWHERE | NEEDED[manifests.variant]
