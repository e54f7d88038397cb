package io.nearmiss.app.simulate;

import io.nearmiss.geometry.Vector3;
import java.math.BigDecimal;

/** Builds a scene's YAML from written passages and generated boxes. */
final class SceneText {
  private final StringBuilder text = new StringBuilder();

  /** Begins with a passage whose lines that start with ~ are only for noisy sensors. */
  SceneText(String passage, double noise) {
    add(
        passage
            .replaceAll(noise > 0 ? "(?m)^~" : "(?m)^~.*\n", "")
            .replace("NOISE", metres(noise)));
  }

  SceneText add(String passage) {
    text.append(passage);
    return this;
  }

  void obstacle(String id, String className, Vector3 size, Vector3 centre) {
    box(id, "class: " + className + ", ", size, centre);
  }

  void zone(String name, Vector3 size, Vector3 centre) {
    box(name, "", size, centre);
  }

  private void box(String name, String keys, Vector3 size, Vector3 centre) {
    add(
        "  "
            + name
            + ": {"
            + keys
            + "shape: {type: box, size: "
            + list(size)
            + ", position: "
            + list(centre)
            + "}}\n");
  }

  private static String list(Vector3 vector) {
    return "[" + metres(vector.x()) + ", " + metres(vector.y()) + ", " + metres(vector.z()) + "]";
  }

  private static String metres(double value) {
    return BigDecimal.valueOf(Math.round(value * 1_000), 3).stripTrailingZeros().toPlainString();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
