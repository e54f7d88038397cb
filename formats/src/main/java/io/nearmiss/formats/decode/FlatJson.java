package io.nearmiss.formats.decode;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One JSON object as a row, with a path such as {@code pose.position.0} for each value. */
final class FlatJson {
  private static final int LONGEST_PATH = 256;
  private static final int DEEPEST = 8;

  /** Longer arrays are routes, maps and scans, never the pose. */
  private static final int MOST_ELEMENTS = 16;

  private static final int MOST_VALUES = 2000;

  final List<String> paths = new ArrayList<>();
  final Row row = new Row();

  /** Whether the object held another. */
  boolean nested;

  private final boolean entersLists;

  /** Objects in arrays vary in number from one message to the next, so are read only if wanted. */
  FlatJson(boolean entersLists) {
    this.entersLists = entersLists;
  }

  /** Reads the object whose start the parser is on. */
  void read(JsonParser parser) throws IOException {
    paths.clear();
    row.clear();
    nested = false;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      readValue(parser, name, 1);
    }
  }

  /** Adds the values of the message around the object. */
  void inherit(FlatJson outer) {
    for (int i = 0; i < outer.paths.size(); i++) {
      String path = outer.paths.get(i);
      paths.add(path.startsWith(ColumnName.OUTER) ? path : ColumnName.OUTER + path);
      row.add(outer.row.text(i));
    }
  }

  private void readValue(JsonParser parser, String path, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (depth > DEEPEST || path.length() > LONGEST_PATH || paths.size() == MOST_VALUES) {
      parser.skipChildren();
    } else if (token == JsonToken.START_OBJECT) {
      nested = true;
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        parser.nextToken();
        readValue(parser, path + "." + name, depth + 1);
      }
    } else if (token == JsonToken.START_ARRAY) {
      for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
        if (i < MOST_ELEMENTS && (entersLists || parser.currentToken().isScalarValue())) {
          readValue(parser, path + "." + i, depth + 1);
        } else {
          parser.skipChildren();
        }
      }
    } else {
      paths.add(path);
      if (token == JsonToken.VALUE_NULL) {
        row.add("");
      } else {
        char[] text = parser.getTextCharacters();
        row.add(text, parser.getTextOffset(), parser.getTextLength());
      }
    }
  }
}
