# A simulated warehouse, watched by the job on a Flink cluster. docs/cluster.md is the guide.
#
#   mvn -DskipTests package
#   docker compose up --wait
#   docker compose exec dashboard cat /settings/token    # then open http://localhost:8080
name: nearmiss

x-flink: &flink
  image: flink:2.2.1-scala_2.12-java17
  environment:
    # The image strips the spaces out of each value.
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      rest.address: jobmanager
      web.submit.enable: false
      taskmanager.numberOfTaskSlots: 2
      taskmanager.memory.managed.size: 0m
      heartbeat.interval: 1s
      execution.checkpointing.dir: file:///state/checkpoints
      execution.checkpointing.savepoint-dir: file:///state/savepoints
      metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
      metrics.reporter.prom.port: 9249

x-nearmiss: &nearmiss
  image: eclipse-temurin:17.0.17_10-jre-jammy
  user: "9999:9999"
  entrypoint: [/opt/nearmiss/bin/nearmiss]
  volumes:
    - &release
      type: bind
      source: ./app/target/nearmiss
      target: /opt/nearmiss
      read_only: true
      bind: {create_host_path: false}
    - settings:/settings:ro

x-checks: &checks
  interval: 5s
  timeout: 20s
  retries: 5
  start_period: 2m

services:
  # Writes the scene and the dashboard's token, if there are none. New volumes belong to root, and
  # Flink's image runs as user 9999, who could not write a checkpoint.
  prepare:
    <<: *nearmiss
    user: root
    entrypoint: [sh, -euc]
    command:
      - |
        [ -s /settings/scene.yaml ] || /opt/nearmiss/bin/nearmiss simulate --scene-out /settings/scene.yaml
        [ -s /settings/token ] || { od -An -N16 -tx1 /dev/urandom | tr -d ' ' >/settings/token; }
        chmod 600 /settings/token
        chown -R 9999:9999 /settings
        chown 9999:9999 /state
    volumes:
      - *release
      - settings:/settings
      - state:/state

  kafka:
    image: apache/kafka:4.2.2
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_RETENTION_HOURS: 24
      KAFKA_LOG_ROLL_HOURS: 1
      # A topic made by a stray producer would lack the broker's timestamps.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # One node can hold one replica.
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    ports:
      - 127.0.0.1:9092:9092
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      <<: *checks
      interval: 15s
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]

  jobmanager:
    <<: *flink
    command: [jobmanager]
    ports:
      - 127.0.0.1:8081:8081
    volumes:
      - state:/state
    depends_on:
      prepare: {condition: service_completed_successfully}
    healthcheck:
      <<: *checks
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8081/overview"]

  taskmanager:
    <<: *flink
    command: [taskmanager]
    restart: on-failure
    deploy:
      replicas: 2
    volumes:
      - state:/state
    depends_on:
      jobmanager: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9249/metrics"]

  # Submits the job unless it is there, from the newest savepoint or checkpoint if there is one.
  job:
    <<: *flink
    command:
      - bash
      - -euc
      - |
        jobs=$$(flink list)
        case $$jobs in *' : nearmiss ('*) echo 'The job is running already.'; exit ;; esac
        saved=$$(find /state -name _metadata -printf '%T@ %h\n' | sort -n | tail -n 1 | cut -d ' ' -f 2)
        flink run -d -p 2 /opt/nearmiss/flink/nearmiss-job.jar \
          --kafka kafka:19092 --scene /settings/scene.yaml $${saved:+--from-savepoint "$$saved"}
    volumes:
      - *release
      - settings:/settings:ro
      - state:/state:ro
    depends_on:
      kafka: {condition: service_healthy}
      taskmanager: {condition: service_healthy}

  simulator:
    <<: *nearmiss
    command: [simulate, --kafka, "kafka:19092"]
    restart: on-failure
    depends_on:
      job: {condition: service_completed_successfully}

  # It must listen beyond the container's own loopback, and therefore asks for the token.
  dashboard:
    <<: *nearmiss
    command:
      - dashboard
      - --kafka=kafka:19092
      - --scene=/settings/scene.yaml
      - --host=0.0.0.0
      - --token-file=/settings/token
    restart: on-failure
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      job: {condition: service_completed_successfully}
    healthcheck:
      <<: *checks
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8080/healthz"]

volumes:
  kafka:
  settings:
  state:
