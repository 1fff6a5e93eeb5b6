apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  replicas: 3
  template:
    spec:
      containers:
        - name: redis
          command: [sh, /etc/redis/start-member.sh]
          envFrom:
            - configMapRef: {name: members}
          env:
            - name: HOST
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          readinessProbe:
            # Sentinel needs time to learn of a member before the next one is restarted.
            # Some clusters ignore minReadySeconds where pods are managed in parallel.
            initialDelaySeconds: 15
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: redis}
