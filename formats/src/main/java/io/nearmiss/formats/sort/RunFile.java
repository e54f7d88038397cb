package io.nearmiss.formats.sort;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** A temporary file of sorted runs, which disappears even if the process is killed. */
final class RunFile<T> implements Closeable {
  private static final int BUFFER_BYTES = 1 << 15;

  private record Run(long start, long items) {}

  private final Codec<T> codec;
  private final FileChannel channel;
  private final BinaryEncoder out;
  private final List<Run> runs = new ArrayList<>();

  RunFile(Codec<T> codec) throws IOException {
    this.codec = codec;
    channel =
        FileChannel.open(Files.createTempFile("nearmiss-", ".sort"), READ, WRITE, DELETE_ON_CLOSE);
    out =
        new EncoderFactory()
            .configureBufferSize(BUFFER_BYTES)
            .binaryEncoder(Channels.newOutputStream(channel), null);
  }

  int runs() {
    return runs.size();
  }

  /** Writes sorted items as a new run, or as more of the last. */
  void append(Iterator<T> items, boolean continuesLastRun) throws IOException {
    Run run = continuesLastRun ? runs.remove(runs.size() - 1) : new Run(channel.position(), 0);
    long count = run.items;
    for (; items.hasNext(); count++) {
      codec.write(items.next(), out);
    }
    out.flush();
    runs.add(new Run(run.start, count));
  }

  Iterator<T> read(int index) {
    Run run = runs.get(index);
    Decoder in =
        new DecoderFactory()
            .configureDecoderBufferSize(BUFFER_BYTES)
            .binaryDecoder(new BytesFrom(run.start), null);
    return new Iterator<>() {
      private long left = run.items;

      @Override
      public boolean hasNext() {
        return left > 0;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        left--;
        try {
          return codec.read(in);
        } catch (IOException e) {
          throw new UncheckedIOException("cannot read back a temporary file: " + e, e);
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** Reads at a position of its own, so that many runs can share the channel. */
  private final class BytesFrom extends InputStream {
    private long position;

    BytesFrom(long position) {
      this.position = position;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = channel.read(ByteBuffer.wrap(bytes, offset, length), position);
      position += Math.max(count, 0);
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
  }
}
