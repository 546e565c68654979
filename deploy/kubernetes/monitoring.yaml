apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: trlda
  labels:
    # kube-prometheus-stack takes only the monitors that carry the name of its Helm release. Put yours here.
    release: kube-prometheus-stack
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: trlda}
  # Gives job="trlda", which the rules and the Grafana dashboard select on.
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints:
    - port: metrics
      interval: 10s
