package io.nearmiss.formats.write;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.nearmiss.core.text.UnusableInputException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written beside its place and moved there by {@link #commit}, so that a failed run
 * never destroys an existing one. Open it before the work, to learn early that it cannot be
 * written.
 */
public final class AtomicFile implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path target;

  /** Null for a pipe or a device, which cannot be replaced and is written directly. */
  private final @Nullable Path draft;

  private final FileChannel channel;
  private final OutputStream stream;
  private final Writer writer;

  private AtomicFile(Path target, @Nullable Path draft, FileChannel channel) {
    this.target = target;
    this.draft = draft;
    this.channel = channel;
    stream =
        new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES) {
          @Override
          public void close() throws IOException {
            flush();
          }
        };
    writer =
        new OutputStreamWriter(stream, StandardCharsets.UTF_8) {
          @Override
          public void close() throws IOException {
            flush();
          }
        };
  }

  /**
   * Starts a file.
   *
   * @throws UnusableInputException if it cannot be written there
   */
  public static AtomicFile create(Path path) {
    if (Files.isDirectory(path)) {
      throw new UnusableInputException("cannot write " + path + ": it is a folder");
    }
    try {
      boolean exists = Files.exists(path);
      if (exists && !Files.isRegularFile(path)) {
        return new AtomicFile(path, null, FileChannel.open(path, WRITE));
      }
      if (exists && !Files.isWritable(path)) {
        throw new AccessDeniedException(path.toString());
      }
      Path target = exists ? path.toRealPath() : path.toAbsolutePath();
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path draft = target.resolveSibling(".nearmiss-" + unique + ".part");
      FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE);
      draft.toFile().deleteOnExit();
      if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      return new AtomicFile(target, draft, channel);
    } catch (NoSuchFileException e) {
      throw new UnusableInputException("cannot write " + path + ": its folder does not exist", e);
    } catch (AccessDeniedException e) {
      throw new UnusableInputException("cannot write " + path + ": permission denied", e);
    } catch (IOException e) {
      throw new UnusableInputException("cannot write " + path + ": " + e.getMessage(), e);
    }
  }

  /** The file's bytes. Closing the stream only flushes it. */
  public OutputStream stream() {
    return stream;
  }

  /** The file's text, in UTF-8. Closing the writer only flushes it. */
  public Writer writer() {
    return writer;
  }

  /** Puts the finished file in its place. */
  public void commit() {
    try {
      writer.flush();
      if (draft != null) {
        channel.force(false);
        channel.close();
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** Discards the file, unless it was committed. */
  @Override
  public void close() {
    try {
      channel.close();
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** A failure to write, with the file's name. */
  public UncheckedIOException fault(IOException cause) {
    return new UncheckedIOException("cannot write " + target + ": " + cause.getMessage(), cause);
  }
}
