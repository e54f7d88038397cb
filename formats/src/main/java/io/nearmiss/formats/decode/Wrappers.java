package io.nearmiss.formats.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a JSON message holds besides a pose of its own: a payload, or lists of bodies. */
final class Wrappers {
  private static final List<String> PAYLOADS =
      List.of("payload", "msg", "message", "value", "data");

  /** Lists of places with ids, at which no body is. */
  private static final Pattern NOT_BODIES =
      Pattern.compile("(?i).*(path|route|plan|nodes|points|goals|targets|anchors|zones|stations)");

  private static final int DEEPEST = 3;

  private Wrappers() {}

  /** What an envelope with a topic carries, as JSON or as JSON text; null for other messages. */
  static @Nullable JsonNode payload(JsonNode message) {
    if (!message.path("topic").isTextual()) {
      return null;
    }
    return PAYLOADS.stream()
        .map(message::path)
        .filter(value -> value.isContainerNode() || value.asText().matches("(?s)\\s*[{\\[].*"))
        .findFirst()
        .orElse(null);
  }

  /** An envelope's key, as from Kafka, or else its topic. */
  static byte[] key(JsonNode envelope) {
    return envelope
        .path(envelope.path("key").isTextual() ? "key" : "topic")
        .asText()
        .getBytes(UTF_8);
  }

  /** The arrays that are empty or hold objects, by their paths. */
  static Map<String, JsonNode> lists(JsonNode message) {
    Map<String, JsonNode> found = new LinkedHashMap<>();
    addLists(message, "", 1, found);
    return found;
  }

  private static void addLists(
      JsonNode object, String path, int depth, Map<String, JsonNode> found) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      JsonNode value = field.getValue();
      if (NOT_BODIES.matcher(field.getKey()).matches()) {
        continue;
      }
      if (value.isArray() && (value.isEmpty() || value.get(0).isObject())) {
        found.put(path + field.getKey(), value);
      } else if (value.isObject() && depth < DEEPEST) {
        addLists(value, path + field.getKey() + ".", depth + 1, found);
      }
    }
  }
}
