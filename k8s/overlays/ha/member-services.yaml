# A Service for each pod, so that its name resolves, to one address, even while the pod is gone.
# Sentinel blocks on look-ups, and slow ones would hold up a failover.
apiVersion: v1
kind: Service
metadata: {name: redis-0}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: redis-0}
  ports: [{port: 6379, targetPort: redis}]
---
apiVersion: v1
kind: Service
metadata: {name: redis-1}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: redis-1}
  ports: [{port: 6379, targetPort: redis}]
---
apiVersion: v1
kind: Service
metadata: {name: redis-2}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: redis-2}
  ports: [{port: 6379, targetPort: redis}]
---
apiVersion: v1
kind: Service
metadata: {name: sentinel-0}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: sentinel-0}
  ports: [{port: 26379, targetPort: sentinel}]
---
apiVersion: v1
kind: Service
metadata: {name: sentinel-1}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: sentinel-1}
  ports: [{port: 26379, targetPort: sentinel}]
---
apiVersion: v1
kind: Service
metadata: {name: sentinel-2}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: sentinel-2}
  ports: [{port: 26379, targetPort: sentinel}]
