apiVersion: apps/v1
kind: Deployment
metadata:
  name: trlda
spec:
  # No replicas here, so that applying this file does not undo the autoscaler or `kubectl scale`.
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: trlda}
  template:
    metadata:
      labels: {app.kubernetes.io/name: trlda}
    spec:
      # On SIGTERM an instance commits its transaction and leaves the group.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # Or a Service named trlda-* would add variables that look like settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
        - name: kafka
          secret: {secretName: trlda-kafka, optional: true, defaultMode: 0440}
      containers:
        - name: trlda
          image: trlda
          envFrom:
            - configMapRef: {name: trlda}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: kafka, mountPath: /etc/trlda/kafka, readOnly: true}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          args: [run]
          ports:
            - {name: metrics, containerPort: 9464}
          # These fit TRLDA_WORKERS and TRLDA_MEMORY_MB in kustomization.yaml. Change them together.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 5
            failureThreshold: 36
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: trlda
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: trlda}
