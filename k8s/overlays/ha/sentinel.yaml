apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sentinel
spec:
  serviceName: sentinel
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: sentinel}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sentinel}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sentinel
          image: redis:8.2-alpine
          command: [sh, /etc/sentinel/start-sentinel.sh]
          workingDir: /data
          envFrom:
            - configMapRef: {name: members}
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: gamenight, key: redis-password}
            - name: HOST
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: PORT, value: "26379"}
          ports:
            - {name: sentinel, containerPort: 26379}
          livenessProbe:
            tcpSocket: {port: sentinel}
            initialDelaySeconds: 10
          readinessProbe:
            exec:
              command: [sh, -c, 'redis-cli -p "$PORT" ping | grep -q PONG']
            # Paces a rollout, as for the members.
            initialDelaySeconds: 5
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: 50m, memory: 32Mi}
            limits: {memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /etc/sentinel, readOnly: true}
      volumes:
        - name: scripts
          configMap: {name: sentinel}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: sentinel}
  # Who the primary is must outlive a restart of everything.
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: sentinel
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: sentinel}
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sentinel
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: sentinel}
