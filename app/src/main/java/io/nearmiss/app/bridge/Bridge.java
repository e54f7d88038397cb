package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.formats.mavlink.MavlinkPoses;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseRecords;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The running bridge: its sources, and their one way into Kafka. */
public final class Bridge implements AutoCloseable {
  private static final long BUFFER_BYTES = 64 << 20;
  private static final Duration KAFKA_PATIENCE = Duration.ofSeconds(5);
  private static final Duration BETWEEN_DROP_REPORTS = Duration.ofSeconds(10);

  private final String bootstrap;
  private final JsonPoseOptions json;
  private final List<String> filters;
  private final PrintWriter err;
  private final KafkaBuffer buffer;
  private final Forwarder forwarder;
  private @Nullable MqttSource mqtt;
  private @Nullable MavlinkSource mavlink;
  private volatile MqttPoses mqttPoses;
  private volatile @Nullable GeoOrigin origin;
  private boolean toldStuck;
  private long toldDropped;
  private long toldDroppedAt = System.nanoTime() - BETWEEN_DROP_REPORTS.toNanos();

  private Bridge(
      KafkaConnection kafka,
      JsonPoseOptions json,
      List<String> filters,
      @Nullable GeoOrigin origin,
      PrintWriter err) {
    this.filters = filters;
    this.bootstrap = kafka.bootstrap();
    this.json = json;
    this.origin = origin;
    this.err = err;
    mqttPoses = new MqttPoses(json.decoder(origin), filters);
    PoseRecords records = new PoseRecords(kafka);
    buffer = new KafkaBuffer(KafkaBuffer.producerFor(kafka), BUFFER_BYTES);
    forwarder = new Forwarder(records::of, buffer, err);
  }

  /** Starts the feeds of options that have been checked. It does not wait for an MQTT broker. */
  public static Bridge start(
      BridgeOptions options,
      KafkaConnection kafka,
      JsonPoseOptions json,
      @Nullable GeoOrigin origin,
      PrintWriter err) {
    kafka.createTopics(kafka.topics().poses().subList(0, 1));
    Bridge bridge = new Bridge(kafka, json, options.mqtt.filters, origin, err);
    try {
      bridge.open(options, kafka);
      return bridge;
    } catch (RuntimeException e) {
      bridge.buffer.close();
      throw e;
    }
  }

  /** Places lat and lon about a new scene's origin from now on. */
  public void useOrigin(@Nullable GeoOrigin newOrigin) {
    origin = newOrigin;
    mqttPoses = new MqttPoses(json.decoder(newOrigin), filters);
  }

  /**
   * Tells of Kafka's absence and of drops, and throws if the bridge cannot go on. Call it often.
   */
  public void check() {
    buffer.requireSound();
    if (mqtt != null) {
      mqtt.requireSound();
    }
    if (mavlink != null) {
      mavlink.requireSound();
    }
    boolean stuck = buffer.isStuckFor(KAFKA_PATIENCE);
    if (stuck != toldStuck) {
      err.println(
          stuck
              ? "warning: Kafka at " + bootstrap + " takes no poses; the bridge holds them for now"
              : "Kafka takes poses again.");
      toldStuck = stuck;
    }
    long dropped = forwarder.dropped();
    if (dropped > toldDropped
        && System.nanoTime() - toldDroppedAt >= BETWEEN_DROP_REPORTS.toNanos()) {
      err.println(
          "warning: the bridge's buffer was full, so it dropped "
              + Counts.count(dropped - toldDropped, "pose", "poses"));
      toldDropped = dropped;
      toldDroppedAt = System.nanoTime();
    }
  }

  @Override
  public void close() {
    if (mavlink != null) {
      mavlink.close();
    }
    if (mqtt != null) {
      mqtt.stopReading();
    }
    buffer.close();
    if (mqtt != null) {
      mqtt.close();
    }
    err.println(forwarder.summary());
  }

  private void open(BridgeOptions options, KafkaConnection kafka) {
    InetSocketAddress address = options.mavlinkAddress();
    if (address != null) {
      MavlinkPoses poses =
          new MavlinkPoses(
              options.mavlink, this::toLocal, doubt -> err.println("warning: " + doubt));
      mavlink = new MavlinkSource(address, poses, forwarder, err);
    }
    if (options.mqtt.url != null) {
      String id =
          Objects.requireNonNullElseGet(
              options.mqtt.clientId, () -> clientId(kafka, options.mqtt.filters));
      mqtt = new MqttSource(options.mqtt, id, () -> mqttPoses, forwarder, err);
    }
  }

  private Vector3 toLocal(double lat, double lon, double alt) {
    GeoOrigin current = origin;
    if (current == null) {
      throw new UnusableInputException("the scene no longer has an origin, which --mavlink needs");
    }
    return current.toLocal(lat, lon, alt);
  }

  /**
   * The same after a restart, so that the session resumes, and unlike another site's, which would
   * be thrown out. Brokers need accept only 23 letters and digits.
   */
  private static String clientId(KafkaConnection kafka, List<String> filters) {
    String identity =
        kafka.clusterId() + " " + kafka.topics().poses().get(0) + " " + new TreeSet<>(filters);
    return "nearmiss" + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(24);
  }
}
