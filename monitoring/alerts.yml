# Alert rules for nearmiss. After a change, run `promtool test rules alerts-test.yml`.
groups:
  - name: nearmiss
    rules:
      - alert: NearmissDown
        expr: >-
          count by (job) (up{job=~"nearmiss.*"})
          unless count by (job) (flink_taskmanager_job_task_operator_nearmiss_stalled)
          or absent(up{job=~"nearmiss.*"})
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: The monitor is not running, so nothing is being watched.

      - alert: NearmissStalled
        expr: >-
          max by (job) (flink_taskmanager_job_task_operator_nearmiss_stalled) > 0
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: The monitor has stalled. The status topic and the dashboard say why.

      - alert: NearmissCollision
        expr: >-
          sum by (job, type) (increase(flink_taskmanager_job_task_operator_nearmiss_type_events{type=~"COLLISION|BREACH"}[1m])) > 0
        labels: {severity: critical}
        annotations:
          summary: A {{ $labels.type }} was reported in the last minute.

      - alert: NearmissPosesMissed
        expr: >-
          sum by (job) (increase(flink_taskmanager_job_task_operator_nearmiss_recordsMissed[5m])) > 0
        labels: {severity: critical}
        annotations:
          summary: Kafka deleted poses before they were checked. Raise its retention.

      - alert: NearmissBodiesUnwatched
        expr: >-
          sum by (job, cause) (flink_taskmanager_job_task_operator_nearmiss_cause_bodiesUnwatched) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Bodies are not being watched ({{ $labels.cause }}). The dashboard names them.

      - alert: NearmissNotices
        expr: >-
          sum by (job) (flink_taskmanager_job_task_operator_nearmiss_notices) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A clock is wrong, or part of the scene is not in use. The dashboard says which.

      - alert: NearmissPosesRejected
        expr: >-
          sum by (job, reason) (rate(flink_taskmanager_job_task_operator_nearmiss_reason_posesRejected[1m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Poses keep being rejected as {{ $labels.reason }}.

      - alert: NearmissAlertsLate
        expr: >-
          max by (job) (flink_taskmanager_job_task_operator_nearmiss_behindMillis) > 2000
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The monitor is more than 2 s behind its input.

      - alert: NearmissSearchGaveUp
        expr: >-
          sum by (job) (increase(flink_taskmanager_job_task_operator_nearmiss_undecided[15m]))
          + sum by (job) (increase(flink_taskmanager_job_task_operator_nearmiss_backstops[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A search gave up or an encounter was cut short, so an event may be inexact.

      - alert: NearmissRestarting
        expr: >-
          sum by (job) (increase(flink_jobmanager_job_numRestarts{job_name="nearmiss"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: The Flink job has restarted after a failure.

      - alert: NearmissCheckpointsFailing
        expr: >-
          sum by (job) (increase(flink_jobmanager_job_numberOfFailedCheckpoints{job_name="nearmiss"}[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Checkpoints keep failing. Check the disk that holds the state.
