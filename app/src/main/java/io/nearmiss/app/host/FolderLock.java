package io.nearmiss.app.host;

import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second process out of a folder. The system frees it however its holder ends. */
public final class FolderLock implements AutoCloseable {
  /** Closing any channel to a file drops this process's lock on it, so no second one is opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private FolderLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Creates the folder if it is missing; {@code option} names it in messages. */
  public static FolderLock acquire(Path folder, String option) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path file = folder.toRealPath().resolve("lock");
      synchronized (HELD) {
        if (!HELD.contains(file)) {
          FileChannel channel =
              FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          if (channel.tryLock() != null) {
            HELD.add(file);
            return new FolderLock(file, channel);
          }
          channel.close();
        }
      }
      throw new UnusableInputException(
          "%s is in use by another nearmiss; stop that one, or choose another folder with %s"
              .formatted(folder, option));
    } catch (FileAlreadyExistsException e) {
      throw new UnusableInputException(option + ": " + folder + " is not a folder", e);
    } catch (IOException e) {
      throw new UnusableInputException(
          "%s: cannot write in %s (%s)".formatted(option, folder, e.getClass().getSimpleName()), e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
      HELD.remove(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
