package io.nearmiss.app.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {
  @TempDir private Path folder;

  @Test
  void resumesFromTheNewestCompleteCheckpointAndKeepsItUntilThereIsANewerOne() throws IOException {
    Path newest;
    try (StateFolder state = StateFolder.open(folder)) {
      assertThat(state.newest("poses")).isEmpty();
      Path run = state.begin("poses");
      complete(run.resolve("chk-9"));
      newest = complete(run.resolve("chk-10"));
      Files.createDirectory(run.resolve("chk-11"));
    }
    try (StateFolder diedEarly = StateFolder.open(folder)) {
      Files.createDirectory(run(diedEarly).resolve("chk-11"));
    }
    try (StateFolder state = StateFolder.open(folder)) {
      assertThat(state.newest("poses")).contains(newest);
      complete(run(state).resolve("chk-11"));
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lock", "run-3");
  }

  @Test
  void leavesOtherPeoplesFoldersAlone() throws IOException {
    Path theirs = complete(folder.resolve("run-1/chk-1"));
    try (StateFolder state = StateFolder.open(folder)) {
      assertThat(state.newest("poses")).isEmpty();
      complete(run(state).resolve("chk-1"));
    }
    assertThat(theirs).exists();
  }

  private static Path run(StateFolder state) {
    Path run = state.begin("poses");
    state.running(run);
    return run;
  }

  private static Path complete(Path checkpoint) throws IOException {
    Files.createFile(Files.createDirectories(checkpoint).resolve("_metadata"));
    return checkpoint;
  }
}
