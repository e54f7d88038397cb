package io.nearmiss.app.dashboard;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;

/** Values in the forms that the page reads, which api.js describes. */
final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

  private Json() {}

  static byte[] of(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static double seconds(Instant time) {
    return seconds(Micros.of(time));
  }

  static double seconds(long micros) {
    return micros / 1e6;
  }

  /** To a tenth of a millimetre, which halves the text. */
  static double metres(double value) {
    return Math.rint(value * 1e4) / 1e4;
  }

  static List<Double> point(Vector3 point) {
    return List.of(metres(point.x()), metres(point.y()), metres(point.z()));
  }

  static List<Double> placement(Transform t) {
    return List.of(metres(t.x()), metres(t.y()), metres(t.z()), t.qx(), t.qy(), t.qz(), t.qw());
  }
}
