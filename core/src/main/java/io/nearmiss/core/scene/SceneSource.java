package io.nearmiss.core.scene;

import io.nearmiss.core.text.UnusableInputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scene as text, which may name other files. They are read once, when it is first parsed. */
public final class SceneSource {
  /** The margin, in metres, of a model that gives none. */
  public static final double DEFAULT_MARGIN = 0.25;

  /** The one model of the scene for users who give none. */
  static final String SPHERE_MODEL = "body";

  private final String name;
  private final String text;
  private final @Nullable GeoOrigin fallbackOrigin;
  private final SceneFiles files;

  /** A command asks for its scene in several places, and a large one is slow to parse. */
  private @Nullable Scene parsed;

  /**
   * Takes a scene's text.
   *
   * @param name what messages call it; the files that it names are relative to this
   * @param fallbackOrigin used if the scene has no {@code origin}
   */
  public SceneSource(String name, String text, @Nullable GeoOrigin fallbackOrigin) {
    this(name, text, fallbackOrigin, new SceneFiles());
  }

  private SceneSource(
      String name, String text, @Nullable GeoOrigin fallbackOrigin, SceneFiles files) {
    this.name = name;
    this.text = text;
    this.fallbackOrigin = fallbackOrigin;
    this.files = files;
  }

  /** Reads a file, leaving it to {@link #parse} to judge what it says. */
  public static SceneSource read(Path file) {
    SceneFiles files = new SceneFiles();
    return new SceneSource(file.toString(), files.readScene(file), null, files);
  }

  /** The scene for users who give none: every body is a sphere, of the model "body". */
  public static SceneSource ofSpheres(double radius, double margin) {
    checkRange("--radius", radius, 1e-6, SceneLimits.MODEL_REACH);
    checkRange("--margin", margin, 0, SceneLimits.CLEARANCE);
    String text =
        """
        models:
          %s: {match: "*", shape: {type: sphere, radius: %s}, margin: %s}
        """
            .formatted(SPHERE_MODEL, radius, margin);
    return new SceneSource("the default scene", text, null);
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The files that it has asked for, also if they were missing or parsing failed. */
  public synchronized List<Path> files() {
    return files.tried();
  }

  public synchronized SceneSource withFallbackOrigin(@Nullable GeoOrigin origin) {
    SceneSource other = new SceneSource(name, text, origin, files);
    other.parsed = parsed;
    return other;
  }

  /** Parses the text, or throws an {@link UnusableInputException} with the line and the cause. */
  public synchronized Scene parse() {
    if (parsed == null) {
      parsed = SceneParser.parse(name, text, files);
    }
    return parsed.withFallbackOrigin(fallbackOrigin);
  }

  @Override
  public String toString() {
    return name;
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
