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
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: {name: gamenight, key: redis-url}
          volumeMounts:
            - {name: redis-ca, mountPath: /etc/redis-ca, readOnly: true}
      volumes:
        # Only for a private authority.
        - name: redis-ca
          secret: {secretName: redis-ca, optional: true}
