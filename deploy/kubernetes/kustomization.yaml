# kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - service.yaml
  - dashboard.yaml
  # - monitoring.yaml   # Needs the Prometheus Operator.
  # - autoscaling.yaml  # Needs KEDA, and monitoring.yaml.

images:
  - name: trlda
    newName: registry.example.org/trlda
    newTag: 0.1.0

# Any setting can go here. A change renames the map, which restarts the pods.
configMapGenerator:
  - name: trlda
    literals:
      - TRLDA_BOOTSTRAP_SERVERS=kafka:9093
      # The default number of workers follows the node's cores, not the pod's share of them.
      - TRLDA_WORKERS=1
      - TRLDA_MEMORY_MB=1024
      # For a cluster without logins, remove these three, and the secret is not needed.
      - TRLDA_SASL_USERNAME=trlda
      - TRLDA_SASL_PASSWORD_FILE=/etc/trlda/kafka/password
      - TRLDA_SASL_MECHANISM=SCRAM-SHA-512
      # - TRLDA_SSL_CAFILE=/etc/trlda/kafka/ca.crt
