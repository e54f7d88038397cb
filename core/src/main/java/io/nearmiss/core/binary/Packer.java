package io.nearmiss.core.binary;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** Turns values into bytes in memory, and back. One per thread. */
public final class Packer<T> {
  /** Writes one value. */
  public interface Writer<T> {
    void write(T value, DataOutput out) throws IOException;
  }

  /** Reads what a {@link Writer} wrote. */
  public interface Reader<T> {
    T read(DataInput in) throws IOException;
  }

  private final Writer<T> writer;
  private final Reader<T> reader;
  private final ByteWriter out = new ByteWriter();

  public Packer(Writer<T> writer, Reader<T> reader) {
    this.writer = writer;
    this.reader = reader;
  }

  public byte[] pack(T value) {
    try {
      writer.write(value, out);
      return out.take();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the value that starts at an offset. */
  public T unpack(byte[] bytes, int offset) {
    try {
      return reader.read(new ByteReader(ByteBuffer.wrap(bytes).position(offset)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
