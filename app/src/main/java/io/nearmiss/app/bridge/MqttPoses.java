package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.decode.JsonPoses;
import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the poses in MQTT messages. One instance serves one thread. */
final class MqttPoses {
  /**
   * What a wide filter takes in besides a VDA 5050 vehicle's poses. Its last will is among them.
   */
  private static final Pattern OTHER_VDA_TOPIC =
      Pattern.compile(
          "/v\\d+/[^/]+/[^/]+/(?:connection|factsheet|order|instantActions|zoneSet|responses)$");

  private static final Pattern VDA_POSE_TOPIC =
      Pattern.compile("/v\\d+/[^/]+/[^/]+/(?:state|visualization)$");

  private final JsonPoses json;
  private final List<MqttTopicFilter> filters;

  MqttPoses(JsonPoses json, List<String> filters) {
    this.json = json;
    this.filters = filters.stream().map(MqttTopicFilter::of).toList();
  }

  /** Empty for a message that is not meant to hold a fresh pose. */
  List<Reading> read(String topic, byte[] payload, boolean retained, Instant arrival) {
    // An empty message is how a retained one is deleted.
    if (retained || payload.length == 0 || OTHER_VDA_TOPIC.matcher(topic).find()) {
      return List.of();
    }
    RecordSource source =
        new RecordSource(
            topic, RecordSource.NO_PARTITION, 0, keyOf(topic).getBytes(UTF_8), payload);
    if (payload.length > PoseParser.MAX_RECORD_BYTES) {
      String detail =
          "the message has %d bytes; the limit is %d"
              .formatted(payload.length, PoseParser.MAX_RECORD_BYTES);
      return List.of(new Unusable(source, RejectionReason.TOO_LARGE, detail));
    }
    List<Reading> readings = json.decodeAll(payload, source);
    boolean mayLackTime =
        topic.endsWith("/visualization")
            && readings.size() == 1
            && readings.get(0) instanceof Unusable fault
            && fault.time() == null;
    return mayLackTime ? json.decodeAll(stamped(payload, arrival), source) : readings;
  }

  /**
   * The body of a message that names none: the levels that its filter has a + for, or else the
   * whole topic, which is also what the VDA 5050 decoder takes a vehicle's name from.
   */
  private String keyOf(String topic) {
    if (VDA_POSE_TOPIC.matcher(topic).find()) {
      return topic;
    }
    MqttTopic parsed = MqttTopic.of(topic);
    for (MqttTopicFilter filter : filters) {
      if (filter.containsSingleLevelWildcard() && filter.matches(parsed)) {
        List<String> levels = filter.getLevels();
        return IntStream.range(0, levels.size())
            .filter(level -> levels.get(level).equals("+"))
            .mapToObj(parsed.getLevels()::get)
            .collect(Collectors.joining("/"));
      }
    }
    return topic;
  }

  /** Only a visualization may go without a time. Any other such message might be a last will. */
  private static byte[] stamped(byte[] payload, Instant arrival) {
    try (JsonParser parser = JsonPoses.parser(new StringReader(new String(payload, UTF_8)))) {
      if (parser.readValueAsTree() instanceof ObjectNode message
          && !message.hasNonNull("timestamp")) {
        return message.put("timestamp", arrival.toString()).toString().getBytes(UTF_8);
      }
      return payload;
    } catch (IOException notJson) {
      return payload;
    }
  }
}
