# Verifies a workspace in four pods, and merges their reports.
# Build the image judge-workspace with judge on PATH, the toolchains, and the
# workspace in /workspace. Then, for each run:
#
#   kubectl delete job judge-verify judge-report --ignore-not-found
#   kubectl apply -f kubernetes.yml
#   kubectl wait --for=condition=complete job/judge-verify --timeout=1h
#   kubectl patch job judge-report -p '{"spec": {"suspend": false}}'
#   kubectl logs --follow job/judge-report --pod-running-timeout=5m
#
# The volume outlives the jobs, and keeps the caches and the reports.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: judge
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 10Gi # each shard's cache is trimmed to 2 GiB
---
apiVersion: batch/v1
kind: Job
metadata:
  name: judge-verify
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: verify
          image: judge-workspace
          workingDir: /workspace
          command: [sh, -c]
          args:
            # A failed verdict (exit code 1) is left to the merge, not retried.
            - |
              export JUDGE_CACHE="$DATA/cache-$JOB_COMPLETION_INDEX"
              judge verify --shard auto --json > "$DATA/shard-$JOB_COMPLETION_INDEX.json" || [ $? -eq 1 ]
          env:
            - {name: JOB_COMPLETIONS, value: "4"} # as `completions`, which a pod is not told
            - {name: DATA, value: /data}
          resources:
            limits: {cpu: "2", memory: 4Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: judge}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: judge-report
spec:
  suspend: true # until judge-verify is complete
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: report
          image: judge-workspace
          workingDir: /data
          command: [sh, -c]
          args:
            - judge report shard-*.json --junit junit.xml --html report.html
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: judge}}
