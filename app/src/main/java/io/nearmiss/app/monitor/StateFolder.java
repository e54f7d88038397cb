package io.nearmiss.app.monitor;

import io.nearmiss.app.host.FolderLock;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run} keeps in {@code --state}. Each start, and each change of scene, has a folder
 * {@code run-N}, which holds the name of its input, Flink's {@code chk-N} checkpoints and, after a
 * clean stop, a savepoint. Earlier runs go once this one has saved something of its own.
 */
final class StateFolder implements AutoCloseable {
  private static final String RUN = "run-";
  private static final String CHECKPOINT = "chk-";
  private static final String INPUT = "nearmiss-input";
  private static final String SCRATCH = "flink-scratch";

  /** Flink writes this last, and moves it into place whole. */
  private static final String METADATA = "_metadata";

  private final Path folder;
  private final FolderLock lock;
  private @Nullable Path run;

  private StateFolder(Path folder, FolderLock lock) {
    this.folder = folder;
    this.lock = lock;
  }

  static StateFolder open(Path folder) {
    return new StateFolder(folder, FolderLock.acquire(folder, "--state"));
  }

  /** The newest complete checkpoint or savepoint, which must be of this input if one is given. */
  Optional<Path> newest(@Nullable String input) {
    try {
      for (Path earlier : runs()) {
        Optional<Path> saved = newestIn(earlier);
        if (saved.isPresent()) {
          if (input != null) {
            requireSameInput(Files.readString(earlier.resolve(INPUT)).strip(), input);
          }
          return saved;
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** The newest complete checkpoint or savepoint of one run. */
  Optional<Path> newestOf(Path begun) {
    try {
      return newestIn(begun);
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Makes and returns the folder of a new run. */
  Path begin(String input) {
    try {
      if (run == null) {
        FileUtils.deleteDirectory(scratch().toFile());
        Files.createDirectories(scratch());
      }
      List<Path> numbered = newestFirst(folder, RUN);
      long last = numbered.isEmpty() ? 0 : number(numbered.get(0), RUN);
      Path next = Files.createDirectory(folder.toAbsolutePath().resolve(RUN + (last + 1)));
      try {
        Files.writeString(next.resolve(INPUT), input + "\n");
      } catch (IOException e) {
        FileUtils.deleteDirectoryQuietly(next.toFile());
        throw e;
      }
      return next;
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Says which run is now at work. The earlier ones go once it has saved something. */
  void running(Path begun) {
    run = begun;
  }

  /** For Flink's temporary files, which a killed process would otherwise leave for ever. */
  Path scratch() {
    return folder.toAbsolutePath().resolve(SCRATCH);
  }

  /** Does nothing while the other runs are all there is to resume from. */
  void dropOtherRuns() {
    try {
      Path current = run;
      if (current != null && newestIn(current).isPresent()) {
        runs().stream()
            .filter(each -> !each.getFileName().equals(current.getFileName()))
            .forEach(each -> FileUtils.deleteDirectoryQuietly(each.toFile()));
      }
    } catch (IOException e) {
      // They only take up room, and the next call tries again.
    }
  }

  @Override
  public void close() {
    dropOtherRuns();
    FileUtils.deleteDirectoryQuietly(scratch().toFile());
    lock.close();
  }

  static boolean isComplete(Path checkpointOrSavepoint) {
    return Files.isRegularFile(checkpointOrSavepoint.resolve(METADATA));
  }

  /**
   * The job checks this itself, but a savepoint of 1.0.0 names its input only in its run's folder.
   */
  static void requireSameCluster(Path savepoint, String clusterId) {
    Path named = savepoint.toAbsolutePath().normalize().resolveSibling(INPUT);
    try {
      String input = Files.exists(named) ? Files.readString(named).strip() : clusterId;
      if (!input.endsWith(clusterId)) {
        throw new UnusableInputException(
            "--from-savepoint: %s was saved from %s, so poses in this cluster would be passed over. Start with no saved state, or give --trust-offsets if it is a copy with the same offsets"
                .formatted(savepoint, input));
      }
    } catch (IOException e) {
      throw new UnusableInputException("--from-savepoint: cannot read " + named, e);
    }
  }

  /** Offsets into other topics would skip poses without a word. */
  private void requireSameInput(String saved, String input) {
    if (!saved.equals(input)) {
      throw new UnusableInputException(
          "%s holds the state of a monitor of %s, not of %s; choose another --state, or delete it to start afresh"
              .formatted(folder, saved, input));
    }
  }

  private static Optional<Path> newestIn(Path run) throws IOException {
    try (Stream<Path> savepoints = Files.list(run)) {
      return Stream.concat(
              savepoints.filter(each -> each.getFileName().toString().startsWith("savepoint-")),
              newestFirst(run, CHECKPOINT).stream())
          .filter(StateFolder::isComplete)
          .findFirst();
    }
  }

  private static List<Path> newestFirst(Path parent, String prefix) throws IOException {
    try (Stream<Path> children = Files.list(parent)) {
      return children
          .filter(each -> each.getFileName().toString().matches(prefix + "\\d{1,18}"))
          .sorted(Comparator.comparingLong((Path each) -> number(each, prefix)).reversed())
          .toList();
    }
  }

  /** Ours, newest first. Users have folders called {@code run-1} too, which must never go. */
  private List<Path> runs() throws IOException {
    return newestFirst(folder, RUN).stream()
        .filter(each -> Files.isRegularFile(each.resolve(INPUT)))
        .toList();
  }

  private static long number(Path numbered, String prefix) {
    return Long.parseLong(numbered.getFileName().toString().substring(prefix.length()));
  }

  private static UnusableInputException unusable(Path folder, IOException cause) {
    return new UnusableInputException(
        "--state: cannot use " + folder + ": " + cause.getMessage(), cause);
  }
}
