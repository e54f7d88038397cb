package io.nearmiss.app.command;

import io.nearmiss.formats.options.SceneOptions;
import java.io.PrintWriter;
import picocli.CommandLine.Option;

/** The option of the commands that take up a changed scene while they run. */
public final class WatchSceneOption {
  @Option(
      names = "--watch-scene",
      description =
          "Take up the scene whenever one of its files changes. Without this, SIGHUP does it.")
  private boolean watchFiles;

  /** Starts to listen for SIGHUP. Call it before the scene is first read, to miss no change. */
  public SceneWatch open(SceneOptions scene, PrintWriter err) {
    return new SceneWatch(scene, watchFiles, err);
  }
}
