# The three roles and one Redis.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gamenight
resources:
  - ../roles
  - redis.yaml
  - network-policies.yaml
patches:
  - path: redis-clients.yaml
    target: {kind: Deployment, name: api|worker}
configMapGenerator:
  - name: redis
    files:
      - redis/redis.conf
      - redis/start.sh
      - redis/mend.sh
      - redis/ready.sh
      - redis/backup.sh
