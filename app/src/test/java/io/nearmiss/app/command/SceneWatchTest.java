package io.nearmiss.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.formats.options.SceneOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class SceneWatchTest {
  @TempDir Path folder;
  private final StringWriter err = new StringWriter();

  @Test
  void followsEveryFileThatTheSceneNames() throws IOException {
    write("scene.yaml", "include: site.yaml\nmodels: {ball: {shape: {type: sphere, radius: 1}}}");
    write("site.yaml", "hysteresis: 0.2");
    SceneOptions options =
        CommandLine.populateCommand(new SceneOptions(), "--scene=" + folder.resolve("scene.yaml"));
    try (SceneWatch watch = new SceneWatch(options, true, new PrintWriter(err))) {
      Scene first = options.source().parse();
      assertThat(settled(watch, first)).isEmpty();

      write("site.yaml", "obstacles: {walls: {ros_map: map.yaml}}");
      write("map.yaml", "{image: map.pgm, resolution: 1, origin: [0, 0, 0]}");
      assertThat(settled(watch, first)).isEmpty();
      assertThat(err.toString()).contains("the old one stays", "map.pgm: no such file");

      write("map.pgm", "P2 2 1 255 0 255");
      Scene second = settled(watch, first).orElseThrow();
      write("map.pgm", "P2 2 1 255 0 0");
      Scene third = settled(watch, second).orElseThrow();
      assertThat(
              Stream.of(second, third)
                  .map(scene -> scene.obstacles().get(0).volume().bounds().maxX()))
          .containsExactly(1.0, 2.0);
    }
  }

  /** A change counts once it has lasted for a poll. */
  private static Optional<Scene> settled(SceneWatch watch, Scene inUse) {
    assertThat(watch.poll(inUse)).isEmpty();
    return watch.poll(inUse);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }
}
