package io.nearmiss.app.dashboard;

import static io.nearmiss.app.dashboard.Samples.SCENE;
import static io.nearmiss.app.dashboard.Samples.event;
import static io.nearmiss.app.dashboard.Samples.instant;
import static io.nearmiss.app.dashboard.Samples.pose;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The server beside a real broker. The tests write the monitor's topics themselves. */
class DashboardIT {
  private static final String TOKEN = "a-token-of-enough-length";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private static TestTopics topics;
  private static KafkaConnection kafka;
  private static Producer<byte[], byte[]> producer;
  private static Dashboard dashboard;

  @BeforeAll
  static void start() {
    topics = new TestTopics();
    kafka = topics.kafka();
    // Before the topics exist, as when it is started before the monitor.
    dashboard = dashboard(null);
    kafka.createTopics();
    producer = kafka.newProducer();
  }

  @AfterAll
  static void stop() {
    producer.close();
    dashboard.close();
    topics.close();
  }

  @Test
  void playsBackAnOldRecordingThatLiesBetweenNewerOnes() throws Exception {
    publishCrowd(5_000, 5_030);
    // ann walks along x at 1 m/s, on a map that the scene moves 100 m, past amr-1 at (1000 s, 1 m).
    for (int tick = 0; tick < 600; tick++) {
      double time = 990 + tick / 10.0;
      String ann =
          String.format(
              Locale.ROOT,
              "{\"time\":%.1f,\"body\":\"ann\",\"x\":%.1f,\"y\":1.25,\"site\":\"vendor-map\"}",
              time,
              time - 1_000);
      sendPose(3, ann.getBytes(UTF_8));
      sendPose(5, WireFormat.POSES.encode(pose("amr-1", time, 100, 0, "floor").toAvro()));
      publishCrowd(time, time + 0.05);
    }
    producer.flush();
    Event ended = event("old", 1, EventType.ENDED, 1_001, 0.6);
    ended.setStarted(instant(999));
    ended.setMinTime(instant(1_000));
    send(ended);
    publishCrowd(9_000, 9_030);
    eventually(
        () -> assertThat(get(dashboard, "api/encounter?id=old").statusCode()).isEqualTo(200));

    JsonNode samples = json(dashboard, "api/playback?id=old");

    assertThat(samples.get(0).get("time").asDouble()).isEqualTo(995);
    assertThat(samples.get(samples.size() - 1).get("time").asDouble()).isEqualTo(1_005);
    for (JsonNode sample : samples) {
      double along = Math.max(0, Math.abs(sample.get("time").asDouble() - 1_000) - 0.5);
      assertThat(sample.at("/gap/distance").asDouble(Double.NaN))
          .isCloseTo(Math.hypot(along, 0.75) - 0.5, within(1e-3));
    }
  }

  @Test
  void saysSoWhenThePosesAreGone() throws Exception {
    send(event("bare", 1, EventType.ENDED, 20, 0.6));
    eventually(
        () -> assertThat(get(dashboard, "api/encounter?id=bare").statusCode()).isEqualTo(200));

    HttpResponse<String> answer = get(dashboard, "api/playback?id=bare");

    assertThat(answer.statusCode()).isEqualTo(404);
    assertThat(answer.body()).contains("not in Kafka");
  }

  @Test
  void aRestartShowsWhatIsOpenAndOutlivesAnUnreadableEvent() throws Exception {
    producer.send(new ProducerRecord<>(kafka.topics().events(), 0, null, new byte[] {7})).get();
    send(event("open", 0, EventType.NEAR_MISS, 10, 0.5));
    send(event("open", 0, EventType.NEAR_MISS, 10, 0.5));

    try (Dashboard restarted = dashboard(null)) {
      eventually(
          () ->
              assertThat(json(restarted, "api/encounters?type=open").findValuesAsText("id"))
                  .containsExactly("open"));
      assertThat(json(restarted, "api/health").at("/rejections/0/senders/0/detail").asText())
          .startsWith("not a nearmiss Event");
    }
  }

