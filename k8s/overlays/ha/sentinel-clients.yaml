apiVersion: apps/v1
kind: Deployment
metadata:
  name: sentinel-clients
spec:
  template:
    spec:
      containers:
        - name: gamenight
          env:
            - name: GAMENIGHT_SENTINELS
              valueFrom:
                configMapKeyRef: {name: members, key: SENTINELS}
            - name: GAMENIGHT_SENTINEL_PASSWORD
              valueFrom:
                secretKeyRef: {name: gamenight, key: redis-password}
            - name: GAMENIGHT_MIN_REPLICAS
              value: "1"
