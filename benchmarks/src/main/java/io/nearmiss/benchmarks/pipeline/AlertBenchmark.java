package io.nearmiss.benchmarks.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.nearmiss.app.host.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** {@code nearmiss up} under a VDA 5050 fleet: from the deciding MQTT message to the webhook. */
final class AlertBenchmark {
  private static final int ROBOTS = 50;
  private static final int PAIRS = ROBOTS / 2;
  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);

  /** The time after the first alert that is not measured. */
  private static final Duration WARM_UP = Duration.ofSeconds(30);

  /** Seconds from one pair's collision to the next's: long enough that no rate limit holds one. */
  private static final double SPACING = 1.513;

  private static final String SCENE =
      "models: {robot: {match: '*', shape: {type: box, size: [1, 0.8, 0.4]}}}\n";

  /** One alert: when it came, and how many milliseconds after the message that decided it. */
  private record Call(Instant time, double latency) {}

  /** When each robot's messages were sent, which is also the time that they carry. */
  private final Map<String, NavigableSet<Instant>> sent = new ConcurrentHashMap<>();

  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final ObjectMapper json = new ObjectMapper();

  private AlertBenchmark() {}

  static void run(Path scratch, int seconds) throws Exception {
    AlertBenchmark benchmark = new AlertBenchmark();
    HttpServer webhook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.createContext("/", benchmark::receive);
    webhook.start();
    String url = "http://" + Ports.LOOPBACK + ":" + webhook.getAddress().getPort();
    int port = Child.freePort();
    try (Child mosquitto = Child.program("mosquitto", "-p", port);
        Child up =
            Child.nearmiss(
                "1g",
                "up",
                "--scene=" + Files.writeString(scratch.resolve("scene.yaml"), SCENE),
                "--state=" + scratch.resolve("site"),
                "--port=0",
                "--mqtt=" + Ports.LOOPBACK + ":" + port,
                "--subscribe=uagv/v2/#",
                "--webhook-file=" + Files.writeString(scratch.resolve("webhook.txt"), url),
                "--cool-down=0",
                "--max-per-minute=60")) {
      benchmark.drive(port, seconds);
      benchmark.report(seconds);
      Workload.print(
          "%n%d robots. CPU seconds, start included: up %.0f, Mosquitto %.0f.",
          ROBOTS, up.cpuSeconds(), mosquitto.cpuSeconds());
    } finally {
      webhook.stop(0);
    }
  }

  /** Each robot reports ten times a second, and they take turns. */
  private void drive(int port, int seconds) {
    Mqtt3BlockingClient fleet =
        MqttClient.builder()
            .serverHost(Ports.LOOPBACK)
            .serverPort(port)
            .automaticReconnectWithDefaultConfig()
            .useMqttVersion3()
            .buildBlocking();
    fleet.connect();
    long start = System.nanoTime();
    Instant timeout = Instant.now().plus(START_TIMEOUT);
    for (long turn = 0;
        Instant.now().isBefore(calls.isEmpty() ? timeout : warm().plusSeconds(seconds));
        turn++) {
      LockSupport.parkNanos(start + turn * 100_000_000 / ROBOTS - System.nanoTime());
      int robot = (int) (turn % ROBOTS);
      Instant now = Instant.now();
      sent.computeIfAbsent("acme/" + robot, id -> new ConcurrentSkipListSet<>()).add(now);
      fleet
          .publishWith()
          .topic("uagv/v2/acme/" + robot + "/visualization")
          .payload(message(robot, now, (double) (System.nanoTime() - start) / 1e9).getBytes(UTF_8))
          .send();
    }
    fleet.disconnect();
  }

  /**
   * Each pair waits 3 m apart in a lane of its own, and in its turn closes at 1 m/s and backs off.
   */
  private static String message(int robot, Instant time, double second) {
    int pair = robot / 2;
    double round = PAIRS * SPACING;
    double gap = Math.min(3, Math.abs((second + pair * SPACING) % round - round / 2) - 0.5);
    return """
        {"timestamp": "%s", "agvPosition": {"x": %s, "y": %s, "theta": 0, "mapId": "hall", "positionInitialized": true}}"""
        .formatted(time, (robot % 2 == 0 ? -1 : 1) * (1 + gap) / 2, 5.0 * pair);
  }

  private void receive(HttpExchange call) throws IOException {
    try (call) {
      byte[] body = call.getRequestBody().readAllBytes();
      Instant now = Instant.now();
      for (JsonNode alert : json.readTree(body).get("alerts")) {
        if (alert.get("type").asText().equals("collision")) {
          calls.add(
              new Call(now, (double) Duration.between(decidedAt(alert), now).toNanos() / 1e6));
        }
      }
      call.sendResponseHeaders(200, -1);
    }
  }

  /** When the later of the two robots sent its first pose past the collision. */
  private Instant decidedAt(JsonNode alert) {
    Instant time = Instant.parse(alert.get("time").asText());
    return Stream.of("a", "b")
        .map(side -> requireNonNull(sent.get(alert.get(side).asText())))
        .map(times -> requireNonNull(times.ceiling(time)))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  private Instant warm() {
    return calls.get(0).time.plus(WARM_UP);
  }

  private void report(int seconds) {
    double[] latencies =
        calls.stream()
            .filter(call -> call.time.isAfter(warm()))
            .mapToDouble(Call::latency)
            .sorted()
            .toArray();
    int count = latencies.length;
    if (count == 0) {
      throw new IllegalStateException("no collision reached the webhook");
    }
    Workload.print(
        """
        | collisions, about | alerts | p50 ms | p90 ms | most ms |
        | ---: | ---: | ---: | ---: | ---: |
        | %.0f | %d | %.0f | %.0f | %.0f |""",
        seconds / SPACING,
        count,
        latencies[count / 2],
        latencies[count * 9 / 10],
        latencies[count - 1]);
  }
}
