apiVersion: apps/v1
kind: Deployment
metadata:
  name: redis-clients
spec:
  template:
    spec:
      containers:
        - name: gamenight
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: gamenight, key: redis-password}
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@redis:6379/0
