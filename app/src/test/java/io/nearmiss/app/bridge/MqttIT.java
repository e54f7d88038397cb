package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.live.Command;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bridge between a real Mosquitto and a real Kafka. It needs openssl too. */
@Tag("slow")
class MqttIT {
  private static final Instant START = Instant.parse("2026-03-01T10:00:00Z");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"3.1.1", "5"})
  void losesNoAcknowledgedPoseToAnOutageOrARestart(String version) throws IOException {
    EmbeddedBroker kafka = EmbeddedBroker.start(0, folder.resolve("kafka"));
    try (Mosquitto mqtt = new Mosquitto(folder);
        TestTopics topics = new TestTopics(kafka.bootstrap())) {
      String[] arguments =
          topics.arguments(
              "bridge", "--mqtt", mqtt.url(), "--subscribe", "uagv/#", "--mqtt-version", version);
      mqtt.publishPose("retained", START, -1, 0, 1, true);
      try (Command bridge = Command.start(arguments).awaitSaying("Subscribed")) {
        publish(mqtt, 0, 100);
        awaitPoses(topics, 100);

        // The bridge stops with poses that Kafka never took, so Mosquitto must still have them.
        kafka.close();
        publish(mqtt, 100, 200);
        bridge.awaitSaying("takes no poses");
        assertThat(bridge.stop()).isZero();
      }
      publish(mqtt, 200, 300);
      kafka = EmbeddedBroker.start(kafka.port(), folder.resolve("kafka"));
      try (Command bridge = Command.start(arguments).awaitSaying("Subscribed")) {
        awaitPoses(topics, 300);

        // Mosquitto comes back without the session, and so without the subscription.
        mqtt.close();
        bridge.awaitSaying("is away");
        mqtt.start();
        mqtt.awaitSubscription();
        // This time the bridge outlasts Kafka's outage, and holds the poses itself.
        kafka.close();
        publish(mqtt, 300, 400);
        kafka = EmbeddedBroker.start(kafka.port(), folder.resolve("kafka"));

        assertThat(awaitPoses(topics, 400)).isEqualTo(IntStream.range(0, 400).boxed().toList());
        assertThat(bridge.err()).contains("answers again");
      }
    } finally {
      kafka.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.1.1", "5"})
  void signsInOverTlsAndSaysWhyWhenItCannot(String version) throws Exception {
    shell(
        """
        for name in broker client; do
          openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \\
            -subj /CN=$name -addext subjectAltName=IP:127.0.0.1 -keyout $name.key -out $name.pem
        done
        mosquitto_passwd -b -c users monitor hunter2
        """);
    int port = Mosquitto.freePort();
    try (Mosquitto mqtt =
            new Mosquitto(
                folder,
                "listener " + port + " 127.0.0.1",
                "certfile broker.pem",
                "keyfile broker.key",
                "cafile client.pem",
                "require_certificate true",
                "password_file users");
        TestTopics topics = new TestTopics()) {
      BiFunction<String, Path, Command> bridge =
          (authority, password) ->
              Command.start(
                  topics.arguments(
                      "bridge",
                      "--mqtt=mqtts://127.0.0.1:" + port,
                      "--subscribe=uagv/#",
                      "--mqtt-version=" + version,
                      "--mqtt-user=monitor",
                      "--mqtt-password-file=" + password,
                      "--mqtt-ca=" + folder.resolve(authority),
                      "--mqtt-cert=" + folder.resolve("client.pem"),
                      "--mqtt-key=" + folder.resolve("client.key")));
      Path right = Files.writeString(folder.resolve("right"), "hunter2\r\n");
      Path wrong = Files.writeString(folder.resolve("wrong"), "hunter3");

      assertRefused(bridge.apply("broker.pem", wrong), "does not let us in");
      assertRefused(bridge.apply("client.pem", right), "failed the TLS handshake");
      try (Command admitted = bridge.apply("broker.pem", right).awaitSaying("Subscribed")) {
        publish(mqtt, 0, 1);
        assertThat(awaitPoses(topics, 1)).containsExactly(0);
        assertThat(admitted.err()).doesNotContain("hunter");
      }
    }
  }

  private static void assertRefused(Command bridge, String why) {
    assertThat(bridge.status()).isEqualTo(2);
    assertThat(bridge.err()).contains(why).doesNotContain("hunter");
  }

  /** Each pose has its number as its x. */
  private static void publish(Mosquitto mqtt, int from, int to) {
    for (int number = from; number < to; number++) {
      mqtt.publishPose("7", START.plusSeconds(number), number, 0, 1, false);
    }
  }

  /** The poses' numbers in the order of their first arrival. The monitor drops repeats. */
  private static List<Integer> awaitPoses(TestTopics topics, int count) {
    return TestTopics.awaitThat(
        () ->
            topics.records(topics.poseTopic()).stream()
                .map(record -> (int) WireFormat.POSES.decode(record.value()).getX())
                .distinct()
                .toList(),
        numbers -> numbers.size() >= count);
  }

  private void shell(String script) throws IOException, InterruptedException {
    Process shell =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as(output).isZero();
  }
}
