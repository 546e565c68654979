apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: trlda
spec:
  scaleTargetRef: {name: trlda}
  minReplicaCount: 1
  # Instances beyond the number of partitions would idle.
  maxReplicaCount: 12
  advanced:
    horizontalPodAutoscalerConfig:
      # Each change moves partitions and restores their windows, so let one settle before the next.
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 120
          policies: [{type: Pods, value: 2, periodSeconds: 180}]
        scaleDown:
          stabilizationWindowSeconds: 900
          policies: [{type: Pods, value: 1, periodSeconds: 600}]
  # Each threshold is for one instance.
  triggers:
    - name: lag
      type: prometheus
      metadata:
        serverAddress: &prometheus http://prometheus-operated.monitoring:9090
        query: sum(trlda_lag_records{job="trlda"})
        threshold: "10000"
        # An empty result means that nothing is scraped. As an error it holds the pods; as 0 it would remove them.
        ignoreNullValues: "false"
    # Slow summaries never hold up reading, so they do not show as lag.
    - name: overdue
      type: prometheus
      metadata:
        serverAddress: *prometheus
        query: sum(trlda_oldest_due_seconds{job="trlda"})
        threshold: "10"
        ignoreNullValues: "false"
