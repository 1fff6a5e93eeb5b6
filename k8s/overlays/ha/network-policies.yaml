apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: among-redis-and-sentinel
spec:
  podSelector: &members
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [redis, sentinel]}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: *members}]
      ports: [{port: 6379}, {port: 26379}]
  egress:
    - to: [{podSelector: *members}]
      ports: [{port: 6379}, {port: 26379}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-sentinel
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [api, worker]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: sentinel}
      ports: [{port: 26379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-sentinel-clients
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: sentinel}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [api, worker]}
      ports: [{port: 26379}]
