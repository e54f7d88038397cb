package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.live.TestTopics;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** A real Mosquitto on loopback, which must be installed. It keeps nothing over a restart. */
public final class Mosquitto implements AutoCloseable {
  private final Path folder;
  private final Path log;
  private final int port = freePort();
  private Process process;
  private Mqtt3BlockingClient publisher;

  /** {@code more} are lines of its configuration, such as a second listener. */
  public Mosquitto(Path folder, String... more) throws IOException {
    this.folder = folder;
    log = folder.resolve("mosquitto.log");
    Files.writeString(
        folder.resolve("mosquitto.conf"),
        """
        user %s
        per_listener_settings true
        set_tcp_nodelay true
        log_dest stderr
        log_type error
        log_type information
        log_type subscribe
        listener %d 127.0.0.1
        allow_anonymous true
        %s
        """
            .formatted(System.getProperty("user.name"), port, String.join("\n", more)));
    start();
  }

  public static int freePort() throws IOException {
    try (ServerSocket free = Ports.reserve(Ports.LOOPBACK, 0, "")) {
      return free.getLocalPort();
    }
  }

  public String url() {
    return "mqtt://" + Ports.LOOPBACK + ":" + port;
  }

  public synchronized void start() throws IOException {

    // Debian installs it outside a user's PATH.
    process =
        new ProcessBuilder("sh", "-c", "PATH=$PATH:/usr/sbin; exec mosquitto -c mosquitto.conf")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    await()
        .atMost(TestTopics.DEADLINE)
        .until(() -> !process.isAlive() || Files.readString(log).contains(" running"));
    assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
    publisher =
        MqttClient.builder()
            .serverHost(Ports.LOOPBACK)
            .serverPort(port)
            .useMqttVersion3()
            .buildBlocking();
    publisher.connect();
  }

  /** Waits until a bridge has subscribed since the last start. */
  public void awaitSubscription() {
    await()
        .atMost(TestTopics.DEADLINE)
        .until(() -> Files.readString(log).matches("(?s).* nearmiss\\w+ 1 .*"));
  }

  /** Returns once the broker has it. Nothing is sent while the broker is down. */
  public synchronized void publish(String topic, String payload, int qos, boolean retain) {
    if (process.isAlive()) {
      publisher
          .publishWith()
          .topic(topic)
          .payload(payload.getBytes(UTF_8))
          .qos(MqttQos.fromCode(qos))
          .retain(retain)
          .send();
    }
  }

  /** A VDA 5050 message of the vehicle {@code acme/SERIAL}. */
  public void publishPose(
      String serial, Instant time, double x, double y, int qos, boolean retain) {
    String message =
        """
        {"headerId": 1, "timestamp": "%s", "manufacturer": "acme", "serialNumber": "%s",
         "agvPosition": {"x": %s, "y": %s, "theta": 0, "mapId": "hall", "positionInitialized": true}}"""
            .formatted(time, serial, x, y);
    publish("uagv/v2/acme/" + serial + "/state", message, qos, retain);
  }

  /** Kills it. */
  @Override
  public synchronized void close() {
    process.destroyForcibly().onExit().join();
  }
}
