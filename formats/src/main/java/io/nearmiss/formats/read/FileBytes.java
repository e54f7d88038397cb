package io.nearmiss.formats.read;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/**
 * A file's content, out of its gzip if it has one. A gzip that is cut short gives what it holds.
 */
final class FileBytes extends InputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream content;
  private final boolean gzipped;
  private boolean cutShort;

  /** Tells {@code progress} of each stretch of the file that has been read. */
  FileBytes(Path file, LongConsumer progress) throws IOException {
    InputStream stored =
        new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
            int count = super.read(bytes, offset, length);
            progress.accept(Math.max(count, 0));
            return count;
          }
        };
    try {
      stored.mark(2);
      gzipped = (stored.read() | stored.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      stored.reset();
      content = gzipped ? new GZIPInputStream(stored, BUFFER_BYTES) : stored;
    } catch (IOException e) {
      stored.close();
      throw new IOException("it cannot be read, or its gzip header is damaged", e);
    }
  }

  boolean isGzipped() {
    return gzipped;
  }

  boolean wasCutShort() {
    return cutShort;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    try {
      return cutShort ? -1 : content.read(bytes, offset, length);
    } catch (EOFException e) {
      cutShort = true;
      return -1;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
