package io.nearmiss.formats.decode;

import java.io.Serializable;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/**
 * One entry of {@code --map}.
 *
 * @param source a column or JSON path; several joined by {@code +}; or {@link #NOTHING}
 */
record Mapping(PoseField field, String source) implements Serializable {
  static final String NOTHING = "-";

  static Mapping parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 0 || text.substring(equals + 1).isBlank()) {
      throw new TypeConversionException("'" + text + "' is not FIELD=NAME, as in body=agent");
    }
    String key = text.substring(0, equals).strip();
    PoseField field = PoseField.named(key.toLowerCase(Locale.ROOT));
    if (field == null) {
      throw new TypeConversionException(
          "'" + key + "' is not a pose's field; write FIELD=NAME with one of " + PoseField.keys());
    }
    return new Mapping(field, text.substring(equals + 1).strip());
  }

  /** Whether the path goes into an array, as {@code robots.0.x} and {@code robots[0].x} do. */
  boolean hasIndex() {
    return source.matches(".*[.\\[]\\d.*");
  }

  String written() {
    return field.key() + "=" + source;
  }
}
