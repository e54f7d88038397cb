package io.nearmiss.job.binary;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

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
  private final DataOutputSerializer out = new DataOutputSerializer(256);
  private final DataInputDeserializer in = new DataInputDeserializer();

  public Packer(Writer<T> writer, Reader<T> reader) {
    this.writer = writer;
    this.reader = reader;
  }

  public byte[] pack(T value) {
    try {
      out.clear();
      writer.write(value, out);
      return out.getCopyOfBuffer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the value that starts at an offset. */
  public T unpack(byte[] bytes, int offset) {
    try {
      in.setBuffer(bytes, offset, bytes.length - offset);
      return reader.read(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
