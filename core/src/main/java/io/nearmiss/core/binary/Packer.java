package io.nearmiss.core.binary;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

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
  private final ByteReader in = new ByteReader();

  public Packer(Writer<T> writer, Reader<T> reader) {
    this.writer = writer;
    this.reader = reader;
  }

  public byte[] pack(T value) {
    add(value);
    return take();
  }

  /** Packs a value after those that have not been taken yet, and returns the size of them all. */
  public int add(T value) {
    try {
      writer.write(value, out);
      return out.size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values that were added, end to end. */
  public byte[] take() {
    return out.take();
  }

  /** Reads the value that starts at an offset. */
  public T unpack(byte[] bytes, int offset) {
    in.moveTo(bytes, offset);
    return next();
  }

  /** Reads values that lie end to end. */
  public List<T> unpackAll(byte[] bytes) {
    List<T> values = new ArrayList<>();
    in.moveTo(bytes, 0);
    while (in.hasMore()) {
      values.add(next());
    }
    return values;
  }

  private T next() {
    try {
      return reader.read(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
