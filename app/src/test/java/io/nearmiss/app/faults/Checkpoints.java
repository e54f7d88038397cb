package io.nearmiss.app.faults;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Watches the first run on a {@code --state} from outside. */
final class Checkpoints {
  private Checkpoints() {}

  /** The number of its newest complete checkpoint, or 0. */
  static long newest(Path state) {
    Path run = state.resolve("run-1");
    return List.of(run.toFile().list()).stream()
        .filter(name -> name.startsWith("chk-") && Files.exists(run.resolve(name + "/_metadata")))
        .mapToLong(name -> Long.parseLong(name.substring("chk-".length())))
        .max()
        .orElse(0);
  }
}
