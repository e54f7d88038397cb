package io.nearmiss.app.command;

import io.nearmiss.app.host.SignalHandler;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.options.SceneOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Reads the scene again on SIGHUP, or when its files change. One thread polls it. */
public final class SceneWatch implements AutoCloseable {
  private final SceneOptions options;
  private final boolean watchFiles;
  private final PrintWriter err;
  private final AtomicBoolean asked = new AtomicBoolean();
  private final SignalHandler hangUp;
  private Map<Path, String> whenRead = Map.of();
  private Map<Path, String> atLastPoll = Map.of();

  SceneWatch(SceneOptions options, boolean watchFiles, PrintWriter err) {
    if (watchFiles && options.files().isEmpty()) {
      throw new UnusableInputException("--watch-scene needs a --scene to watch");
    }
    this.options = options;
    this.watchFiles = watchFiles;
    this.err = err;
    read(options::source);
    hangUp = new SignalHandler(() -> asked.set(true), "HUP");
    if (hangUp.isIgnored() && !watchFiles && !options.files().isEmpty()) {
      err.println(
          "warning: SIGHUP is ignored here, as under nohup; to take up a changed scene, give"
              + " --watch-scene");
    }
  }

  /**
   * Returns a valid scene that differs from the one in use, if one is due. It tells the user of a
   * scene that is bad or unchanged. Call it about once a second.
   */
  public Optional<Scene> poll(Scene inUse) {
    Map<Path, String> now = stamps();
    // A file is read only once it has stayed the same for a poll, since half of one may be valid.
    boolean changed = watchFiles && !now.equals(whenRead) && now.equals(atLastPoll);
    atLastPoll = now;
    if (!asked.getAndSet(false) && !changed) {
      return Optional.empty();
    }
    try {
      Scene scene = read(options::reread);
      if (!scene.meansTheSameAs(inUse)) {
        return Optional.of(scene);
      }
      err.println("The scene means the same as before, so nothing changes.");
    } catch (UnusableInputException e) {
      err.println("warning: the new scene cannot be used, so the old one stays:");
      String.valueOf(e.getMessage())
          .lines()
          .forEach(line -> err.println("  " + Printable.of(line)));
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    hangUp.close();
  }

  /** A file keeps its stamp from before the reading, so a change made meanwhile is seen later. */
  private Scene read(Supplier<SceneSource> source) {
    Map<Path, String> before = stamps();
    try {
      return source.get().parse();
    } finally {
      Map<Path, String> after = stamps();
      after.replaceAll(before::getOrDefault);
      whenRead = after;
    }
  }

  /** Polling works where events from the system do not: on network disks, and through links. */
  private Map<Path, String> stamps() {
    Map<Path, String> stamps = new HashMap<>();
    for (Path file : options.files()) {
      try {
        BasicFileAttributes read = Files.readAttributes(file, BasicFileAttributes.class);
        stamps.put(file, read.fileKey() + " " + read.lastModifiedTime() + " " + read.size());
      } catch (IOException e) {
        stamps.put(file, "unreadable");
      }
    }
    return stamps;
  }
}
