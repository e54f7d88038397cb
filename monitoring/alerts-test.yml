# Each check lists every alert that fires at that time.
rule_files: [alerts.yml]
evaluation_interval: 5s
tests:
  - name: a healthy site raises nothing, not even for a restart, a near miss or one bad pose
    interval: 5s
    input_series:
      - series: 'up{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss"}'
        values: 0x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_type_events{job="nearmiss", type="COLLISION"}'
        values: 3x50 0x149
      - series: 'flink_taskmanager_job_task_operator_nearmiss_type_events{job="nearmiss", type="NEAR_MISS"}'
        values: 0+1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_reason_posesRejected{job="nearmiss", reason="LATE"}'
        values: 0x50 1x149
      - series: 'flink_taskmanager_job_task_operator_nearmiss_behindMillis{job="nearmiss"}'
        values: 100x50 9000x5 100x143
      - series: 'flink_taskmanager_job_task_operator_nearmiss_cause_bodiesUnwatched{job="nearmiss", cause="LOST"}'
        values: 0x50 1x5 0x143
      - series: 'flink_jobmanager_job_numberOfFailedCheckpoints{job="nearmiss", job_name="nearmiss"}'
        values: 0x50 1x149
    promql_expr_test:
      - expr: &firing sum without (alertstate, severity) (ALERTS{alertstate="firing"})
        eval_time: 4m40s
        exp_samples: []
      - expr: *firing
        eval_time: 10m
        exp_samples: []

  - name: nothing is scraped
    interval: 5s
    input_series:
      - series: 'up{job="other"}'
        values: 1x20
    promql_expr_test:
      - expr: *firing
        eval_time: 1m
        exp_samples:
          - {labels: '{alertname="NearmissDown"}', value: 1}

  - name: one of two sites dies
    interval: 5s
    input_series:
      - series: 'up{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss"}'
        values: 0x200
      - series: 'up{job="nearmiss-east"}'
        values: 1x12 0x20
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss-east"}'
        values: 0x12 stale
    promql_expr_test:
      - expr: *firing
        eval_time: 1m
        exp_samples: []
      - expr: *firing
        eval_time: 1m30s
        exp_samples:
          - {labels: '{alertname="NearmissDown", job="nearmiss-east"}', value: 1}

  - name: the monitor stalls and recovers
    interval: 5s
    input_series:
      - series: 'up{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss"}'
        values: 0x12 1x11 0x20
    promql_expr_test:
      - expr: *firing
        eval_time: 1m30s
        exp_samples:
          - {labels: '{alertname="NearmissStalled", job="nearmiss"}', value: 1}
      - expr: *firing
        eval_time: 2m30s
        exp_samples: []

  - name: a collision on one of two subtasks, and a breach
    interval: 5s
    input_series:
      - series: 'up{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss"}'
        values: 0x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_type_events{job="nearmiss", type="COLLISION", subtask_index="0"}'
        values: 7x50
      - series: 'flink_taskmanager_job_task_operator_nearmiss_type_events{job="nearmiss", type="COLLISION", subtask_index="1"}'
        values: 0x12 1x37
      - series: 'flink_taskmanager_job_task_operator_nearmiss_type_events{job="nearmiss", type="BREACH"}'
        values: 0x12 1x37
    promql_expr_test:
      - expr: *firing
        eval_time: 1m10s
        exp_samples:
          - {labels: '{alertname="NearmissCollision", job="nearmiss", type="COLLISION"}', value: 1}
          - {labels: '{alertname="NearmissCollision", job="nearmiss", type="BREACH"}', value: 1}
      - expr: *firing
        eval_time: 3m
        exp_samples: []

  - name: part of the fleet is not watched
    interval: 5s
    input_series:
      - series: 'up{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss"}'
        values: 0x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_recordsMissed{job="nearmiss"}'
        values: 0x100 240x99
      - series: 'flink_taskmanager_job_task_operator_nearmiss_cause_bodiesUnwatched{job="nearmiss", cause="LOST"}'
        values: 2x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_notices{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_reason_posesRejected{job="nearmiss", reason="LATE"}'
        values: 0+5x200
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="NearmissPosesMissed", job="nearmiss"}', value: 1}
          - {labels: '{alertname="NearmissBodiesUnwatched", job="nearmiss", cause="LOST"}', value: 1}
          - {labels: '{alertname="NearmissNotices", job="nearmiss"}', value: 1}
          - {labels: '{alertname="NearmissPosesRejected", job="nearmiss", reason="LATE"}', value: 1}

  - name: the job is in trouble
    interval: 5s
    input_series:
      - series: 'up{job="nearmiss"}'
        values: 1x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_stalled{job="nearmiss"}'
        values: 0x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_behindMillis{job="nearmiss"}'
        values: 3000x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_undecided{job="nearmiss"}'
        values: 0x200
      - series: 'flink_taskmanager_job_task_operator_nearmiss_backstops{job="nearmiss"}'
        values: 0x100 1x99
      - series: 'flink_jobmanager_job_numRestarts{job="nearmiss", job_name="nearmiss"}'
        values: 0x100 1x99
      - series: 'flink_jobmanager_job_numberOfFailedCheckpoints{job="nearmiss", job_name="nearmiss"}'
        values: 0+1x200
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="NearmissAlertsLate", job="nearmiss"}', value: 1}
          - {labels: '{alertname="NearmissSearchGaveUp", job="nearmiss"}', value: 1}
          - {labels: '{alertname="NearmissRestarting", job="nearmiss"}', value: 1}
          - {labels: '{alertname="NearmissCheckpointsFailing", job="nearmiss"}', value: 1}
