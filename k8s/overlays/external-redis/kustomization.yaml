# The three roles on a managed Redis, over TLS.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gamenight
resources:
  - ../../roles
  - network-policies.yaml
patches:
  - path: redis-clients.yaml
    target: {kind: Deployment, name: api|worker}
