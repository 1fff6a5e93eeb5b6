# Switches webhooks on, to the public internet. Without this, no pod can reach it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - network-policy.yaml
configMapGenerator:
  - name: webhooks
    namespace: gamenight
    literals:
      - GAMENIGHT_WEBHOOK_NETWORKS=public
patches:
  # It goes before `settings`, so that a value there wins.
  - target: {kind: Deployment, name: api|worker}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/envFrom/0
        value: {configMapRef: {name: webhooks}}
