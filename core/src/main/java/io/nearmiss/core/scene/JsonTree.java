package io.nearmiss.core.scene;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds nodes from JSON, with their lines. */
final class JsonTree {
  /** Python writes NaN for a missing number. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private JsonTree() {}

  static Node parse(String text, Complaints complaints) {
    try (JsonParser parser = JSON.createParser(text)) {
      Node root = parser.nextToken() == null ? new Node.Absent(Node.NO_LINE) : node(parser);
      if (parser.nextToken() != null) {
        throw complaints.refusal(
            line(parser),
            "a second JSON value starts here; put all features in one FeatureCollection");
      }
      return root;
    } catch (JsonProcessingException e) {
      throw complaints.refusal(
          e.getLocation() == null ? Node.NO_LINE : e.getLocation().getLineNr(),
          "not valid JSON: "
              + e.getOriginalMessage()
                  .replaceFirst("(?s) \\((start marker|for \\w+ starting|enable) .*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node node(JsonParser parser) throws IOException {
    int line = line(parser);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Node.Entry> entries = new LinkedHashMap<>(8);
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        parser.nextToken();
        entries.put(key, new Node.Entry(line(parser), node(parser)));
      }
      return new Node.Mapping(line, entries);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(node(parser));
      }
      return new Node.Sequence(line, List.copyOf(items));
    }
    return token == JsonToken.VALUE_NULL
        ? new Node.Absent(line)
        : new Node.Scalar(line, parser.getText());
  }

  private static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }
}
