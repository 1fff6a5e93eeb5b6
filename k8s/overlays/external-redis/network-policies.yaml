apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-redis
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [api, worker]}
  policyTypes: [Egress]
  egress:
    # The usual ports, at any address. Patch in your provider's port, and its network as `to`.
    - ports: [{port: 6379}, {port: 6380}]
