package io.nearmiss.app.cli;

import io.nearmiss.job.scene.GeoOrigin;
import io.nearmiss.job.scene.SceneSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The scene, for commands that need only its origin. */
final class OriginOption {
  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "The monitor's scene, whose origin places poses that are given as lat and lon.")
  private @Nullable Path scene;

  @Nullable GeoOrigin origin() {
    return scene == null ? null : SceneSource.read(scene).parse().origin();
  }
}
