# The base, with a Redis primary, two replicas and three Sentinels.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gamenight
resources:
  - ../../base
  - sentinel.yaml
  - member-services.yaml
  - network-policies.yaml
patches:
  - path: redis.yaml
  - path: sentinel-clients.yaml
    target: {kind: Deployment, name: api|worker}
configMapGenerator:
  - name: redis
    behavior: merge
    files:
      - start-member.sh
  - name: sentinel
    files:
      - start-sentinel.sh
      - sentinel.conf
  - name: members
    literals:
      - MEMBERS=redis-0:6379,redis-1:6379,redis-2:6379
      - SENTINELS=sentinel-0:26379,sentinel-1:26379,sentinel-2:26379
