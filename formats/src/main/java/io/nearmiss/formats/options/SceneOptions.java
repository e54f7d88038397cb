package io.nearmiss.formats.options;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.UnusableInputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that choose a scene, for any command that needs one. */
public final class SceneOptions {
  private static final double DEFAULT_RADIUS = 0.3;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "The scene (YAML): shapes, margins, obstacles and rules.")
  private @Nullable Path file;

  @Option(
      names = "--radius",
      paramLabel = "METRES",
      description =
          "With no scene, every body is a sphere of this radius (default: " + DEFAULT_RADIUS + ").")
  private @Nullable Double radius;

  @Option(
      names = "--margin",
      paramLabel = "METRES",
      description =
          "With no scene, the room that every body needs around it (default: "
              + SceneSource.DEFAULT_MARGIN
              + ").")
  private @Nullable Double margin;

  private @Nullable SceneSource source;

  /** The latest that was read, valid or not. */
  private @Nullable SceneSource tried;

  /** The chosen scene, known to be valid. The first call prints its warnings on standard error. */
  public SceneSource source() {
    if (source == null) {
      source = reread();
    }
    return source;
  }

  /** Reads the scene afresh, checks it and prints its warnings. */
  public SceneSource reread() {
    SceneSource chosen = choose();
    tried = chosen;
    for (String warning : chosen.parse().warnings()) {
      if (command != null) {
        command.commandLine().getErr().println("warning: " + warning);
      }
    }
    return chosen;
  }

  /** The scene's file, and those that it named when it was last read. */
  public List<Path> files() {
    return file == null ? List.of() : tried == null ? List.of(file) : tried.files();
  }

  private SceneSource choose() {
    if (file == null) {
      return SceneSource.ofSpheres(
          requireNonNullElse(radius, DEFAULT_RADIUS),
          requireNonNullElse(margin, SceneSource.DEFAULT_MARGIN));
    }
    if (radius != null || margin != null) {
      throw new UnusableInputException(
          "--radius and --margin apply only without --scene; set shapes and margins in the scene's models");
    }
    return SceneSource.read(file);
  }
}
