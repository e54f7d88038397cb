package io.nearmiss.core.scene;

import io.nearmiss.core.text.UnusableInputException;
import java.io.Serializable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A scene as text.
 *
 * @param name what messages call it
 * @param fallbackOrigin used if the scene has no {@code origin}
 */
public record SceneSource(String name, String text, @Nullable GeoOrigin fallbackOrigin)
    implements Serializable {
  /** The margin, in metres, of a model that gives none. */
  public static final double DEFAULT_MARGIN = 0.25;

  private record Parsed(String name, String text, Scene scene) {}

  /** A command asks for its scene in several places, and a large one is slow to parse. */
  private static @Nullable Parsed latest;

  /** Reads a file, leaving it to {@link #parse} to judge what it says. */
  public static SceneSource read(Path file) {
    return new SceneSource(file.toString(), SceneFile.read(file), null);
  }

  /** The scene for users who give none: every body is a sphere, of the model "body". */
  public static SceneSource ofSpheres(double radius, double margin) {
    checkRange("--radius", radius, 1e-6, SceneLimits.MODEL_REACH);
    checkRange("--margin", margin, 0, SceneLimits.CLEARANCE);
    String text =
        """
        models:
          body: {match: "*", shape: {type: sphere, radius: %s}, margin: %s}
        """
            .formatted(radius, margin);
    return new SceneSource("the default scene", text, null);
  }

  public SceneSource withFallbackOrigin(@Nullable GeoOrigin origin) {
    return new SceneSource(name, text, origin);
  }

  /** Parses the text, or throws an {@link UnusableInputException} with the line and the cause. */
  public Scene parse() {
    return parseOnce(name, text).withFallbackOrigin(fallbackOrigin);
  }

  @Override
  public String toString() {
    return name;
  }

  private static synchronized Scene parseOnce(String name, String text) {
    if (latest == null || !latest.name().equals(name) || !latest.text().equals(text)) {
      latest = new Parsed(name, text, SceneParser.parse(name, text));
    }
    return latest.scene();
  }

  private static void checkRange(String option, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new UnusableInputException(
          option
              + " must be from "
              + Field.plain(least)
              + " to "
              + Field.plain(most)
              + " metres, not "
              + Field.plain(value));
    }
  }
}
