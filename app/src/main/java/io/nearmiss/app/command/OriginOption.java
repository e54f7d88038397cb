package io.nearmiss.app.command;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.scene.SceneSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The scene, for commands that need only its origin. */
public final class OriginOption {
  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "The monitor's scene, whose origin places poses that are given as lat and lon.")
  private @Nullable Path scene;

  public @Nullable GeoOrigin origin() {
    return scene == null ? null : SceneSource.read(scene).parse().origin();
  }
}
