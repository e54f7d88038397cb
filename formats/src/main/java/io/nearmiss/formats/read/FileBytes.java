package io.nearmiss.formats.read;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/** A file's content, out of any gzip or zstd. One that is cut short gives what it holds. */
final class FileBytes extends InputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  private static final int ZSTD_MAGIC = 0x28B52FFD;

  private final InputStream content;
  private final boolean compressed;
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
      stored.mark(Integer.BYTES);
      int magic =
          ByteBuffer.wrap(Arrays.copyOf(stored.readNBytes(Integer.BYTES), Integer.BYTES)).getInt();
      stored.reset();
      boolean gzipped = (Integer.reverseBytes(magic) & 0xFFFF) == GZIPInputStream.GZIP_MAGIC;
      compressed = gzipped || magic == ZSTD_MAGIC;
      content =
          gzipped
              ? new GZIPInputStream(stored, BUFFER_BYTES)
              : compressed ? new ZstdInputStreamNoFinalizer(stored) : stored;
    } catch (IOException e) {
      stored.close();
      throw new IOException("it cannot be read, or its gzip header is damaged", e);
    }
  }

  boolean isCompressed() {
    return compressed;
  }

  boolean wasCutShort() {
    return cutShort;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    try {
      return cutShort ? -1 : content.read(bytes, offset, length);
    } catch (IOException e) {
      if (!(e instanceof EOFException
          || String.valueOf(e.getMessage()).equals("Truncated source"))) {
        throw e;
      }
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
