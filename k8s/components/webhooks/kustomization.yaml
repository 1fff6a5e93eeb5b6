# Switches webhooks on, to the public internet. Without this, no pod can reach it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - network-policy.yaml
configMapGenerator:
  - name: settings
    namespace: gamenight
    behavior: merge
    literals:
      - GAMENIGHT_WEBHOOK_NETWORKS=public
