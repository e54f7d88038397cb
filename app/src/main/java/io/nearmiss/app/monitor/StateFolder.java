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

/**
 * What {@code run} keeps in {@code --state}. Each start has a folder {@code run-N}, which holds the
 * name of its input, Flink's {@code chk-N} checkpoints and, after a clean stop, a savepoint.
 * Earlier runs go once this one has saved something of its own.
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
  private final List<Path> earlierRuns;
  private final Path run;

  private StateFolder(Path folder, FolderLock lock) throws IOException {
    this.folder = folder;
    this.lock = lock;
    List<Path> numbered = newestFirst(folder, RUN);
    earlierRuns = numbered.stream().filter(StateFolder::isOurs).toList();
    long last = numbered.isEmpty() ? 0 : number(numbered.get(0), RUN);
    run = folder.toAbsolutePath().resolve(RUN + (last + 1));
  }

  static StateFolder open(Path folder) {
    FolderLock lock = FolderLock.acquire(folder, "--state");
    try {
      return new StateFolder(folder, lock);
    } catch (IOException e) {
      lock.close();
      throw unusable(folder, e);
    }
  }

  /** The newest complete checkpoint or savepoint, which must be of this input. */
  Optional<Path> newest(String input) {
    try {
      for (Path earlier : earlierRuns) {
        Optional<Path> saved = newestIn(earlier);
        if (saved.isPresent()) {
          requireSameInput(Files.readString(earlier.resolve(INPUT)).strip(), input);
          return saved;
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Makes and returns this run's folder. */
  Path begin(String input) {
    try {
      FileUtils.deleteDirectory(scratch().toFile());
      Files.createDirectories(scratch());
      Files.createDirectory(run);
      Files.writeString(run.resolve(INPUT), input + "\n");
      return run;
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** For Flink's temporary files, which a killed process would otherwise leave for ever. */
  Path scratch() {
    return run.resolveSibling(SCRATCH);
  }

  /** Returns false, and does nothing, while the earlier runs are all there is to resume from. */
  boolean dropEarlierRuns() {
    try {
      if (!Files.isDirectory(run) || newestIn(run).isEmpty()) {
        return false;
      }
      earlierRuns.forEach(earlier -> FileUtils.deleteDirectoryQuietly(earlier.toFile()));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void close() {
    dropEarlierRuns();
    FileUtils.deleteDirectoryQuietly(scratch().toFile());
    lock.close();
  }

  static boolean isComplete(Path checkpointOrSavepoint) {
    return Files.isRegularFile(checkpointOrSavepoint.resolve(METADATA));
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

  /** Users have folders called {@code run-1} too, which must never be deleted. */
  private static boolean isOurs(Path run) {
    return Files.isRegularFile(run.resolve(INPUT));
  }

  private static long number(Path numbered, String prefix) {
    return Long.parseLong(numbered.getFileName().toString().substring(prefix.length()));
  }

  private static UnusableInputException unusable(Path folder, IOException cause) {
    return new UnusableInputException("--state: cannot use " + folder + ": " + cause, cause);
  }
}
