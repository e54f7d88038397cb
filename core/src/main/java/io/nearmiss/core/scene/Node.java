package io.nearmiss.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value in a document. Scalars stay as written, so a site called 007 or "no" keeps its name. */
sealed interface Node {
  int NO_LINE = 0;

  int line();

  record Absent(int line) implements Node {}

  record Scalar(int line, String text) implements Node {}

  /** A number that a JSON parser has read already. */
  record Numeric(int line, double value) implements Node {}

  record Sequence(int line, List<Node> items) implements Node {}

  record Mapping(int line, Map<String, Entry> entries) implements Node {}

  /** A mapping's value, with the line of its key. */
  record Entry(int line, Node value) {}

  static Node of(JsonNode json) {
    if (json.isObject()) {
      Map<String, Entry> entries = new LinkedHashMap<>();
      json.properties()
          .forEach(entry -> entries.put(entry.getKey(), new Entry(NO_LINE, of(entry.getValue()))));
      return new Mapping(NO_LINE, entries);
    }
    if (json.isArray()) {
      List<Node> items = new ArrayList<>(json.size());
      json.forEach(item -> items.add(of(item)));
      return new Sequence(NO_LINE, items);
    }
    if (json.isNumber()) {
      return new Numeric(NO_LINE, json.doubleValue());
    }
    return json.isNull() || json.isMissingNode()
        ? new Absent(NO_LINE)
        : new Scalar(NO_LINE, json.asText());
  }
}
