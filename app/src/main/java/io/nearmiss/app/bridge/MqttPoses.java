package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

/** Reads the poses in MQTT messages. One instance serves one thread. */
final class MqttPoses {
  /**
   * What a wide filter takes in besides a VDA 5050 vehicle's poses. Its last will is among them.
   */
  private static final Pattern OTHER_VDA_TOPIC =
      Pattern.compile(
          "/v\\d+/[^/]+/[^/]+/(?:connection|factsheet|order|instantActions|zoneSet|responses)$");

  private final JsonPoses json;

  MqttPoses(JsonPoses json) {
    this.json = json;
  }

  /** Empty for a message that is not meant to hold a fresh pose. */
  List<Reading> read(String topic, byte[] payload, boolean retained, Instant arrival) {
    // An empty message is how a retained one is deleted.
    if (retained || payload.length == 0 || OTHER_VDA_TOPIC.matcher(topic).find()) {
      return List.of();
    }
    RecordSource source =
        new RecordSource(topic, RecordSource.NO_PARTITION, 0, topic.getBytes(UTF_8), payload);
    if (payload.length > PoseParser.MAX_RECORD_BYTES) {
      String detail =
          "the message has %d bytes; the limit is %d"
              .formatted(payload.length, PoseParser.MAX_RECORD_BYTES);
      return List.of(new Unusable(source, RejectionReason.TOO_LARGE, detail));
    }
    List<Reading> readings = decode(payload, source);
    boolean mayLackTime =
        topic.endsWith("/visualization")
            && readings.size() == 1
            && readings.get(0) instanceof Unusable fault
            && fault.time() == null;
    return mayLackTime ? decode(stamped(payload, arrival), source) : readings;
  }

  private List<Reading> decode(byte[] payload, RecordSource source) {
    return List.of(json.decode(payload, source));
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