  @Test
  void aFollowerThatFailsSaysWhyAndLosesNothing() {
    try (TestTopics own = new TestTopics()) {
      own.publish(Stream.of(1, 2, 3).map(time -> pose("ann", time, 0, 0, "").toAvro()).toList());
      List<Long> offsets = new CopyOnWriteArrayList<>();
      AtomicBoolean failing = new AtomicBoolean(true);
      TopicFollower.Subject subject =
          new TopicFollower.Subject(
              List.of(own.poseTopic()),
              100,
              (record, arrival) -> {
                if (record.offset() == 1 && failing.get()) {
                  throw new IllegalStateException("the registry is down");
                }
                offsets.add(record.offset());
              });
      try (TopicFollower follower = new TopicFollower(own.kafka(), subject)) {
        follower.start();
        eventually(() -> assertThat(follower.failure()).isEqualTo("the registry is down"));
        assertThat(follower.state(Arrival.now())).isEqualTo(Liveness.State.NO_BROKER);

        failing.set(false);

        eventually(() -> assertThat(offsets).containsExactly(0L, 1L, 2L));
      }
    }
  }

  @Test
  void aTokenGuardsAllButTheHealthCheck() throws Exception {
    try (Dashboard guarded = dashboard(TOKEN)) {
      for (String route :
          "scene health frame bodies encounters encounter playback excerpt".split(" ", -1)) {
        assertThat(get(guarded, "api/" + route).statusCode()).as(route).isEqualTo(401);
      }
      assertThat(get(guarded, "").statusCode()).isEqualTo(401);
      assertThat(get(guarded, "healthz").statusCode()).isEqualTo(200);
      assertThat(statusWith(guarded, "Authorization", "Bearer " + TOKEN + "x")).isEqualTo(401);
      assertThat(statusWith(guarded, "Authorization", "Bearer " + TOKEN)).isEqualTo(200);
      assertThat(get(guarded, "?token=wrong").headers().firstValue("Set-Cookie")).isEmpty();

      String cookie = get(guarded, "?token=" + TOKEN).headers().firstValue("Set-Cookie").get();

      assertThat(cookie).contains("HttpOnly").doesNotContain(TOKEN);
      assertThat(statusWith(guarded, "Cookie", cookie.substring(0, cookie.indexOf(';'))))
          .isEqualTo(200);
    }
  }

  @Test
  void withoutATokenItAnswersOnlyToLoopbackNames() throws IOException {
    assertThat(answerAs("localhost:1234"))
        .startsWith("HTTP/1.1 200")
        .contains("Content-Security-Policy: default-src 'none'");
    assertThat(answerAs("localhost.example")).startsWith("HTTP/1.1 403").contains("--token-file");
  }

  /** Other traffic at 10 Hz in the pair's partitions, with one clock that is an hour slow. */
  private static void publishCrowd(double from, double to) {
    for (int tick = 0; from + tick / 10.0 < to; tick++) {
      for (int i = 0; i < 40; i++) {
        double time = from + tick / 10.0 - (i < 2 ? 3_600 : 0);
        sendPose(
            i % 2 == 0 ? 3 : 5,
            WireFormat.POSES.encode(pose("extra-" + i, time, i, 50, "floor").toAvro()));
      }
    }
  }

  private static void sendPose(int partition, byte[] value) {
    var unused =
        producer.send(new ProducerRecord<>(kafka.topics().poses().get(0), partition, null, value));
  }

  private static void send(Event event) throws Exception {
    byte[] value = WireFormat.EVENTS.encode(event);
    producer.send(new ProducerRecord<>(kafka.topics().events(), 0, null, value)).get();
  }

  private static Dashboard dashboard(String token) {
    return Dashboard.start(PoseTopics.of(kafka, SCENE), new Endpoint(Ports.LOOPBACK, 0, token));
  }

  private static HttpResponse<String> get(Dashboard server, String path) throws Exception {
    HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + path)).build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }

  private static JsonNode json(Dashboard server, String path) throws Exception {
    HttpResponse<String> answer = get(server, path);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    return new ObjectMapper().readTree(answer.body());
  }

  private static int statusWith(Dashboard server, String header, String value) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url() + "api/scene"))
            .header(header, value)
            .build();
    return HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  /** The JDK's client does not let the Host header be set. */
  private static String answerAs(String host) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(dashboard.url()).getPort())) {
      String request = "GET / HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(TestTopics.DEADLINE).untilAsserted(assertion);
  }
}
